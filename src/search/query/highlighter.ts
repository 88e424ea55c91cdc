import { characterBoundary, ELLIPSIS, shorten } from '../../text/shorten.ts';
import type { Voice } from '../entry.ts';
import { fold, startsWord } from '../words.ts';

export type Span = [start: number, end: number];

export interface Marked {
  text: string;
  /** In order, and apart. */
  spans: Span[];
}

export interface Snippet extends Marked {
  voice?: Voice;
}

/** A document's passages, a line each, as `voice⇥text`. */
export interface Text {
  lines: string;
  folded: string;
}

interface Occurrence {
  term: number;
  start: number;
  end: number;
}

/** The best line nearly always holds one of a term's first occurrences, and a common word has thousands. */
const MOST_OCCURRENCES = 24;
/** Unicode's own classes would be more exact, but take milliseconds to compile at every key. */
const BETWEEN_WORDS = String.raw`[^a-z\d\n\u00c0-\u1fff\u3040-\ud7ff]*`;
/** The share of a snippet that may come before its first match. */
const LEAD_IN = 0.15;

/** Shows where a query matched. */
export class Highlighter {
  readonly #patterns: RegExp[];

  /** For each term, the runs of words that count as it. */
  constructor(needlesByTerm: readonly string[][][]) {
    const sourceOf = (words: string[]): string => words.join(BETWEEN_WORDS);
    this.#patterns = needlesByTerm.map((needles) => {
      const longestFirst = needles.map(sourceOf).sort((a, b) => b.length - a.length);
      return new RegExp(longestFirst.join('|'), 'g');
    });
  }

  mark(text: string): Marked {
    const spans: Span[] = [];
    for (const { start, end } of this.#occurrences(text, fold(text))) {
      const last = spans.at(-1);
      if (last && start <= last[1]) last[1] = Math.max(last[1], end);
      else spans.push([start, end]);
    }
    return { text, spans };
  }

  isAllIn(text: string): boolean {
    return new Set(this.#occurrences(text, fold(text)).map(({ term }) => term)).size === this.#patterns.length;
  }

  /** From the lines where most terms stand close together. A line that only repeats the title comes last. */
  snippets(
    { lines, folded }: Text,
    { count, length, title }: { count: number; length: number; title: string },
  ): Snippet[] {
    const occurrences = this.#occurrences(lines, folded);
    const places = new Map<number, { from: number; to: number; at: number; terms: number }>();
    for (const [index, { start }] of occurrences.entries()) {
      const from = lines.indexOf('\t', lines.lastIndexOf('\n', start) + 1) + 1;
      if (start < from) continue;
      const lineEnd = lines.indexOf('\n', start);
      const to = lineEnd < 0 ? lines.length : lineEnd;
      const inView = occurrences.slice(index, index + 8).filter(({ end }) => end <= Math.min(to, start + length / 2));
      const terms =
        to - from === title.length && lines.startsWith(title, from) ? 0 : new Set(inView.map(({ term }) => term)).size;
      if (terms > (places.get(from)?.terms ?? -1)) places.set(from, { from, to, at: start, terms });
    }
    const best = [...places.values()].sort((a, b) => b.terms - a.terms).slice(0, count);
    return best.map(({ from, to, at }) => ({
      voice: lines.slice(lines.lastIndexOf('\n', from - 1) + 1, from - 1) as Voice,
      ...this.mark(around(lines.slice(from, to), at - from, length)),
    }));
  }

  #occurrences(text: string, folded: string): Occurrence[] {
    const occurrences: Occurrence[] = [];
    for (const [term, pattern] of this.#patterns.entries()) {
      const limit = occurrences.length + MOST_OCCURRENCES;
      pattern.lastIndex = 0;
      for (let found = pattern.exec(folded); found && occurrences.length < limit; found = pattern.exec(folded)) {
        if (startsWord(text, found.index)) occurrences.push({ term, start: found.index, end: pattern.lastIndex });
      }
    }
    return occurrences.sort((a, b) => a.start - b.start);
  }
}

function around(line: string, at: number, length: number): string {
  const earliest = at - Math.floor(length * LEAD_IN);
  const gap = line.indexOf(' ', earliest);
  const start = earliest <= 0 ? 0 : gap >= 0 && gap < at ? gap + 1 : characterBoundary(line, earliest);
  return (start > 0 ? ELLIPSIS : '') + shorten(line.slice(start), length);
}
