import type { Voice } from '../entry.ts';
import { type Line, lineAround, type Text } from '../index/lines.ts';
import { startsWord } from '../words.ts';
import { findRun, joined, type Span } from './find-run.ts';
import type { Spellings } from './highlighter.ts';

/** In characters: about a line. A word that is this far from the rarest counts for half as much as one beside it. */
const NEAR = 80;
/** Of one word, in one session. A word that is more common singles out nothing. */
const MOST_OCCURRENCES = 20_000;
/** A long output can give a second place, if that is as good and would not be shown with the first. */
const APART = 800;
/** Each outweighs all that follow it. */
const WORTH = { held: 64, verbatim: 16, near: 4, whole: 0.5 };
const WORTH_OF_VOICE: Partial<Record<Voice, number>> = { user: 0.4, agent: 0.3, error: 0.2, output: 0.1 };

/** A word or a phrase of a query. */
export interface Sought {
  /** As it was typed, and then what may have been meant. */
  spellings: Spellings;
  exact: boolean;
}

/** A place in a passage where a query matches. Its offsets are in the whole text. */
export interface Finding {
  line: Line;
  /** The rarest term, where the others stand closest to it. */
  anchor: Span;
  /** Every match in the passage, in order and apart. */
  spans(): Span[];
  score: number;
  /** The passage holds every term. */
  isWhole: boolean;
  /** And each as it was typed. */
  isSure: boolean;
}

/** Where one term stands, in the text or in one of its passages. */
interface Occurrences {
  spans: Span[];
  isGuess: boolean;
  /** Its part of the query. The rarer it is, the more. */
  share: number;
}

/** The best first; of two alike, the later. */
export function findPassages(text: Text, sought: readonly Sought[]): Finding[] {
  const found = sought.map((each) => occurrencesOf(each, text));
  const rarityOf = ({ spans }: Pick<Occurrences, 'spans'>): number => 1 / Math.log2(2 + spans.length);
  const total = found.reduce((sum, each) => sum + rarityOf(each), 0);
  const terms = found.map((each) => ({ ...each, share: rarityOf(each) / total }));
  const findings: Finding[] = [];
  const seen = new Set<number>();
  for (const { spans } of terms.toSorted((a, b) => b.share - a.share)) {
    let line: Line | undefined;
    for (const [start] of spans) {
      if (line && start < line.to) continue;
      line = lineAround(text.lines, start);
      if (!seen.has(line.from)) findings.push(...findingsIn(line, terms, text.lines));
      seen.add(line.from);
    }
    // Any passage that is left lacks this term.
    if (findings.some(({ isWhole }) => isWhole)) break;
  }
  return findings.sort((a, b) => b.score - a.score || b.line.from - a.line.from);
}

export function holds(text: Text, words: string[], exact: boolean): boolean {
  return occurrencesOf({ spellings: [words], exact }, text, exact ? MOST_OCCURRENCES : 1).spans.length > 0;
}

function occurrencesOf({ spellings, exact }: Sought, text: Text, most = MOST_OCCURRENCES): Omit<Occurrences, 'share'> {
  for (const [rank, words] of spellings.entries()) {
    const spans = findRun(words, text.lines, text.folded, most).filter(
      ([, end]) => !exact || startsWord(text.lines, end),
    );
    if (spans.length > 0) return { spans, isGuess: rank > 0 };
  }
  return { spans: [], isGuess: false };
}

function findingsIn(line: Line, terms: readonly Occurrences[], lines: string): Finding[] {
  const held = terms
    .map((term) => ({
      ...term,
      spans: term.spans.slice(firstFrom(term.spans, line.from), firstFrom(term.spans, line.to)),
    }))
    .filter(({ spans }) => spans.length > 0);
  const rarest = held.reduce((one, other) => (other.share > one.share ? other : one));
  const isWhole = held.length === terms.length;
  const isSure = isWhole && !held.some(({ isGuess }) => isGuess);
  const spans = (): Span[] => joined(held.flatMap((term) => term.spans).sort((a, b) => a[0] - b[0]));
  const [best, ...others] = rarest.spans
    .map((anchor): Finding => {
      const nearest = held.map((term) => nearestTo(anchor, term.spans));
      let score = (line.voice && WORTH_OF_VOICE[line.voice]) ?? 0;
      for (const [index, { share }] of held.entries()) {
        const span = nearest[index] as Span;
        const closeness = NEAR / (NEAR + gapBetween(span, anchor));
        score += share * (WORTH.held + WORTH.near * closeness + (startsWord(lines, span[1]) ? WORTH.whole : 0));
      }
      if (isWhole && isVerbatim(anchor, held, held.indexOf(rarest), lines)) score += WORTH.verbatim;
      return { line, anchor, spans, score, isWhole, isSure };
    })
    .sort((a, b) => b.score - a.score) as [Finding, ...Finding[]];
  const second = others.find(({ score, anchor }) => score === best.score && gapBetween(anchor, best.anchor) > APART);
  return second ? [best, second] : [best];
}

/** Whether the terms stand round the anchor in the order typed, with no other word between them. */
function isVerbatim(anchor: Span, terms: readonly Occurrences[], anchored: number, lines: string): boolean {
  const adjoins = (one: Span | undefined, next: Span | undefined): boolean =>
    !!one && !!next && next[0] - one[1] < NEAR && !/[\p{L}\p{N}]/u.test(lines.slice(one[1], next[0]));
  let [first, last] = [anchor, anchor];
  for (const { spans } of terms.slice(anchored + 1)) {
    const next = spans[firstFrom(spans, last[1])];
    if (!adjoins(last, next)) return false;
    last = next as Span;
  }
  for (const { spans } of terms.slice(0, anchored).reverse()) {
    const before = spans[firstFrom(spans, first[0]) - 1];
    if (!adjoins(before, first)) return false;
    first = before as Span;
  }
  return true;
}

function nearestTo(anchor: Span, spans: readonly Span[]): Span {
  const next = firstFrom(spans, anchor[0]);
  const neighbours = spans.slice(Math.max(0, next - 1), next + 1);
  return neighbours.reduce((one, other) => (gapBetween(other, anchor) < gapBetween(one, anchor) ? other : one));
}

function gapBetween(one: Span, other: Span): number {
  return Math.max(0, one[0] - other[1], other[0] - one[1]);
}

/** The place of the first span that starts there or later. */
function firstFrom(spans: readonly Span[], at: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((spans[middle] as Span)[0] < at) low = middle + 1;
    else high = middle;
  }
  return low;
}
