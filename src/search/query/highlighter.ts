import { oneLine } from '../../text/plain-text.ts';
import { characterBoundary, ELLIPSIS, shorten } from '../../text/shorten.ts';
import type { Voice } from '../entry.ts';
import { type Line, lineAround, type Text } from '../index/lines.ts';
import { fold } from '../words.ts';
import { findRun, joined, type Span } from './find-run.ts';

export interface Marked {
  text: string;
  /** In order, and apart. */
  spans: Span[];
}

export interface Snippet extends Marked {
  voice?: Voice;
}

/** Runs of words, the likeliest first. In any one text, only the first that it holds is marked. */
export type Spellings = string[][];

interface Occurrence {
  term: number;
  start: number;
  end: number;
}

/** A line of the text, and the best place in it for a snippet. */
interface Place extends Line {
  at: number;
  worth: number;
}

interface Wanted {
  count: number;
  length: number;
  title: string;
  /** Those that the title lacks. If absent, all. */
  terms?: readonly number[];
}

/** The best line nearly always holds one of a term's first occurrences, and a common word has thousands. */
const MOST_OCCURRENCES = 24;
/** The share of a snippet that may come before its first match. */
const LEAD_IN = 0.15;
/** How many times longer a text may be before its white space is closed up. */
const WITH_SPACES = 8;

/** Shows where a query matched. */
export class Highlighter {
  readonly #terms: readonly Spellings[][];

  /** For each term, the things to mark of it. Most have one. */
  constructor(terms: readonly Spellings[][]) {
    this.#terms = terms;
  }

  mark(text: string): Marked {
    return { text, spans: joined(this.#occurrences(text, fold(text)).map(({ start, end }) => [start, end])) };
  }

  /** The terms that this text lacks, by their places in the query. */
  missingFrom(text: string): number[] {
    const found = this.#occurrences(text, fold(text));
    return [...this.#terms.keys()].filter((term) => !found.some((occurrence) => occurrence.term === term));
  }

  /** From the lines where most of these terms stand close together. A line that only repeats the title comes last. */
  snippets({ lines, folded }: Text, { count, length, title, terms }: Wanted): Snippet[] {
    const occurrences = this.#occurrences(lines, folded, terms);
    const places: Place[] = [];
    for (const [index, { start }] of occurrences.entries()) {
      let place = places.at(-1);
      if (!place || start > place.to) {
        place = { ...lineAround(lines, start), at: start, worth: -1 };
        places.push(place);
      }
      const repeatsTitle =
        place.to - place.from < 2 * title.length && oneLine(lines.slice(place.from, place.to)) === title;
      const worth = repeatsTitle ? 0 : termsUpTo(Math.min(place.to, start + length / 2), occurrences, index);
      if (worth > place.worth) Object.assign(place, { at: start, worth });
    }
    return places
      .sort((a, b) => b.worth - a.worth)
      .slice(0, count)
      .map(({ voice, from, to, at }) => ({ voice, ...this.mark(around(lines.slice(from, to), at - from, length)) }));
  }

  #occurrences(text: string, folded: string, terms?: readonly number[]): Occurrence[] {
    const occurrences: Occurrence[] = [];
    for (const term of terms ?? this.#terms.keys()) {
      for (const spellings of this.#terms[term] ?? []) {
        for (const words of spellings) {
          const found = findRun(words, text, folded, MOST_OCCURRENCES);
          for (const [start, end] of found) occurrences.push({ term, start, end });
          if (found.length > 0) break;
        }
      }
    }
    return occurrences.sort((a, b) => a.start - b.start);
  }
}

/** How many different terms there are from the occurrence at `first` to a place in the text. */
function termsUpTo(end: number, occurrences: readonly Occurrence[], first: number): number {
  const terms = new Set<number | undefined>();
  for (let index = first; (occurrences[index]?.start ?? end) < end; index++) terms.add(occurrences[index]?.term);
  return terms.size;
}

function around(line: string, at: number, length: number): string {
  const earliest = at - Math.floor(length * LEAD_IN);
  const gap = earliest + line.slice(Math.max(0, earliest), at).search(/\s/);
  const start = earliest <= 0 ? 0 : gap >= earliest ? gap + 1 : characterBoundary(line, earliest);
  return (start > 0 ? ELLIPSIS : '') + shorten(oneLine(line.slice(start, start + WITH_SPACES * length)), length);
}
