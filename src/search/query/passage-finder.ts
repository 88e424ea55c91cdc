import { oneLine } from '../../text/plain-text.ts';
import { characterBoundary, ELLIPSIS, shorten } from '../../text/shorten.ts';
import type { Voice } from '../entry.ts';
import { type Line, lineAround, lineNumberAt, partOf, type Text } from '../index/lines.ts';
import type { Excerpt } from '../reading/turns.ts';
import { startsWord } from '../words.ts';
import { findRun, joined, type Span } from './find-run.ts';
import type { Spellings } from './highlighter.ts';

/** In characters. Words further apart than this are no longer about one thing. */
const NEAR = 240;
/** What is shown before the first word, and in all. */
const SHOWN = { before: 240, most: 720 };
const LONGEST_ABOUT = 120;
/** Of one word, in one session. A word that is more common singles out nothing. */
const MOST_OCCURRENCES = 20_000;
/** Of one long output. */
const MOST_PER_PASSAGE = 2;
/** Each outweighs all that follow it. */
const WORTH = { held: 64, verbatim: 16, near: 4, whole: 0.5 };
const WORTH_OF_VOICE: Partial<Record<Voice, number>> = { user: 0.4, agent: 0.3, error: 0.2, output: 0.1 };

/** A word or a phrase of a query. */
export interface Sought {
  /** As it was typed, and then what may have been meant. */
  spellings: Spellings;
  exact: boolean;
}

/** The best place in a passage, or one of them. */
export interface Finding {
  line: Line;
  /** In order and apart, as places in the whole text. */
  spans: Span[];
  score: number;
  /** The passage holds every term, as it was typed. */
  isSure: boolean;
}

interface Occurrence {
  term: number;
  start: number;
  end: number;
  isGuess: boolean;
}

/** The best first; of two alike, the later. */
export function findPassages(text: Text, sought: readonly Sought[]): Finding[] {
  const byTerm = sought.map((each, term) => occurrencesOf(each, term, text));
  const rarities = byTerm.map(({ length }) => 1 / Math.log2(2 + length));
  const total = rarities.reduce((sum, rarity) => sum + rarity, 0);
  const shareOf = (occurrences: readonly Occurrence[]): number =>
    rarities.reduce((sum, rarity, term) => sum + (occurrences.some((each) => each.term === term) ? rarity : 0), 0) /
    total;

  const findings: Finding[] = [];
  for (const { line, occurrences } of byLine(text.lines, byTerm)) {
    const held = shareOf(occurrences);
    const isSure = held === 1 && !occurrences.some(({ isGuess }) => isGuess);
    const base = WORTH.held * held + ((line.voice && WORTH_OF_VOICE[line.voice]) ?? 0);
    const places = clustersOf(occurrences).map((cluster): Finding => {
      const verbatim = isVerbatim(cluster, sought.length, text.lines) ? WORTH.verbatim : 0;
      const whole = shareOf(cluster.filter(({ end }) => startsWord(text.lines, end)));
      const score = base + verbatim + WORTH.near * shareOf(cluster) + WORTH.whole * whole;
      return { line, spans: spansOf(cluster), score, isSure };
    });
    const [best, ...others] = places.sort((a, b) => b.score - a.score);
    if (best) findings.push(best, ...others.filter(({ score }) => score >= best.score).slice(0, MOST_PER_PASSAGE - 1));
  }
  return findings.sort((a, b) => b.score - a.score || b.line.from - a.line.from);
}

export function holds(text: Text, words: readonly string[], exact: boolean): boolean {
  return occurrencesOf({ spellings: [[...words]], exact }, 0, text, exact ? MOST_OCCURRENCES : 1).length > 0;
}

function occurrencesOf({ spellings, exact }: Sought, term: number, text: Text, most = MOST_OCCURRENCES): Occurrence[] {
  for (const [rank, words] of spellings.entries()) {
    const found = findRun(words, text.lines, text.folded, most).filter(
      ([, end]) => !exact || startsWord(text.lines, end),
    );
    if (found.length > 0) return found.map(([start, end]) => ({ term, start, end, isGuess: rank > 0 }));
  }
  return [];
}

