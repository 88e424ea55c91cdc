// Searching sessions as you type, beside ripgrep over the same transcripts.
// Usage: npm run bench:search [SESSIONS...]. It needs rg on PATH, and 6 GB of disk for 10,000 sessions.

import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import type { Results } from '../src/search/query/searcher.ts';
import { type Generated, mistype, writeSession } from './search/corpus.ts';
import { describeMachine, home, MEGABYTE, ours, ripgrep, shareOf, start, stop } from './search/machine.ts';
import { timePicker } from './search/picker.ts';
import { quantile, timed } from './statistics.ts';
import { Author } from './transcripts/author.ts';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000];
const TYPED_QUERIES = 60;
const PICKER_RUNS = 5;
const RIPGREP_EVERY = 5;
const TYPO_QUERIES = 500;
/** What the picker asks for on a terminal of 40 rows. */
const PAGE = { limit: 16, snippets: { count: 1, length: 100 } };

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

async function measure(sessions: readonly Generated[]): Promise<Record<string, number>> {
  const dice = new Author(7);
  const project = sessions[0]?.directory ?? home;
  const built = await build(project);
  const bytes = sessions.reduce((sum, session) => sum + session.bytes, 0);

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
    'index, % of transcripts': await shareOf(/index-/, bytes),
    'digests, % of transcripts': await shareOf(/digests/, bytes),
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
  console.log(describeMachine());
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
