// Searching sessions as you type, beside ripgrep over the same transcripts.
// Usage: npm run bench:search [SESSIONS...]. It needs rg on PATH, and 6 GB of disk for 10,000 sessions.

import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { listFiles } from '../src/platform/list-files.ts';
import type { SearchSetup } from '../src/search/process/protocol.ts';
import { type SearchProcess, startSearchProcess } from '../src/search/process/search-process.ts';
import type { Results } from '../src/search/query/searcher.ts';
import type { Settings } from '../src/settings/definitions.ts';
import { OWN_DEFINITIONS } from '../src/settings/definitions.ts';
import { type Generated, mistype, writeSession } from './search/corpus.ts';
import { timePicker } from './search/picker.ts';
import { quantile } from './statistics.ts';
import { Author } from './transcripts/author.ts';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000];
const TYPED_QUERIES = 60;
const PICKER_RUNS = 5;
const RIPGREP_EVERY = 5;
const TYPO_QUERIES = 500;
/** What the picker asks for on a terminal of 40 rows. */
const PAGE = { limit: 16, snippets: { count: 1, length: 100 } };
const MEGABYTE = 2 ** 20;

const home = realpathSync(mkdtempSync(join(tmpdir(), 'handoff-bench-')));
for (const name of Object.keys(process.env)) if (name !== 'PATH') delete process.env[name];
Object.assign(process.env, { HOME: home, USERPROFILE: home, TERM: 'xterm-256color' });
const defaults = Object.entries(OWN_DEFINITIONS).map(([name, { parse, fallback }]) => [name, parse(fallback)]);
const settings: Settings = Object.fromEntries(defaults);

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function start(project: string, job: SearchSetup['job']): SearchProcess {
  return startSearchProcess({ project, settings, job }, resolve('dist/search-process.cjs'));
}

/** Only Linux can say. */
async function stop({ pid, remote, ended }: SearchProcess): Promise<{ peakMegabytes: number }> {
  const status = process.platform === 'linux' ? readFileSync(`/proc/${pid}/status`, 'utf8') : '';
  await remote.retire();
  await ended;
  return { peakMegabytes: Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024 };
}

async function ours(kind: RegExp): Promise<string[]> {
  const folders = ['.cache', '.local', 'Library'].map((name) => listFiles(join(home, name), 5));
  return (await Promise.all(folders)).flat().filter((path) => kind.test(path));
}

async function build(project: string): Promise<{ first: number; all: number; peakMegabytes: number }> {
  for (const path of await ours(/./)) rmSync(path);
  const began = performance.now();
  let first: number | undefined;
  let finish = (): void => {};
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });
  const indexer = start(project, 'index');
  indexer.events.on('status', ({ done, isWorking, notice, skipped }) => {
    if (notice || skipped.length > 0) throw new Error(notice ?? skipped[0]);
    if (done >= 1000) first ??= performance.now() - began;
    if (!isWorking) finish();
  });
  await indexer.remote.refresh();
  await finished;
  const all = performance.now() - began;
  return { first: first ?? all, all, ...(await stop(indexer)) };
}

/** Two words of its title, in either order, one of them mistyped. */
function typoQuery({ topics }: Generated, dice: Author): string {
  const [first = '', second = ''] = topics
    .map((word) => ({ word, turn: dice.random() }))
    .sort((a, b) => a.turn - b.turn)
    .map(({ word }) => word);
  return dice.random() < 0.5 ? `${mistype(first, dice)} ${second}` : `${first} ${mistype(second, dice)}`;
}

function ripgrep(query: string): void {
  const folders = ['.claude/projects', '.codex/sessions'].map((folder) => join(home, folder));
  const flags = ['--files-with-matches', '--ignore-case', '--fixed-strings', '--no-ignore'];
  spawnSync('rg', [...flags, '--', query.replaceAll('"', ''), ...folders], { stdio: 'ignore' });
}

async function measure(sessions: readonly Generated[]): Promise<Record<string, number>> {
  const dice = new Author(7);
  const project = sessions[0]?.directory ?? home;
  const built = await build(project);
  const bytes = sessions.reduce((sum, session) => sum + session.bytes, 0);
  const shareOf = async (kind: RegExp): Promise<number> =>
    (100 * (await ours(kind)).reduce((sum, path) => sum + statSync(path).size, 0)) / bytes;

  const searcher = start(project, 'search');
  const ask = (query: string): Promise<Results> => searcher.remote.search({ query, ...PAGE });
  await ask('');
  const queries = Array.from({ length: TYPED_QUERIES }, (_, index) => {
    const session = dice.pick(sessions);
    return (
      [typoQuery(session, dice), session.topics.slice(0, 2).join(' '), dice.pick(session.details)][index % 3] ?? ''
    );
  });
  const keystrokes: number[] = [];
  const peer: number[] = [];
  // In turns, so that whatever else the machine is doing falls on both.
  for (const [index, query] of queries.entries()) {
    if (index % RIPGREP_EVERY === 0) peer.push(await timed(() => ripgrep(query)));
    for (let end = 1; end <= query.length; end++) keystrokes.push(await timed(() => ask(query.slice(0, end))));
  }

  let found = 0;
  for (let count = 0; count < TYPO_QUERIES; count++) {
    const wanted = dice.pick(sessions);
    const { hits } = await ask(typoQuery(wanted, dice));
    if (hits.slice(0, 5).some(({ entry }) => entry.id === wanted.id)) found++;
  }
  const { peakMegabytes } = await stop(searcher);
  const picks = [];
  for (let run = 0; run < PICKER_RUNS; run++) picks.push(await timePicker(queries.slice(3 * run, 3 * run + 3)));
  const command = await timed(() =>
    execFileSync(process.execPath, ['dist/bin.cjs', 'search', queries[0] ?? ''], { stdio: 'ignore' }),
  );
  return {
    'transcripts, MB': bytes / MEGABYTE,
    'first 1,000 indexed, s': built.first / 1000,
    'all indexed, s': built.all / 1000,
    'index, % of transcripts': await shareOf(/index-/),
    'digests, % of transcripts': await shareOf(/digests/),
    'peak memory indexing, MB': built.peakMegabytes,
    'peak memory searching, MB': peakMegabytes,
    'query p50, ms': quantile(keystrokes, 0.5),
    'query p95, ms': quantile(keystrokes, 0.95),
    'ripgrep p50, ms': quantile(peer, 0.5),
    'ripgrep p50 ÷ query p95': quantile(peer, 0.5) / quantile(keystrokes, 0.95),
    '`sessions` to first list, ms': quantile(
      picks.map(({ usable }) => usable),
      0.5,
    ),
    'key to screen p95, ms': quantile(
      picks.flatMap((pick) => pick.keystrokes),
      0.95,
    ),
    'in the top five with a typo, %': (100 * found) / TYPO_QUERIES,
    '`search`, start to exit, ms': command,
  };
}

try {
  const [version] = execFileSync('rg', ['--version'], { encoding: 'utf8' }).split('\n');
  console.log(`Node ${process.version}, ${version}, ${cpus().length} × ${cpus()[0]?.model}`);
  const now = Date.now();
  const sessions: Generated[] = [];
  const table: Record<string, Record<string, number>> = {};
  for (const size of SIZES) {
    while (sessions.length < size) sessions.push(writeSession(home, sessions.length, now));
    for (const [figure, value] of Object.entries(await measure(sessions))) {
      table[figure] = { ...table[figure], [`${size} sessions`]: Number(value.toPrecision(3)) };
    }
  }
  console.table(table);
} finally {
  rmSync(home, { recursive: true, force: true });
}