function byLine(lines: string, byTerm: readonly Occurrence[][]): { line: Line; occurrences: Occurrence[] }[] {
  const groups: ReturnType<typeof byLine> = [];
  for (const occurrence of byTerm.flat().sort((a, b) => a.start - b.start)) {
    const last = groups.at(-1);
    if (last && occurrence.start < last.line.to) last.occurrences.push(occurrence);
    else groups.push({ line: lineAround(lines, occurrence.start), occurrences: [occurrence] });
  }
  return groups;
}

/** Each stretch that can be shown at once. They overlap, so that words which stand together are together in one. */
function clustersOf(occurrences: readonly Occurrence[]): Occurrence[][] {
  const clusters: Occurrence[][] = [];
  for (const occurrence of occurrences) {
    const [previous, last] = [clusters.at(-2), clusters.at(-1)];
    const distanceFrom = (cluster?: Occurrence[]): number => occurrence.start - (cluster?.[0]?.start ?? -Infinity);
    if (distanceFrom(previous) < 2 * NEAR) previous?.push(occurrence);
    if (distanceFrom(last) < 2 * NEAR) last?.push(occurrence);
    if (distanceFrom(last) >= NEAR) clusters.push([occurrence]);
  }
  return clusters;
}

/** Whether the terms stand there in the order typed, with no other word between them. */
function isVerbatim(cluster: readonly Occurrence[], terms: number, lines: string): boolean {
  const follows = (one: Occurrence, next: Occurrence): boolean =>
    next.term === one.term + 1 && next.start >= one.end && !/[\p{L}\p{N}]/u.test(lines.slice(one.end, next.start));
  let ends = cluster.filter(({ term }) => term === 0);
  for (let term = 1; term < terms; term++) ends = cluster.filter((next) => ends.some((one) => follows(one, next)));
  return ends.length > 0;
}

function spansOf(cluster: readonly Occurrence[]): Span[] {
  return joined(cluster.map(({ start, end }) => [start, end]));
}

/** A finding as it is shown, and the number of its passage. */
export function excerptOf(
  { lines }: Text,
  { line, spans }: Finding,
): Omit<Excerpt, 'sessionId' | 'turn'> & { passage: number } {
  const [first = line.from, firstEnd = line.from] = spans[0] ?? [];
  const from = line.to - line.from <= SHOWN.most ? line.from : startNear(lines, first, line);
  const to = endNear(lines, Math.max(from + SHOWN.most, firstEnd), Math.max(firstEnd, from + SHOWN.most - NEAR), line);
  const lead = from > line.from ? ELLIPSIS : '';
  const before = line.voice === 'output' || line.voice === 'error' ? lineAround(lines, line.from - 3) : undefined;
  return {
    passage: lineNumberAt(lines, line.from),
    role: line.voice ?? 'note',
    about:
      before?.voice === 'command' ? shorten(oneLine(partOf(lines, before.from, before.to)), LONGEST_ABOUT) : undefined,
    text: lead + partOf(lines, from, to).trimEnd() + (to < line.to ? ELLIPSIS : ''),
    spans: spans
      .filter(([, end]) => end <= to)
      .map(([start, end]) => [start - from + lead.length, end - from + lead.length]),
  };
}

/** At the start of a line if there is one near, or else of a word. */
function startNear(lines: string, at: number, line: Line): number {
  const earliest = at - SHOWN.before;
  if (earliest <= line.from) return line.from;
  const lead = partOf(lines, earliest, at);
  const gap = lead.includes('\n') ? lead.indexOf('\n') : lead.indexOf(' ');
  return earliest + (gap < 0 ? characterBoundary(lead, 2) : gap + 1);
}

function endNear(lines: string, latest: number, earliest: number, line: Line): number {
  if (latest >= line.to) return line.to;
  const tail = partOf(lines, earliest, latest + 1);
  const gap = tail.includes('\n') ? tail.lastIndexOf('\n') : tail.lastIndexOf(' ');
  return earliest + (gap < 0 ? characterBoundary(tail, tail.length - 1) : gap);
}
