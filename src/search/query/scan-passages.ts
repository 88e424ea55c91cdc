// A query on one session's passages, with no index: a running conversation does not wait for one.
import type { Entry, Passage } from '../entry.ts';
import { linesOf, type Text, textOf } from '../index/lines.ts';
import type { Excerpt, Match } from '../reading/turns.ts';
import { wordsOf } from '../words.ts';
import { listingOf } from './catalog.ts';
import type { Query, Term } from './parse-query.ts';
import { excerptOf, findPassages, holds, type Sought } from './passage-finder.ts';
import { guessesAmong, isAboutAsLong } from './spelling.ts';

/** `isSure` if it holds every term, as it was typed. */
export type Found<Shown = Excerpt> = Shown & { score: number; isSure: boolean };

export function admits({ filters }: Query, entry: Entry): boolean {
  const listing = listingOf(0, entry);
  return filters.every((filter) => filter.admits({ column: (name) => [listing[name]] }, 0));
}

/** The best first. As in a search, the session must hold every term. */
export function scanPassages(
  passages: readonly Passage[],
  { terms }: Query,
  { sessionId, limit }: { sessionId: string; limit: number },
): Found<Excerpt & Match>[] {
  const standing = passages.filter(({ place }) => place);
  const text = textOf(linesOf(standing));
  let vocabulary: string[] | undefined;
  const sought = terms.flatMap((term) =>
    soughtFor(term, text, () => (vocabulary ??= [...new Set(wordsOf(text.lines))])),
  );
  if (sought.some(({ spellings }) => spellings.length === 0)) return [];
  return findPassages(text, sought)
    .slice(0, limit)
    .flatMap((finding) => {
      const { passage, ...excerpt } = excerptOf(text, finding);
      const [start = 0, end = 0] = finding.spans[0]?.map((at) => at - finding.line.from) ?? [];
      const { place } = standing[passage] ?? {};
      const { score, isSure } = finding;
      return place ? { ...excerpt, ...place, sessionId, span: [start, end], score, isSure } : [];
    });
}

/** Words that are nowhere together, and are not in quotes, are taken one by one. What is nowhere has no spelling. */
function soughtFor({ words, exact }: Term, text: Text, vocabulary: () => string[]): Sought[] {
  if (holds(text, words, exact)) return [{ spellings: [words], exact }];
  if (exact) return [{ spellings: [], exact }];
  if (words.length > 1) return words.flatMap((word) => soughtFor({ words: [word], exact }, text, vocabulary));
  const [typed = ''] = words;
  const candidates = (): string[] => vocabulary().filter((word) => isAboutAsLong(word, typed));
  const guesses = guessesAmong(typed, candidates).map(({ word }) => [word]);
  return [{ spellings: guesses.length > 0 ? [words, ...guesses] : [], exact }];
}

/** Passages that hold a part of the query, or a guess at it, are shown only for want of better. */
export function surestOf<Each extends { isSure: boolean }>(found: readonly Each[]): Each[] {
  return found.some(({ isSure }) => isSure) ? found.filter(({ isSure }) => isSure) : [...found];
}
