import Fuse from 'fuse.js/basic';
import type { Database } from '../index/database.ts';

/** Fuse takes some 10 µs a word, and there can be a hundred thousand. */
const SHORTLIST = 48;
const MOST_GUESSES = 16;
const TWO_SLIPS_FROM = 9;
/** A shorter word is one slip from the start, or part of the middle, of far too many others. */
const PARTIAL_FROM = 5;
const MAY_BE_MISSPELT = /^\p{L}{3,31}$/u;

export interface Guess {
  word: string;
  /** 1 for one slip in a whole word, and less for a longer shot. */
  likeness: number;
}

/** Guesses what a mistyped word was meant to be, among the words that the index holds. */
export class Spelling {
  readonly #database: Database;
  readonly #words: string[] = [];
  readonly #letters: number[] = [];
  #lastId = 0;

  constructor(database: Database) {
    this.#database = database;
  }

  catchUp(): void {
    const sql = 'SELECT json_array(max(id), json_group_array(word)) FROM spellings WHERE id > ?';
    const [lastId, words] = this.#database.json<[number | null, string[]]>(sql, this.#lastId);
    this.#lastId = lastId ?? this.#lastId;
    for (const word of words) {
      this.#words.push(word);
      this.#letters.push(lettersOf(word, word.length));
    }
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

  /** The words that start with nearly the same letters, or that hold `typed` further in. */
  #shortlist(typed: string, slips: number): string[] {
    const { length } = typed;
    const wanted = lettersOf(typed, length);
    const longest = length >= PARTIAL_FROM ? Number.POSITIVE_INFINITY : length + slips;
    const near: { word: string; distance: number }[] = [];
    for (let index = 0; index < this.#letters.length; index++) {
      if (bitsIn(wanted & ~(this.#letters[index] ?? 0)) > slips) continue;
      const word = this.#words[index] ?? '';
      if (word.length < length - slips || word.length > longest || word.startsWith(typed)) continue;
      const missing = bitsIn(wanted & ~lettersOf(word, length + slips));
      const extra = bitsIn(lettersOf(word, length) & ~wanted);
      if ((missing > slips || extra > slips) && !word.includes(typed)) continue;
      const distance = length - sharedPairs(typed, word) + (missing + extra + Math.abs(word.length - length)) / 4;
      near.push({ word, distance });
    }
    return near
      .sort((a, b) => a.distance - b.distance)
      .slice(0, SHORTLIST)
      .map(({ word }) => word);
  }
}

/** The set of a word's first letters, as bits. */
function lettersOf(word: string, count: number): number {
  let letters = 0;
  for (let at = Math.min(count, word.length) - 1; at >= 0; at--) letters |= 1 << (word.charCodeAt(at) % 30);
  return letters;
}

function bitsIn(set: number): number {
  let count = 0;
  for (let rest = set; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** How many of the neighbouring letters in `typed` are neighbours in `word` too, in either order. */
function sharedPairs(typed: string, word: string): number {
  let shared = typed[0] === word[0] ? 1 : 0;
  for (let at = 1; at < typed.length; at++) {
    const [first, second] = [typed.charAt(at - 1), typed.charAt(at)];
    if (word.includes(first + second) || word.includes(second + first)) shared++;
  }
  return shared;
}

function swapsOf(word: string): string[] {
  return Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  );
}
