// The real reader in a pty, on a session of 20 MB and on one of 200 MB. Only Linux can say what memory it takes.
// Usage: npm run bench:reader
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import xterm from '@xterm/headless';
import { spawn } from 'node-pty';
import { inTurns, median, rounded } from './statistics.ts';
import { residentMegabytes } from './terminal/process-usage.ts';
import { SyntheticSession } from './transcripts/generate.ts';

const MEGABYTES = [20, 200];
const ROUNDS = 3;
const PAGES = 100;
const SIZE = { cols: 120, rows: 38 };
const CLI = resolve('dist/bin.cjs');
const KEYS = { read: '\x0c', interrupt: '\x03' };

interface Run {
  openMs: number;
  pageMs: number;
  screenMegabytes: number;
  readingMegabytes: number;
}

function indexedHome(megabytes: number): NodeJS.ProcessEnv {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'handoff-bench-')));
  const folder = join(home, '.claude/projects/-home-dev-shop');
  mkdirSync(folder, { recursive: true });
  const session = new SyntheticSession('claude', 1);
  session.appendTo(join(folder, `${session.sessionId}.jsonl`), megabytes * 2 ** 20);
  const env = { HOME: home, PATH: process.env.PATH, TERM: 'xterm-256color' };
  execFileSync(process.execPath, [CLI, 'search'], { env });
  return env;
}

/** Opens the only session at its end, and pages back. */
async function read(env: NodeJS.ProcessEnv): Promise<Run> {
  const terminal = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
  const pty = spawn(process.execPath, [CLI, 'sessions'], { ...SIZE, env });
  terminal.onData((answer) => pty.write(answer));
  pty.onData((data) => terminal.write(data));
  const screen = (): string =>
    Array.from({ length: SIZE.rows }, (_, row) => terminal.buffer.active.getLine(row)?.translateToString()).join('\n');
  async function timeUntil(keys: string, isShown: (text: string) => boolean): Promise<number> {
    const began = performance.now();
    pty.write(keys);
    while (!isShown(screen())) await sleep(1);
    return performance.now() - began;
  }

  await timeUntil('', (text) => text.includes('Goal: '));
  const openMs = await timeUntil(KEYS.read, (text) => text.includes(' · end '));
  const pages: number[] = [];
  while (pages.length < PAGES) {
    const before = screen();
    pages.push(await timeUntil('b', (text) => text !== before));
  }
  // The reader's own process is the last that was started.
  const reading = Number(readFileSync(`/proc/${pty.pid}/task/${pty.pid}/children`, 'utf8').trim().split(' ').at(-1));
  const [screenMegabytes = 0, readingMegabytes = 0] = [pty.pid, reading].map((pid) => residentMegabytes(pid, 'peak'));
  await timeUntil('q', (text) => text.includes('Sessions'));
  pty.write(KEYS.interrupt);
  await new Promise((ended) => pty.onExit(ended));
  return { openMs, pageMs: median(pages), screenMegabytes, readingMegabytes };
}

const sessions = MEGABYTES.map((megabytes) => ({ megabytes, env: indexedHome(megabytes), runs: [] as Run[] }));
try {
  for (const { env, runs } of inTurns(sessions, ROUNDS)) runs.push(await read(env));
} finally {
  for (const { env } of sessions) rmSync(env.HOME ?? '', { recursive: true });
}
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}. Medians of ${ROUNDS}.`);
console.table(
  sessions.map(({ megabytes, runs }) => {
    const figures = (Object.keys(runs[0] ?? {}) as (keyof Run)[]).map((name) => [
      name,
      rounded(median(runs.map((run) => run[name]))),
    ]);
    return { megabytes, ...Object.fromEntries(figures) };
  }),
);
