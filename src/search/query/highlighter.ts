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

/** A line of the text, and the best place in it for a snippet. */
interface Place {
  voice: Voice;
  from: number;
  to: number;
  at: number;
  worth: number;
}

interface Wanted {
  count: number;
  length: number;
  title: string;
  /** All of them, if absent. */
  terms?: readonly number[];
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

  /** The terms that this text lacks, by their places in the query. */
  missingFrom(text: string): number[] {
    const found = this.#occurrences(text, fold(text));
    return [...this.#patterns.keys()].filter((term) => !found.some((occurrence) => occurrence.term === term));
  }

  /** From the lines where most of these terms stand close together. A line that only repeats the title comes last. */
  snippets({ lines, folded }: Text, { count, length, title, terms }: Wanted): Snippet[] {
    const occurrences = this.#occurrences(lines, folded, terms);
    const places: Place[] = [];
    for (const [index, { start }] of occurrences.entries()) {
      let place = places.at(-1);
      if (!place || start > place.to) {
        place = lineAround(lines, start);
        places.push(place);
      }
      // Before `from` is the name of the voice.
      if (start < place.from) continue;
      const repeatsTitle = place.to - place.from === title.length && lines.startsWith(title, place.from);
      const worth = repeatsTitle ? 0 : termsUpTo(Math.min(place.to, start + length / 2), occurrences, index);
      if (worth > place.worth) Object.assign(place, { at: start, worth });
    }
    return places
      .filter(({ worth }) => worth >= 0)
      .sort((a, b) => b.worth - a.worth)
      .slice(0, count)
      .map(({ voice, from, to, at }) => ({ voice, ...this.mark(around(lines.slice(from, to), at - from, length)) }));
  }

  #occurrences(text: string, folded: string, terms?: readonly number[]): Occurrence[] {
    const occurrences: Occurrence[] = [];
    for (const [term, pattern] of this.#patterns.entries()) {
      if (terms && !terms.includes(term)) continue;
      const limit = occurrences.length + MOST_OCCURRENCES;
      pattern.lastIndex = 0;
      for (let found = pattern.exec(folded); found && occurrences.length < limit; found = pattern.exec(folded)) {
        if (startsWord(text, found.index)) occurrences.push({ term, start: found.index, end: pattern.lastIndex });
      }
    }
    return occurrences.sort((a, b) => a.start - b.start);
  }
}

function lineAround(lines: string, at: number): Place {
  const start = lines.lastIndexOf('\n', at) + 1;
  const tab = lines.indexOf('\t', start);
  const end = lines.indexOf('\n', at);
  return { voice: lines.slice(start, tab) as Voice, from: tab + 1, to: end < 0 ? lines.length : end, at, worth: -1 };
}

/** How many different terms there are from the occurrence at `first` to a place in the text. */
function termsUpTo(end: number, occurrences: readonly Occurrence[], first: number): number {
  const terms = new Set<number | undefined>();
  for (let index = first; (occurrences[index]?.start ?? end) < end; index++) terms.add(occurrences[index]?.term);
  return terms.size;
}

function around(line: string, at: number, length: number): string {
  const earliest = at - Math.floor(length * LEAD_IN);
  const gap = line.indexOf(' ', earliest);
  const start = earliest <= 0 ? 0 : gap >= 0 && gap < at ? gap + 1 : characterBoundary(line, earliest);
  return (start > 0 ? ELLIPSIS : '') + shorten(line.slice(start), length);
}
