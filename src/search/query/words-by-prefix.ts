import type { Database } from '../index/database.ts';
import { OPENING, type Scope } from '../index/tiers.ts';
import { letterAt, lettersOf } from './letters.ts';

/** All that can follow an opening sorts before the last code point. Nothing follows one that is a whole short word. */
const WORDS_WITH_OPENINGS = `SELECT json_group_array(word) FROM json_each(?) CROSS JOIN spellings
  WHERE scope = ? AND word BETWEEN value AND value || iif(length(value) < ${OPENING}, '', char(0x10ffff))`;

/** The words of one scope, by their openings. A hundred thousand have only a few thousand between them. */
export class WordsByPrefix {
  readonly #database: Database;
  readonly #scope: Scope;
  readonly #openings: string[];
  /** The set of the letters in each. */
  readonly #letters: number[];
  /** The rest of a word is typed after its opening. */
  #last?: { opening: string; words: string[] };

  constructor(database: Database, scope: Scope) {
    this.#database = database;
    this.#scope = scope;
    this.#openings = database.json('SELECT json_group_array(opening) FROM openings WHERE scope = ?', scope);
    this.#letters = this.#openings.map((opening) => lettersOf(opening, OPENING));
  }

  /** The words whose opening is at most one slip from this one's. */
  openingLike(typed: string): readonly string[] {
    const opening = typed.slice(0, OPENING);
    if (this.#last?.opening !== opening) {
      const alike = withinOneLetter(this.#letters, lettersOf(opening, OPENING))
        .map((place) => this.#openings[place] as string)
        .filter((other) => opensAlike(other, opening));
      this.#last = { opening, words: this.#database.json(WORDS_WITH_OPENINGS, JSON.stringify(alike), this.#scope) };
    }
    return this.#last.words;
  }
}

/** The places of the sets that have at most one letter more than `wanted`, and lack at most one. */
function withinOneLetter(sets: readonly number[], wanted: number): number[] {
  const places: number[] = [];
  for (let place = 0; place < sets.length; place++) {
    const extra = (sets[place] as number) & ~wanted;
    const missing = wanted & ~(sets[place] as number);
    if (((extra & (extra - 1)) | (missing & (missing - 1))) === 0) places.push(place);
  }
  return places;
}

/** Whether the two openings are the same once a letter has been dropped from each, as they are after any one slip. */
function opensAlike(one: string, other: string): boolean {
  let at = 0;
  while (at < OPENING && letterAt(one, at) === letterAt(other, at)) at++;
  return fitsWithout(at, one, other) || fitsWithout(at, other, one);
}

/** Whether the letters of a word's opening that follow the one `dropped` all come in another's, from there on. */
function fitsWithout(dropped: number, word: string, other: string): boolean {
  let next = dropped + 1;
  for (let at = dropped; at < OPENING; at++) if (letterAt(other, at) === letterAt(word, next)) next++;
  return next >= OPENING;
}
