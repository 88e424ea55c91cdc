import { startsWord } from '../words.ts';

export type Span = [start: number, end: number];

/** Unicode's own classes would be more exact, but take milliseconds to compile. */
const BETWEEN_WORDS = /[^a-z\d\n\u00c0-\u1fff\u3040-\ud7ff]*/y;

/**
 * The first places where these words stand together, the last perhaps as the start of a longer one.
 * To compile a pattern for each key would take longer than the search.
 */
export function findRun([first = '', ...rest]: readonly string[], text: string, folded: string, most: number): Span[] {
  const spans: Span[] = [];
  // Hundreds of lines have "src", and few what follows it.
  const rarest = rest.reduce((longest, word) => (word.length >= longest.length ? word : longest), first);
  for (let from = 0, rarestAt = -1; spans.length < most; ) {
    if (rarestAt < from) {
      rarestAt = folded.indexOf(rarest, from);
      if (rarestAt < 0) break;
      from = rest.length === 0 ? rarestAt : Math.max(from, folded.lastIndexOf('\n', rarestAt));
    }
    const start = folded.indexOf(first, from);
    if (start < 0) break;
    const end = startsWord(text, start) ? endOfRun(rest, folded, start + first.length) : undefined;
    if (end !== undefined) spans.push([start, end]);
    from = end ?? start + 1;
  }
  return spans;
}

/** Nothing, unless these words are the next. */
function endOfRun(words: readonly string[], folded: string, from: number): number | undefined {
  let end = from;
  for (const word of words) {
    BETWEEN_WORDS.lastIndex = end;
    BETWEEN_WORDS.test(folded);
    // A word in a script that the pattern does not know as letters lies within what it has passed over.
    const gap = folded.slice(end, BETWEEN_WORDS.lastIndex + word.length).indexOf(word);
    if (gap < 0) return undefined;
    end += gap + word.length;
  }
  return end;
}
