import { oneLine } from '../../text/plain-text.ts';
import { characterBoundary, ELLIPSIS, shorten } from '../../text/shorten.ts';
import { type Line, lineAround, partOf } from '../index/lines.ts';
import type { Excerpt } from '../reading/turns.ts';
import type { Finding } from './passage-finder.ts';

/** In characters: some lines before the match, and more after it. */
const SHOWN = { before: 280, after: 420 };
const LONGEST_ABOUT = 120;

/** `isSure` if it holds every term, as it was typed. */
export type Found<Shown = Excerpt> = Shown & Pick<Finding, 'score' | 'isSure'>;

/** A finding as it is shown. */
export function excerptOf(lines: string, finding: Finding): Found<Omit<Excerpt, 'sessionId' | 'turn'>> {
  const { line, anchor, score, isSure } = finding;
  const fits = line.to - line.from <= SHOWN.before + SHOWN.after;
  const [from, to] = fits
    ? [line.from, line.to]
    : [startBefore(anchor[0], line, lines), endAfter(anchor[1], line, lines)];
  const lead = from > line.from ? ELLIPSIS : '';
  return {
    ...{ role: line.voice ?? 'note', about: callBefore(line, lines), score, isSure },
    text: lead + partOf(lines, from, to).trimEnd() + (to < line.to ? ELLIPSIS : ''),
    spans: finding
      .spans()
      .filter(([start, end]) => start >= from && end <= to)
      .map(([start, end]) => [start - from + lead.length, end - from + lead.length]),
  };
}

/** Passages that hold a part of the query, or a guess at it, are shown only for want of better. */
export function surestOf<Each extends { isSure: boolean }>(found: readonly Each[]): Each[] {
  return found.some(({ isSure }) => isSure) ? found.filter(({ isSure }) => isSure) : [...found];
}

/** An output follows the command or the call that gave it. */
function callBefore({ voice, from }: Line, lines: string): string | undefined {
  if (voice !== 'output' && voice !== 'error') return undefined;
  const call = lineAround(lines, from - '\n!.'.length);
  return call.voice === 'command' ? shorten(oneLine(partOf(lines, call.from, call.to)), LONGEST_ABOUT) : undefined;
}

/** At the start of a line if there is one in reach, or else of a word. */
function startBefore(at: number, line: Line, lines: string): number {
  const earliest = at - SHOWN.before;
  if (earliest <= line.from) return line.from;
  const lead = partOf(lines, earliest, at);
  const gap = lead.indexOf(lead.includes('\n') ? '\n' : ' ');
  return earliest + (gap < 0 ? characterBoundary(lead, 2) : gap + 1);
}

function endAfter(at: number, line: Line, lines: string): number {
  if (at + SHOWN.after >= line.to) return line.to;
  const tail = partOf(lines, at, at + SHOWN.after);
  const gap = tail.lastIndexOf(tail.includes('\n', SHOWN.after / 2) ? '\n' : ' ');
  return at + (gap < 0 ? characterBoundary(tail, tail.length - 2) : gap);
}
