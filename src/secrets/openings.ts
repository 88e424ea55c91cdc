import type { Span } from './rule.ts';

export const OPENING_LENGTH = 4;
const OPENING_BITS = 12;

/** A few bits of a value's first characters: enough to pass over nearly every place, too few to tell the characters. */
export function openingOf(text: string, index = 0): number {
  let hash = 0;
  for (let offset = 0; offset < OPENING_LENGTH; offset++)
    hash = Math.imul(hash ^ text.charCodeAt(index + offset), 0x9e3779b1);
  return hash >>> (32 - OPENING_BITS);
}

/** Finds any number of values in one pass, without needing to know them. */
export class Openings {
  #lengths?: (Set<number> | undefined)[];

  add(opening: number, length: number): void {
    this.#lengths ??= new Array(2 ** OPENING_BITS);
    this.#lengths[opening] = (this.#lengths[opening] ?? new Set<number>()).add(length);
  }

  /** `isValue` is asked about each stretch that opens like a value and is as long. */
  find(text: string, isValue: (candidate: string, start: number) => boolean): Span[] {
    const found: Span[] = [];
    if (!this.#lengths) return found;
    for (let start = 0; start + OPENING_LENGTH <= text.length; start++) {
      const lengths = this.#lengths[openingOf(text, start)];
      if (!lengths) continue;
      for (const length of lengths) {
        if (isValue(text.slice(start, start + length), start)) found.push({ start, end: start + length });
      }
    }
    return found;
  }
}
