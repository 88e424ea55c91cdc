import { graphemesOf } from './graphemes.ts';

export const ELLIPSIS = '…';

/** How far a cut may move back to fall between words. */
const WORD_REACH = 24;
/** Longer than any emoji sequence or stack of accents in real text. */
const CHARACTER_REACH = 32;
/** Latin letters, punctuation and arrows, none of which joins its neighbour. */
const STANDING_ALONE = /^[\t\n -~\u00a0-\u02ff\u2010-\u2027\u2190-\u21ff]*$/;

/** The last position at or before `index` that splits no character, as a reader sees characters. */
export function characterBoundary(text: string, index: number): number {
  if (index >= text.length) return text.length;
  if (index <= 0) return 0;
  if (text[index - 1] === '\n' || STANDING_ALONE.test(text.slice(index - 1, index + 1))) return index;
  return graphemesOf(text.slice(0, index + CHARACTER_REACH)).containing(index)?.index ?? index;
}

/** At most `limit` UTF-16 units, cut between words where one ends nearby, with an ellipsis if anything went. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const end = limit - ELLIPSIS.length;
  const gap = Math.max(text.lastIndexOf(' ', end), text.lastIndexOf('\n', end));
  const cut = characterBoundary(text, gap > 0 && gap >= end - WORD_REACH ? gap : end);
  return text.slice(0, cut).trimEnd() + ELLIPSIS;
}

/** Keeps both ends, for text whose last lines matter: a request after a pasted log, the verdict of a test run. */
export function shortenMiddle(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const tail = text.slice(-Math.floor(limit / 4));
  const gap = tail.search(/\s/);
  // With no gap, the tail could be the end of a secret that no rule would know without its start.
  if (gap < 0) return shorten(text, limit);
  return shorten(text, limit - tail.length + gap) + tail.slice(gap);
}
