import type { Entry, Passage } from '../entry.ts';
import { lineNumberAt, linesOf, type Text, textOf } from '../index/lines.ts';
import type { Excerpt, Match } from '../reading/turns.ts';
import { wordsOf } from '../words.ts';
import { listingOf } from './catalog.ts';
import { excerptOf, type Found } from './excerpt.ts';
import type { Span } from './find-run.ts';
import type { Query, Term } from './parse-query.ts';
import { findPassages, holds, type Sought } from './passage-finder.ts';
import { guessesAmong, isAboutAsLong } from './spelling.ts';

export function admits({ filters }: Query, entry: Entry): boolean {
  const listing = listingOf(0, entry);
  return filters.every((filter) => filter.admits({ column: (name) => [listing[name]] }, 0));
}

/** Answers queries on one session's passages, with no index: a running conversation does not wait for one. */
export class PassageScanner {
  readonly #sessionId: string;
  readonly #places: Passage['place'][];
  readonly #text: Text;
  #vocabulary?: string[];

  constructor(sessionId: string, passages: readonly Passage[]) {
    const standing = passages.filter(({ place }) => place);
    this.#sessionId = sessionId;
    this.#places = standing.map(({ place }) => place);
    this.#text = textOf(linesOf(standing));
  }

  get characters(): number {
    return this.#text.lines.length;
  }

  /** The best first. As in a search, the session must hold every term. */
  scan({ terms }: Query, limit: number): Found<Excerpt & Match>[] {
    const sought = terms.flatMap((term) => this.#soughtFor(term));
    if (sought.some(({ spellings }) => spellings.length === 0)) return [];
    const { lines } = this.#text;
    return findPassages(this.#text, sought)
      .slice(0, limit)
      .flatMap((finding) => {
        const { line, anchor } = finding;
        const place = this.#places[lineNumberAt(lines, line.from)];
        const span: Span = [anchor[0] - line.from, anchor[1] - line.from];
        return place ? { ...excerptOf(lines, finding), ...place, sessionId: this.#sessionId, span } : [];
      });
  }

  /** Words that are nowhere together, and are not in quotes, are taken one by one. What is nowhere has no spelling. */
  #soughtFor({ words, exact }: Term): Sought[] {
    if (holds(this.#text, words, exact)) return [{ spellings: [words], exact }];
    if (exact) return [{ spellings: [], exact }];
    if (words.length > 1) return words.flatMap((word) => this.#soughtFor({ words: [word], exact }));
    const [typed = ''] = words;
    const guesses = guessesAmong(typed, () => {
      this.#vocabulary ??= [...new Set(wordsOf(this.#text.lines))];
      return this.#vocabulary.filter((word) => isAboutAsLong(word, typed));
    });
    return [{ spellings: guesses.length > 0 ? [words, ...guesses.map(({ word }) => [word])] : [], exact }];
  }
}
