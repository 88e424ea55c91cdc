import Fuse from 'fuse.js/basic';
import type { Database } from '../index/database.ts';
import type { Scope } from '../index/tiers.ts';
import { bitsIn, lettersOf, pairCounter } from './letters.ts';
import { WordsByPrefix } from './words-by-prefix.ts';

/** Fuse takes some 10 µs a word, and there can be a hundred thousand. */
const SHORTLIST = 32;
const MOST_GUESSES = 12;
const TWO_SLIPS_FROM = 9;
/** A shorter word is one slip from the start of far too many others. */
const PARTIAL_FROM = 5;
const INNER_FROM = 4;
const LONGEST_WORD = 31;
const MAY_BE_MISSPELT = new RegExp(`^\\p{L}{3,${LONGEST_WORD}}$`, 'u');

export interface Guess {
  word: string;
  /** 1 for one slip in a whole word, and less for a longer shot. */
  likeness: number;
}

/** Guesses what a mistyped word was meant to be, among the words that the index holds at one moment. */
export class Spelling {
  readonly #database: Database;
  readonly #scope: Scope;
  #wordsByPrefix?: WordsByPrefix;
  /** With a space on each side of each. */
  #names?: string;

  constructor(database: Database, scope: Scope) {
    this.#database = database;
    this.#scope = scope;
  }

  /** The likeliest first. Words that simply start with `typed` need no guessing, and are left out. */
  guess(typed: string): Guess[] {
    if (!MAY_BE_MISSPELT.test(typed)) return [];
    const slips = typed.length >= TWO_SLIPS_FROM ? 2 : 1;
    const shortlist = this.#shortlist(typed, slips);
    // The space ties the match to the start of a word.
    const pattern = ` ${typed}`;
    const options = { threshold: (slips + 0.5) / pattern.length, ignoreLocation: true, ignoreFieldNorm: true };
    const fuse = new Fuse(
      shortlist.map((word) => ` ${word}`),
      { ...options, includeScore: true, isCaseSensitive: true },
    );
    const slipsByWord = new Map(
      fuse
        .search(pattern)
        .map(({ item, score = 0 }) => [item.slice(1), Math.max(1, Math.round(score * pattern.length))]),
    );
    // Fuse counts two letters that changed places as two slips.
    const swaps = swapsOf(typed);
    for (const word of shortlist) if (swaps.some((swap) => word.startsWith(swap))) slipsByWord.set(word, 1);
    return Array.from(slipsByWord, ([word, count]) => {
      const isWhole = Math.abs(word.length - typed.length) <= count;
      return { word, likeness: (isWhole ? 1 : 0.7) / count };
    })
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, MOST_GUESSES);
  }

  /** The words that start with nearly the same letters, and the names that hold `typed` further in. */
  #shortlist(typed: string, slips: number): string[] {
    const near = this.#startingLike(typed, slips).concat(
      this.#scope === 'names' && typed.length >= INNER_FROM ? [...this.#namesHolding(typed)] : [],
    );
    const sharedPairs = pairCounter(typed);
    // Thousands of names in code begin with one verb. Their likenesses are few, so they are binned and not sorted.
    const byLikeness: string[][] = [];
    for (const word of near) {
      if (word.startsWith(typed)) continue;
      const likeness = 3 * sharedPairs(word) + Math.max(0, LONGEST_WORD - Math.abs(word.length - typed.length));
      byLikeness[likeness] ??= [];
      if (byLikeness[likeness].length < SHORTLIST) byLikeness[likeness].push(word);
    }
    return [...new Set(byLikeness.reverse().flat())].slice(0, SHORTLIST);
  }

  #startingLike(typed: string, slips: number): string[] {
    const { length } = typed;
    const wanted = lettersOf(typed, length);
    const longest = length >= PARTIAL_FROM ? LONGEST_WORD : length + slips;
    const isAlike = (word: string): boolean =>
      word.length >= length - slips &&
      word.length <= longest &&
      bitsIn(wanted & ~lettersOf(word, length + slips)) <= slips &&
      bitsIn(lettersOf(word, length - 1) & ~wanted) <= slips;
    this.#wordsByPrefix ??= new WordsByPrefix(this.#database, this.#scope);
    return this.#wordsByPrefix.openingLike(typed).filter(isAlike);
  }

  *#namesHolding(part: string): Generator<string> {
    const sql = "SELECT ' ' || group_concat(word, ' ') || ' ' FROM spellings WHERE scope = 'names'";
    this.#names ??= String(this.#database.value(sql) ?? '');
    const names = this.#names;
    for (let at = names.indexOf(part); at >= 0; at = names.indexOf(part, at + 1)) {
      yield names.slice(names.lastIndexOf(' ', at) + 1, names.indexOf(' ', at));
    }
  }
}

function swapsOf(word: string): string[] {
  return Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  );
}
