import type { Database } from '../index/database.ts';
import { IDS_PER_TIER, NAME_TIERS, TIERS } from '../index/tiers.ts';
import type { Term } from './parse-query.ts';
import type { Spelling } from './spelling.ts';

/** How much of a whole word's weight goes to one that only starts with what was typed. */
const PREFIX = 0.75;
/** And to a guess, when what was typed is found nowhere. */
const CORRECTION = 0.7;
/** When it is found, a name that is only like it comes after every true match. */
const NEAR_MISS = 0.18;
/** To find a phrase that ends in a shorter prefix, FTS5 would merge the positions of a large part of all words. */
const PHRASE_PREFIX_FROM = 3;

export interface TermMatch {
  /** By a document's id: from 0, where it does not match, to 1, where the term is in its title. */
  strengths: Float32Array;
  /** How many documents match. */
  count: number;
  /** What to highlight: the term's own words, and each guess. */
  needles: string[][];
}

/** Words hold letters and digits alone, so nothing that was typed can reach FTS5 as syntax. */
const quoted = (words: readonly string[]): string => `"${words.join(' ')}"`;

export class TermMatcher {
  readonly #database: Database;
  readonly #spelling: Spelling;
  readonly #ids: number;

  /** `ids` is one more than the highest id. */
  constructor(database: Database, spelling: Spelling, ids: number) {
    this.#database = database;
    this.#spelling = spelling;
    this.#ids = ids;
  }

  match(term: Term): TermMatch {
    const [first = '', ...others] = term.words;
    return others.length === 0 ? this.#matchWord(first, term.exact) : this.#matchPhrase(term);
  }

  #matchWord(word: string, exact: boolean): TermMatch {
    const match = this.#matchAsTyped(word, exact);
    if (exact) return match;
    const guesses = this.#spelling.guess(word);
    const [share, tiers] = match.count > 0 ? [NEAR_MISS, NAME_TIERS] : [CORRECTION, TIERS.length];
    for (const { word, likeness } of guesses) {
      if (this.#add(match, quoted([word]), share * likeness, tiers)) match.needles.push([word]);
    }
    return match;
  }

  #matchAsTyped(word: string, exact: boolean): TermMatch {
    const match = { strengths: new Float32Array(this.#ids), count: 0, needles: [[word]] };
    this.#add(match, quoted([word]), 1, TIERS.length);
    if (!exact) this.#add(match, `${quoted([word])}*`, PREFIX, TIERS.length);
    return match;
  }

  /** A phrase is as strong as its words are. One that is nowhere as typed, and is not in quotes, is taken word by word. */
  #matchPhrase({ words, exact }: Term): TermMatch {
    const isPrefix = !exact && (words.at(-1)?.length ?? 0) >= PHRASE_PREFIX_FROM;
    const sql = 'SELECT json_group_array(rowid) FROM phrases WHERE phrases MATCH ?';
    const found = this.#database.json<number[]>(sql, quoted(words) + (isPrefix ? '*' : ''));
    const isLoose = found.length === 0 && !exact;
    const parts = (isLoose || found.length > 0 ? words : []).map((word, index) =>
      isLoose ? this.#matchWord(word, false) : this.#matchAsTyped(word, !isPrefix || index < words.length - 1),
    );
    const strengths = new Float32Array(this.#ids);
    let count = 0;
    for (const id of isLoose ? strengths.keys() : found) {
      strengths[id] = parts.reduce((weakest, part) => Math.min(weakest, part.strengths[id] ?? 0), 1);
      if (strengths[id]) count++;
    }
    return { strengths, count, needles: isLoose ? parts.flatMap(({ needles }) => needles) : [words] };
  }

  /** Whether anything matched. */
  #add(match: TermMatch, expression: string, share: number, tiers: number): boolean {
    const sql = 'SELECT json_group_array(rowid) FROM words WHERE words MATCH ? AND rowid < ?';
    const rows = this.#database.json<number[]>(sql, expression, tiers * IDS_PER_TIER);
    for (const row of rows) {
      const id = row % IDS_PER_TIER;
      const before = match.strengths[id] ?? 0;
      if (before === 0) match.count++;
      match.strengths[id] = Math.max(before, share * (TIERS[Math.floor(row / IDS_PER_TIER)]?.weight ?? 0));
    }
    return rows.length > 0;
  }
}
