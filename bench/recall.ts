// A model's look-ups beside ripgrep over the same transcripts.
// Usage: npm run bench:recall [SESSIONS]. It needs rg on PATH, and 1 GB of disk.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { type Generated, mistype, writeSession } from './search/corpus.ts';
import { describeMachine, home, MEGABYTE, ripgrep, shareOf } from './search/machine.ts';
import { median, quantile, rounded, timed } from './statistics.ts';
import { Author } from './transcripts/author.ts';

const SESSIONS = Number(process.argv[2] ?? 1000);
const QUERIES = 300;
const RIPGREP_EVERY = 5;
const BIN = resolve('dist/bin.cjs');
/** One repository, so that every session is of the project that is searched. */
const PROJECT = join(home, 'code');

const index = (): unknown => execFileSync(process.execPath, [BIN, 'search', '--limit', '1'], { stdio: 'ignore' });

/** What someone remembers of a session: its topics, a name, a path or a phrase, or a word that they misspell. */
function queryOf({ topics, details }: Generated, dice: Author): string {
  const [first = '', second = ''] = topics;
  return dice.pick([`${first} ${second}`, `${mistype(first, dice)} ${second}`, ...details]);
}

async function lookUps(sessions: readonly Generated[], flags: string[]): Promise<object> {
  const client = new Client({ name: 'bench', version: '1' });
  const server = { command: process.execPath, args: [BIN, 'recall', '--mcp', ...flags], cwd: PROJECT };
  const ready = await timed(() => client.connect(new StdioClientTransport(server)));
  let answered = 0;
  async function recall(query: string): Promise<void> {
    const { content, isError } = await client.callTool({ name: 'recall', arguments: { query } });
    if (isError) throw new Error(JSON.stringify(content));
    if (JSON.stringify(content).includes(', turn ')) answered++;
  }
  const first = await timed(() => recall('no0such0word'));
  const dice = new Author(7);
  const [calls, peer]: [number[], number[]] = [[], []];
  // In turns, so that whatever else the machine is doing falls on both.
  for (let count = 0; count < QUERIES; count++) {
    const query = queryOf(dice.pick(sessions), dice);
    if (count % RIPGREP_EVERY === 0) peer.push(await timed(() => ripgrep(query)));
    calls.push(await timed(() => recall(query)));
  }
  await client.close();
  const figures = {
    'server ready, ms': ready,
    'first call, ms': first,
    'call p50, ms': median(calls),
    'call p95, ms': quantile(calls, 0.95),
    'ripgrep p50, ms': median(peer),
    'ripgrep p95, ms': quantile(peer, 0.95),
    'ripgrep p95 ÷ call p95': quantile(peer, 0.95) / quantile(calls, 0.95),
    'answered, %': (100 * answered) / QUERIES,
  };
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, rounded(value)]));
}

try {
  console.log(describeMachine());
  mkdirSync(join(PROJECT, '.git'), { recursive: true });
  const now = Date.now();
  const sessions = Array.from({ length: SESSIONS }, (_, number) => writeSession(home, number, now));
  const bytes = sessions.reduce((sum, session) => sum + session.bytes, 0);
  const indexing = await timed(index);
  const [ofIndex, ofDigests] = [await shareOf(/index-/, bytes), await shareOf(/digests/, bytes)].map(rounded);
  console.log(`${SESSIONS} sessions, ${rounded(bytes / MEGABYTE)} MB, indexed in ${rounded(indexing / 1000)} s`);
  console.log(`The index is ${ofIndex}% of that, and the digests ${ofDigests}%.`);
  console.table({
    project: await lookUps(sessions, []),
    'conversation and project': await lookUps(sessions, ['--session', sessions[0]?.id ?? '']),
  });
} finally {
  rmSync(home, { recursive: true, force: true });
}
