// Reads one transcript in a process of its own, so that time and memory are its alone, and prints both as JSON.
import { appendFileSync, createReadStream, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { claudeSource } from '../../src/agents/claude/transcript/format.ts';
import { codexSource } from '../../src/agents/codex/transcript/format.ts';
import { renderHandoff } from '../../src/handoff/render/render.ts';
import { HandoffTracker } from '../../src/handoff/tracker.ts';
import { DEFAULT_HANDOFF_OPTIONS as options } from '../../src/settings/handoff-options.ts';

export interface Measurement {
  milliseconds: number;
  /** On all threads. Other work on the machine disturbs it less than it does the time on the clock. */
  cpuMilliseconds: number;
  peakMegabytes: number;
  /** From each append to the new text. */
  appendMilliseconds: number[];
}

const [contender, transcript = '', ...appendices] = process.argv.slice(2);
const tracker = new HandoffTracker({ transcript, sources: [claudeSource, codexSource], options });

async function buildHandoff(): Promise<void> {
  if (!(await tracker.catchUp())) throw new Error('nothing was read');
  renderHandoff(tracker.handoff({ type: 'no-repository' }), { budget: options.budget, now: new Date() });
}

async function parseEveryLine(): Promise<void> {
  for await (const line of createInterface({
    input: createReadStream(transcript),
    crlfDelay: Number.POSITIVE_INFINITY,
  })) {
    JSON.parse(line);
  }
}

async function timed(work: () => Promise<void>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const cpuBefore = process.cpuUsage();
const milliseconds = await timed(contender === 'peer' ? parseEveryLine : buildHandoff);
const { user, system } = process.cpuUsage(cpuBefore);
const cpuMilliseconds = (user + system) / 1000;
const peakMegabytes = process.resourceUsage().maxRSS / 1024;
const appendMilliseconds: number[] = [];
for (const appendix of appendices) {
  appendFileSync(transcript, readFileSync(appendix));
  appendMilliseconds.push(await timed(buildHandoff));
}
console.log(JSON.stringify({ milliseconds, cpuMilliseconds, peakMegabytes, appendMilliseconds } satisfies Measurement));
