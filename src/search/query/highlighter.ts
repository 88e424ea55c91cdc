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

/** Runs of words, the likeliest first. In any one text, only the first that it holds is marked. */
export type Spellings = string[][];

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
/** Unicode's own classes would be more exact, but take milliseconds to compile. */
const BETWEEN_WORDS = /[^a-z\d\n\u00c0-\u1fff\u3040-\ud7ff]*/y;
/** The share of a snippet that may come before its first match. */
const LEAD_IN = 0.15;

/** Shows where a query matched. */
export class Highlighter {
  readonly #terms: readonly Spellings[][];

  /** For each term, the things to mark of it. Most have one. */
  constructor(terms: readonly Spellings[][]) {
    this.#terms = terms;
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
    return [...this.#terms.keys()].filter((term) => !found.some((occurrence) => occurrence.term === term));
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
    for (const term of terms ?? this.#terms.keys()) {
      for (const spellings of this.#terms[term] ?? []) {
        for (const words of spellings) {
          const found = findRun(words, text, folded);
          for (const [start, end] of found) occurrences.push({ term, start, end });
          if (found.length > 0) break;
        }
      }
    }
    return occurrences.sort((a, b) => a.start - b.start);
  }
}

/** With no pattern of its own: compiling one for each key would take longer than the search. */
function findRun([first = '', ...rest]: readonly string[], text: string, folded: string): Span[] {
  const spans: Span[] = [];
  let start = folded.indexOf(first);
  while (start >= 0 && spans.length < MOST_OCCURRENCES) {
    const end = startsWord(text, start) ? endOfRun(rest, folded, start + first.length) : undefined;
    if (end !== undefined) spans.push([start, end]);
    start = folded.indexOf(first, end ?? start + 1);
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
