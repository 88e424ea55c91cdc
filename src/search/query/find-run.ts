import { startsWord } from '../words.ts';

export type Span = [start: number, end: number];

/** Unicode's own classes would be more exact, but take milliseconds to compile, at every key. */
const BETWEEN_WORDS = String.raw`[^a-z\d\n\u00c0-\u1fff\u3040-\ud7ff]*?`;

/** The first places where these words stand together, the last perhaps as the start of a longer one. */
export function findRun(words: readonly string[], text: string, folded: string, most: number): Span[] {
  const spans: Span[] = [];
  // A word holds letters and digits alone, so nothing in it is syntax.
  // eslint-disable-next-line local/no-rescanned-opening -- what lies between words cannot begin one
  for (const { 0: run, index } of folded.matchAll(new RegExp(words.join(BETWEEN_WORDS), 'g'))) {
    if (startsWord(text, index) && spans.push([index, index + run.length]) === most) break;
  }
  return spans;
}

/** Spans in order of their starts, with those that touch made one. */
export function joined(spans: readonly Span[]): Span[] {
  const apart: Span[] = [];
  for (const [start, end] of spans) {
    const last = apart.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else apart.push([start, end]);
  }
  return apart;
}
