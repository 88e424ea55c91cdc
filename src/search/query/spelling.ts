import { setImmediate as nextTurn } from 'node:timers/promises';
import Fuse from 'fuse.js/basic';
import type { Database } from '../index/database.ts';
import type { Scope } from '../index/tiers.ts';

/** Fuse takes some 10 µs a word, and there can be a hundred thousand. */
const SHORTLIST = 32;
const MOST_GUESSES = 12;
/** A few milliseconds' worth, so that a key can be answered in between. */
const WORDS_PER_STEP = 3000;
const TWO_SLIPS_FROM = 9;
/** A shorter word is one slip from the start of far too many others. */
const PARTIAL_FROM = 5;
const INNER_FROM = 4;
const MAY_BE_MISSPELT = /^\p{L}{3,31}$/u;

export interface Guess {
  word: string;
  /** 1 for one slip in a whole word, and less for a longer shot. */
  likeness: number;
}

/** Guesses what a mistyped word was meant to be, among the words that the index holds. */
export class Spelling {
  readonly #database: Database;
  readonly #scope: Scope;
  /** Each word is filed under every opening that one slip could leave of it. */
  readonly #byOpening = new Map<number, string[]>();
  /** The names, with a space after each. */
  #names = ' ';
  #lastId = 0;
  #isLearning = false;

  constructor(database: Database, scope: Scope) {
    this.#database = database;
    this.#scope = scope;
  }

  async learnGradually(): Promise<void> {
    this.#isLearning = true;
    try {
      while (this.#learn()) await nextTurn();
    } finally {
      this.#isLearning = false;
    }
  }

  /** Takes in some of the words that are new in the index. False if there were none. */
  #learn(): boolean {
    const sql = `SELECT json_array(max(id), json_group_array(word) FILTER (WHERE scope = ?))
      FROM (SELECT * FROM spellings WHERE id > ? ORDER BY id LIMIT ${WORDS_PER_STEP})`;
    const [lastId, words] = this.#database.json<[number | null, string[]]>(sql, this.#scope, this.#lastId);
    if (lastId === null) return false;
    this.#lastId = lastId;
    if (this.#scope === 'names') this.#names += words.map((word) => `${word} `).join('');
    for (const word of words) {
      for (const opening of openingsOf(word)) {
        const filed = this.#byOpening.get(opening);
        if (filed) filed.push(word);
        else this.#byOpening.set(opening, [word]);
      }
    }
    return true;
  }

  /** The likeliest first. Words that simply start with `typed` need no guessing, and are left out. */
  guess(typed: string): Guess[] {
    if (!MAY_BE_MISSPELT.test(typed)) return [];
    while (!this.#isLearning && this.#learn());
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
    const { length } = typed;
    const wanted = lettersOf(typed, length);
    const longest = length >= PARTIAL_FROM ? Number.POSITIVE_INFINITY : length + slips;
    const near = new Set<string>(length >= INNER_FROM ? this.#namesHolding(typed) : []);
    for (const opening of openingsOf(typed)) {
      for (const word of this.#byOpening.get(opening) ?? []) {
        if (word.length < length - slips || word.length > longest) continue;
        const missing = bitsIn(wanted & ~lettersOf(word, length + slips));
        if (missing <= slips && bitsIn(lettersOf(word, length - 1) & ~wanted) <= slips) near.add(word);
      }
    }
    return [...near]
      .filter((word) => !word.startsWith(typed))
      .map((word) => ({ word, likeness: sharedPairs(typed, word) - Math.abs(word.length - length) / 3 }))
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, SHORTLIST)
      .map(({ word }) => word);
  }

  *#namesHolding(part: string): Generator<string> {
    const names = this.#names;
    for (let at = names.indexOf(part); at >= 0; at = names.indexOf(part, at + 1)) {
      yield names.slice(names.lastIndexOf(' ', at) + 1, names.indexOf(' ', at));
    }
  }
}

/** The first four letters less each one in turn, hashed. Two words that are one slip apart share one of these. */
function openingsOf(word: string): number[] {
  const letter = (at: number): number => word.charCodeAt(at) & 0x3ff;
  const opening = (a: number, b: number, c: number): number => (letter(a) << 20) | (letter(b) << 10) | letter(c);
  return [opening(0, 1, 2), opening(0, 1, 3), opening(0, 2, 3), opening(1, 2, 3)];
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
