import { distance } from 'fastest-levenshtein';
import { says } from './cues.ts';

/** Edit distance is quadratic, so long texts are compared by this much of each end. */
const COMPARED_END = 300;
const NUMBER = /\d+|[〇零一二两兩三四五六七八九十百千万萬]+/g;
const NAME = /\b\w+(?:[./_]\w+)+/g;

export function normalised(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}'’]+/gu, ' ')
    .trim();
}

/** A text made ready to be compared with many others. */
export interface Likeness {
  letters: string;
  /** What must agree exactly: "merge 36" is not "merge 37", nor "a.ts" "b.ts", however few keystrokes apart they are. */
  distinctions: string;
  length: number;
}

export function likenessOf(text: string): Likeness {
  const ends = text.length > 2 * COMPARED_END ? `${text.slice(0, COMPARED_END)} ${text.slice(-COMPARED_END)}` : text;
  const letters = normalised(ends) || ends;
  const distinctions = `${letters.match(NUMBER)} ${ends.match(NAME)}`;
  return { letters, distinctions, length: ends === text ? letters.length : text.length };
}

/** From 0, nothing in common, to 1, the same. */
export function similarity(a: Likeness, b: Likeness): number {
  return 1 - distance(a.letters, b.letters) / Math.max(a.letters.length, b.letters.length, 1);
}

export function nearlySame(a: Likeness, b: Likeness, threshold: number): boolean {
  if (Math.min(a.length, b.length) < Math.max(a.length, b.length) * threshold) return false;
  if (a.distinctions !== b.distinctions || similarity(a, b) < threshold) return false;
  return says(a.letters, 'forbids') === says(b.letters, 'forbids');
}
