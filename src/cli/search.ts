import { resolve } from 'node:path';
import { anyAgent } from '../agents/registry.ts';
import { loadSettings } from '../agents/settings.ts';
import { Failure } from '../platform/failure.ts';
import type { Progress } from '../search/index/refresh.ts';
import { withSecondReader } from '../search/process/second-reader.ts';
import type { Hit } from '../search/query/searcher.ts';
import { SearchIndex } from '../search/search-index.ts';
import { oneLine, plainText } from '../text/plain-text.ts';
import { agoOf, counted, grouped } from '../text/wording.ts';
import { complain, print } from './output.ts';

/** Within one session, the question is what was said there, and not which session it was. */
const SNIPPETS = { acrossSessions: { count: 2, length: 200 }, withinOne: { count: 12, length: 600 } };
const PROGRESS_EVERY_MS = 1000;
const SKIPS_NAMED = 3;

export interface SearchOptions {
  json?: boolean;
  limit: string;
}

export function limitIn(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new Failure(`--limit is ${JSON.stringify(text)}: expected a whole number from 1 up.`, { exitCode: 2 });
}

export async function search(words: readonly string[], options: SearchOptions): Promise<void> {
  const limit = limitIn(options.limit);
  const query = words.join(' ');
  const snippets = /(?:^|\s)session:\S/.test(query) ? SNIPPETS.withinOne : SNIPPETS.acrossSessions;
  const { hits, matching, total } = await withFreshIndex((index) => index.search({ query, limit, snippets }));
  if (options.json) return print(JSON.stringify(hits.map(forScripts), null, 2));
  if (hits.length > 0) print(hits.map(forReading).join('\n\n'));
  if (total === 0)
    complain(`There are no sessions yet. One of ${anyAgent(({ name }) => name)} is found from its first prompt on.`);
  else if (matching === 0) complain(`Nothing matches, of ${grouped(total)}. Every word must be found: try fewer.`);
  else if (matching > hits.length)
    complain(`${grouped(matching - hits.length)} more match. Add a word, or raise --limit.`);
}

/** Brings the index up to date and uses it; and does both again if the use shows it to be damaged. */
export async function withFreshIndex<Result>(use: (index: SearchIndex) => Promise<Result>): Promise<Result> {
  const { settings, warnings } = loadSettings();
  warnings.forEach(complain);
  let isEmptied = false;
  const onDamage = (notice: string): void => {
    isEmptied = true;
    complain(notice);
  };
  const index = new SearchIndex({ project: resolve(), settings, shareReading: withSecondReader, onDamage });
  try {
    reportTrouble(await index.refresh(progressReporter()));
    isEmptied = false;
    const result = await use(index);
    if (!isEmptied) return result;
    await index.refresh(progressReporter());
    return await use(index);
  } finally {
    await index.close();
  }
}

/** Says nothing unless the wait is long enough to wonder about. */
function progressReporter(): (progress: Progress) => void {
  let due = Date.now() + PROGRESS_EVERY_MS;
  let interval = PROGRESS_EVERY_MS;
  return ({ done, total }) => {
    if (Date.now() < due) return;
    complain(`Indexing: ${grouped(done)} of ${grouped(total)}.`);
    interval *= 1.5;
    due = Date.now() + interval;
  };
}

function reportTrouble({ skipped, notice }: Progress): void {
  if (notice) complain(notice);
  if (skipped.length === 0) return;
  const reasons = skipped.slice(0, SKIPS_NAMED).map((reason) => `\n  ${reason}`);
  complain(`Skipped ${counted(skipped.length, 'file')} that could not be read:${reasons.join('')}`);
}

function forScripts({ entry, snippets }: Hit): object {
  const { id, kind, agent, directory: cwd, branch = null, title, path } = entry;
  const updatedAt = new Date(entry.updatedAt).toISOString();
  return { id, kind, agent, cwd, branch, title, updatedAt, snippet: snippets[0]?.text ?? '', path };
}

function forReading({ entry, snippets }: Hit): string {
  const { id, kind, agent, directory, branch, title, updatedAt } = entry;
  const facts = [kind === 'session' ? agent : kind, id, directory, branch, agoOf(updatedAt, Date.now())];
  const quotes = snippets.filter(({ text }) => text).map(({ voice, text }) => (voice ? `${voice}: ${text}` : text));
  return [title, oneLine(plainText(facts.filter(Boolean).join(' · '))), ...quotes].join('\n  ');
}
