// Building a handoff and opening the review, beside another build of the product.
// Usage: tsx bench/beside.ts OTHER/dist/bin.cjs [--quick]. It needs 1 GB of disk; --quick leaves out the largest size.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { inTurns, median, rounded } from './statistics.ts';
import { review } from './terminal/under-load.ts';
import { type AgentName, SCRIBES, SyntheticSession } from './transcripts/generate.ts';

const MEGABYTE = 2 ** 20;
const SIZES = [3, 20, 200, ...(process.argv.includes('--quick') ? [] : [1024])];
const ROUNDS = 7;

const other = process.argv[2];
if (!other) {
  console.error('Usage: tsx bench/beside.ts OTHER/dist/bin.cjs [--quick]');
  process.exit(2);
}
const builds = [resolve('dist/bin.cjs'), resolve(other)];
const home = mkdtempSync(join(tmpdir(), 'handoff-bench-'));
const reportsMemory = join(home, 'memory.cjs');
writeFileSync(reportsMemory, "process.on('exit', () => console.error(process.resourceUsage().maxRSS));");

function build(bin: string, transcript: string): { ms: number; megabytes: number } {
  const start = performance.now();
  const args = ['--require', reportsMemory, bin, 'build', transcript];
  const { status, stderr } = spawnSync(process.execPath, args, { env: { HOME: home }, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  return { ms: performance.now() - start, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

function compare(agent: AgentName): object[] {
  const session = new SyntheticSession(agent, 1);
  const transcript = join(home, `${agent}.jsonl`);
  const rows = SIZES.map((size, index) => {
    session.appendTo(transcript, (size - (SIZES[index - 1] ?? 0)) * MEGABYTE);
    const contenders = builds.map((bin) => ({ bin, runs: [] as ReturnType<typeof build>[] }));
    for (const { bin, runs } of inTurns(contenders, size > 200 ? 3 : ROUNDS)) runs.push(build(bin, transcript));
    const [ms = 0, beside = 0] = contenders.map(({ runs }) => rounded(median(runs.map((run) => run.ms))));
    const [peak, peakBeside] = contenders.map(({ runs }) => rounded(median(runs.map((run) => run.megabytes))));
    return { agent, MB: size, ms, beside, ratio: rounded(ms / beside), 'peak, MB': peak, 'beside, MB': peakBeside };
  });
  rmSync(transcript);
  return rows;
}

try {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
  console.table((Object.keys(SCRIBES) as AgentName[]).flatMap(compare));
  console.table(await review(ROUNDS, builds[1]));
} finally {
  rmSync(home, { recursive: true, force: true });
}
