// Ten times the input must take at most fifteen times as long, whatever it repeats. Exits with 1 if any takes longer.
// Usage: tsx bench/linear-time.ts
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadSources } from '../src/agents/registry.ts';
import { renderHandoff } from '../src/handoff/render/render.ts';
import { HandoffTracker } from '../src/handoff/tracker.ts';
import { orUndefined } from '../src/platform/failure.ts';
import { parseQuery } from '../src/search/query/parse-query.ts';
import { secretsInFile } from '../src/secrets/in-file.ts';
import { DEFAULT_HANDOFF_OPTIONS as options } from '../src/settings/handoff-options.ts';
import { bundleFromText } from '../src/share/load-bundle.ts';
import { Tokenizer } from '../src/terminal/input/tokenizer.ts';
import { inTurns, rounded } from './statistics.ts';
import { type AgentName, SCRIBES } from './transcripts/generate.ts';

const SMALL = 10_000;
const GROWTH = 10;
const MOST_SLOWDOWN = 15;
const ROUNDS_IN_DOUBT = 6;
/** Below this, the clock and the garbage collector decide a ratio. */
const LEAST_MS = 3;

/** Runs of one character, and openings that are never closed. */
const UNITS = [
  ...[
    ' ',
    '\n',
    'a',
    'A',
    '0',
    'aB',
    '"',
    '`',
    '[',
    '(',
    '-',
    '/',
    '\\',
    '.',
    '가',
    '必ず',
    'a ',
    'a=',
    'a. ',
    '\x1b',
    '\x1b]',
    '\x1b[',
  ],
  ...[
    'eyJ-',
    'sk-',
    'token=',
    'token:',
    'password ',
    'password is ',
    'key="',
    '://a:',
    'Cookie: a=',
    'mysql -',
    'echo a',
    'login(',
  ],
  ...['kind: Secret\n', 'insert into a (', '-----BEGIN PRIVATE KEY-----', 'pw=q7Zx9Lm2Vb4N ', 'ghp_'],
  ...[
    '<system-reminder>',
    '<pasted_content ',
    '<thinking>',
    '<instructions>',
    '<in-app-browser-context',
    '<!--',
    '<<a\n',
    '<<a ',
  ],
  ...[
    '# Session handoff - ',
    '[handoff a, part 1 of 2; read the parts in order]\n',
    '\n```diff\n',
    '- a\n',
    'need to ',
    '*** ',
    'http://a',
  ],
];

const cpuMs = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
const folder = mkdtempSync(join(tmpdir(), 'handoff-bench-'));
const sources = await loadSources();

async function handOff(agent: AgentName, run: string): Promise<void> {
  const scribe = new SCRIBES[agent]({ sessionId: 'bench', directory: folder });
  scribe.prompt(`Start ${run}`).run(run, { exitCode: 1, output: run }).edit('a.ts', run).conclude(run).inject(run);
  const transcript = join(folder, 'session.jsonl');
  writeFileSync(transcript, scribe.prompt('End').take());
  const tracker = new HandoffTracker({ transcript, sources, options });
  await tracker.catchUp();
  renderHandoff(tracker.handoff({ type: 'no-repository' }), { budget: options.budget, now: new Date() });
}

const READERS: Record<string, (run: string) => unknown> = {
  'a Claude Code transcript': (run) => handOff('claude', run),
  'a Codex transcript': (run) => handOff('codex', run),
  'a bundle': (run) => orUndefined(() => bundleFromText(`# Session handoff - a\n${run}`, 'It')),
  "a patch's file": (run) => secretsInFile(run, '.env'),
  'a query': (run) => orUndefined(() => parseQuery(run, { project: folder, now: 0 })),
  'terminal input': (run) => new Tokenizer().read(run),
};

async function measure(
  read: (run: string) => unknown,
  unit: string,
  rounds: number,
): Promise<{ slowdown: number; largeMs: number }> {
  const fastest = new Map<number, number>();
  for (const size of inTurns([SMALL, SMALL * GROWTH], rounds)) {
    const run = unit.repeat(size / unit.length);
    const start = cpuMs();
    await read(run);
    fastest.set(size, Math.min(cpuMs() - start, fastest.get(size) ?? Number.POSITIVE_INFINITY));
  }
  const [smallMs = 0, largeMs = 0] = fastest.values();
  return { slowdown: largeMs / Math.max(smallMs, LEAST_MS), largeMs };
}

try {
  const rows = [];
  for (const [reader, read] of Object.entries(READERS)) {
    const results = [];
    for (const unit of UNITS) {
      const first = await measure(read, unit, 1);
      // Other work on the machine can spoil one measurement, but quadratic time spoils them all.
      const result = first.slowdown > MOST_SLOWDOWN ? await measure(read, unit, ROUNDS_IN_DOUBT) : first;
      if (result.slowdown > MOST_SLOWDOWN) {
        console.error(`${reader}: ${JSON.stringify(unit)} takes ${rounded(result.slowdown)} times as long.`);
        process.exitCode = 1;
      }
      results.push({ unit, ...result });
    }
    const worst = results.reduce((a, b) => (b.slowdown > a.slowdown ? b : a));
    const slowest = results.reduce((a, b) => (b.largeMs > a.largeMs ? b : a));
    rows.push({
      reader,
      'worst ratio': rounded(worst.slowdown),
      on: worst.unit,
      'slowest, ms': rounded(slowest.largeMs),
      for: slowest.unit,
    });
  }
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
