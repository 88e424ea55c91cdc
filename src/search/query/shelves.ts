import { BITS, letterAt, lettersOf } from './letters.ts';

/** Among this many letters at the start of a word, one slip is forgiven. */
const OPENING = 4;

/** Words, filed by their openings. A hundred thousand have only a few thousand between them. */
export class Shelves {
  readonly #byOpening = new Map<number, string[]>();
  /** Each shelf's words, and the set of the letters that they open with. */
  readonly #shelves: string[][] = [];
  readonly #letters: number[] = [];

  add(word: string): void {
    let opening = 0;
    for (let at = 0; at < OPENING; at++) opening = opening * BITS + letterAt(word, at);
    let shelf = this.#byOpening.get(opening);
    if (!shelf) {
      shelf = [];
      this.#byOpening.set(opening, shelf);
      this.#shelves.push(shelf);
      this.#letters.push(lettersOf(word, OPENING));
    }
    shelf.push(word);
  }

  /** Those of the wanted words whose opening is at most one slip from this one's. */
  openingLike(typed: string, isWanted: (word: string) => boolean): string[] {
    const found: string[] = [];
    for (const place of withinOneLetter(this.#letters, lettersOf(typed, OPENING))) {
      const shelf = this.#shelves[place] as string[];
      if (opensAlike(shelf[0] as string, typed)) for (const word of shelf) if (isWanted(word)) found.push(word);
    }
    return found;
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
