// What `memory session-start` costs beside a Node that does nothing, on a store of 50 shards and 10,000 archives.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { formatMemo, type Memo } from '../src/memory/memo.ts';
import { archiveName } from '../src/memory/names.ts';
import { isoWeekOf, localTimestamp } from '../src/text/timestamp.ts';
import { median } from './statistics.ts';

const SHARDS = 50;
const ARCHIVES = 10_000;
const PROJECTS = 40;
const HOURS_APART = 3;
const ROUNDS = 31;

const home = realpathSync(mkdtempSync(join(tmpdir(), 'handoff-bench-')));
const root = join(home, 'root');
const projectCalled = (name: string): string => join(home, name);
const now = Date.now();
const timeAt = (age: number): string => localTimestamp(new Date(now - age * HOURS_APART * 3_600_000));
const folderAt = (age: number): string =>
  age <= 5 ? `Archive/${timeAt(age).slice(0, 4)}` : `Episodic/${isoWeekOf(timeAt(age))}`;

function store(path: string, memo: Omit<Memo, 'body'>, headline: string): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  const body = `${headline}\n${'- A line of a note, of the usual length for one.\n'.repeat(18)}`.trim();
  writeFileSync(join(root, path), formatMemo({ ...memo, body }));
}

function fillStore(): void {
  const updatedAt = localTimestamp(new Date());
  store('Active/Desk.md', { kind: 'active', agent: 'Desk', updatedAt, project: projectCalled('current') }, 'Current');
  for (let index = 1; index < SHARDS; index++) {
    store(`Shared/Agent ${index}.md`, { kind: 'shared', agent: `Agent ${index}`, updatedAt }, 'Shared');
  }
  // All are this agent's, and the wanted one is the oldest: the worst case.
  for (let age = 1; age <= ARCHIVES; age++) archive(age, age === ARCHIVES ? 'dormant' : `project-${age % PROJECTS}`);
}

function archive(age: number, project: string): void {
  const updatedAt = timeAt(age);
  const sessionId = `${project}-${age}`;
  const memo = { kind: 'archive', agent: 'Desk', updatedAt, sessionId, project: projectCalled(project) } as const;
  store(`${folderAt(age)}/${archiveName(updatedAt, 'Desk', sessionId)}`, memo, `State of ${project}`);
}

let sessionsEnded = 0;

/** One file arrives in Archive, and one in the latest week's folder. */
function endSession(): void {
  sessionsEnded++;
  for (const age of [1, 6]) archive(age, `later-${sessionsEnded}`);
}

/** In milliseconds. A run that does not print what it should is no measurement. */
function timeOf(args: string[], project: string, expected: string): number {
  const cwd = projectCalled(project);
  mkdirSync(cwd, { recursive: true });
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, env: { HOME: home }, encoding: 'utf8' });
  const elapsed = performance.now() - start;
  if (!stdout.includes(expected) || stderr !== '') throw new Error(`Expected "${expected}", got: ${stdout}${stderr}`);
  return elapsed;
}

const START = [resolve('dist/bin.cjs'), 'memory', 'session-start', '--root', root, '--agent', 'Desk'];
const CASES: Record<string, () => number> = {
  "node -e ''": () => timeOf(['-e', ''], 'current', ''),
  'state in Active': () => timeOf(START, 'current', 'Current'),
  'state in the oldest archive': () => timeOf(START, 'dormant', 'State of dormant'),
  'the same, after a session': () => {
    endSession();
    return timeOf(START, 'dormant', 'State of dormant');
  },
  'a project with no state': () => timeOf(START, 'new', 'Shared ['),
};

try {
  fillStore();
  const first = timeOf(START, 'dormant', 'State of dormant');
  // The cases take turns, so that a busy moment falls on all of them.
  const rounds = Array.from({ length: ROUNDS }, () => Object.values(CASES).map((run) => run()));
  const medians = Object.keys(CASES).map((name, index): [string, number] => {
    return [name, median(rounds.map((round) => round[index] ?? 0))];
  });
  const node = medians[0]?.[1] ?? 0;
  for (const [name, time] of [...medians, ['once, with no cache', first] as const]) {
    console.log(`${name.padEnd(30)}${time.toFixed(1).padStart(7)} ms${(time / node).toFixed(2).padStart(7)}×`);
  }
} finally {
  rmSync(home, { recursive: true, force: true });
}
