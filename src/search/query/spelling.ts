import { distance } from 'fastest-levenshtein';
import Fuse from 'fuse.js/basic';
import type { Database } from '../index/database.ts';
import { OPENING, type Scope } from '../index/tiers.ts';

/** Fuse takes some 10 µs a word, and there can be a hundred thousand. */
const SHORTLIST = 32;
const MOST_GUESSES = 12;
const TWO_SLIPS_FROM = 9;
/** A shorter word is one slip from the start of far too many others. */
const PARTIAL_FROM = 5;
const INNER_FROM = 4;
const LONGEST_WORD = 31;
const MAY_BE_MISSPELT = new RegExp(`^\\p{L}{3,${LONGEST_WORD}}$`, 'u');

/** All that can follow an opening sorts before the last code point. Nothing follows one that is a whole short word. */
const WORDS_WITH_OPENINGS = `SELECT json_group_array(word) FROM json_each(?) CROSS JOIN spellings
  WHERE scope = ? AND word BETWEEN value AND value || iif(length(value) < ${OPENING}, '', char(0x10ffff))`;
const NAMES_HOLDING = `SELECT json_group_array(word) FROM spellings WHERE scope = 'names' AND instr(word, ?) > 1`;

export interface Guess {
  word: string;
  /** 1 for one slip in a whole word, and less for a longer shot. */
  likeness: number;
}

/** Guesses what a mistyped word was meant to be, among the words that the index holds at one moment. */
export class Spelling {
  readonly #database: Database;
  readonly #scope: Scope;
  /** A hundred thousand words have only a few thousand openings between them. */
  #openings?: string[];

  constructor(database: Database, scope: Scope) {
    this.#database = database;
    this.#scope = scope;
  }

  guess(typed: string): Guess[] {
    return guessesAmong(typed, () => {
      const looksInside = this.#scope === 'names' && typed.length >= INNER_FROM;
      const holding = looksInside ? this.#database.json<string[]>(NAMES_HOLDING, typed) : [];
      return [...this.#openingLike(typed).filter((word) => isAboutAsLong(word, typed)), ...holding];
    });
  }

  /** After any one slip, two openings are the same once a letter has been dropped from each. */
  #openingLike(typed: string): string[] {
    const letters = [...typed.slice(0, OPENING).padEnd(OPENING)];
    const shortened = letters.map((_, dropped) => letters.toSpliced(dropped, 1).join('.?'));
    // eslint-disable-next-line local/no-rescanned-opening -- it is tried on four letters at a time
    const isAlike = new RegExp(shortened.join('|'), 'u');
    this.#openings ??= this.#database.json(
      'SELECT json_group_array(opening) FROM openings WHERE scope = ?',
      this.#scope,
    );
    const alike = this.#openings?.filter((opening) => isAlike.test(opening.padEnd(OPENING)));
    return this.#database.json(WORDS_WITH_OPENINGS, JSON.stringify(alike), this.#scope);
  }
}

/** The likeliest first. Words that simply start with `typed` need no guessing, and are left out. */
export function guessesAmong(typed: string, candidates: () => readonly string[]): Guess[] {
  if (!MAY_BE_MISSPELT.test(typed)) return [];
  const shortlist = shortlistOf(typed, candidates());
  // The space ties the match to the start of a word.
  const pattern = ` ${typed}`;
  const options = { threshold: (slipsIn(typed) + 0.5) / pattern.length, ignoreLocation: true, ignoreFieldNorm: true };
  const fuse = new Fuse(
    shortlist.map((word) => ` ${word}`),
    { ...options, includeScore: true, isCaseSensitive: true },
  );
  const slipsByWord = new Map(
    fuse.search(pattern).map(({ item, score = 0 }) => [item.slice(1), Math.max(1, Math.round(score * pattern.length))]),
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

/** How many are forgiven. */
function slipsIn(typed: string): number {
  return typed.length >= TWO_SLIPS_FROM ? 2 : 1;
}

export function isAboutAsLong({ length }: string, typed: string): boolean {
  const longest = typed.length >= PARTIAL_FROM ? LONGEST_WORD : typed.length + slipsIn(typed);
  return length >= typed.length - slipsIn(typed) && length <= longest;
}

function shortlistOf(typed: string, candidates: readonly string[]): string[] {
  const unlikeness = (word: string): number =>
    (word.includes(typed) ? 1 : distance(typed, word.slice(0, typed.length))) + distance(typed, word) / LONGEST_WORD;
  return [...new Set(candidates)]
    .filter((word) => !word.startsWith(typed))
    .map((word) => ({ word, unlikeness: unlikeness(word) }))
    .sort((a, b) => a.unlikeness - b.unlikeness)
    .slice(0, SHORTLIST)
    .map(({ word }) => word);
}

function swapsOf(word: string): string[] {
  return Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  );
}
