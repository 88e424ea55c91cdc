import { startsWord } from '../words.ts';

export type Span = [start: number, end: number];

/** Unicode's own classes would be more exact, but take milliseconds to compile, at every key. */
const BETWEEN_WORDS = String.raw`[^a-z\d\n\u00c0-\u1fff\u3040-\ud7ff]*?`;

/** The first places where these words stand together, the last perhaps as the start of a longer one. */
export function findRun(words: readonly string[], text: string, folded: string, most: number): Span[] {
  const spans: Span[] = [];
  // A word holds letters and digits alone, so nothing in it is syntax.
  for (const { 0: run, index } of folded.matchAll(new RegExp(words.join(BETWEEN_WORDS), 'g'))) {
    if (startsWord(text, index) && spans.push([index, index + run.length]) === most) break;
  }
  return spans;
}
