// Ways to shorten a text. Each result, with its further lines indented, has at most `room` characters.
import { oneLine } from '../../text/plain-text.ts';
import { ELLIPSIS, shorten, shortenMiddle } from '../../text/shorten.ts';
import { errorsIn, isVerdict, namesCreation } from '../facts/verdict.ts';

export const GAP = `[${ELLIPSIS}]`;
/** A line break and the indent after it. */
const BREAK = 3;
/** Line breaks help a reader only in a text longer than this. */
const ONE_LINE = 200;
/** Less of a line than this says nothing. */
const LEAST_OF_A_LINE = 36;
const LEAST_OF_A_POINT = 70;
const POINT = /^\s{0,3}(?:[-*+•]|\d{1,2}[.)]|#{1,6}|Option \w[.:])\s/;
/** Those that stay when there is no room for all. */
const MAIN_POINT = /^(?:\d{1,2}[.)]|#{1,6}|Option \w[.:])\s/;

/** Stands where an entry of the log is cut, so that its reader knows which turn to look up. */
export function gapIn(turn: number): string {
  return `[${ELLIPSIS} turn ${turn}]`;
}

/** Names the turn at the first gap in a text that has been cut, or else at its end. */
export function namingTurn(text: string, turn: number): string {
  const gap = gapIn(turn);
  if (text.includes(gap)) return text;
  return text.includes(GAP) ? text.replace(GAP, gap) : `${text.replace(/ ?…$/, '')} ${gap}`;
}

export function printedLength(text: string): number {
  let length = text.length;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) length += BREAK - 1;
  return length;
}

/** Some of a text's lines, each whole or shortened, with a mark wherever others are missing. */
class Selection {
  readonly lines: string[];
  readonly #kept: (string | undefined)[] = [];
  left: number;

  constructor(text: string, room: number) {
    this.lines = text.split('\n');
    // With nothing kept, it is one gap.
    this.left = room - GAP.length;
  }

  /** Keeps up to `most` characters of a line, or what there is room for. True if it is now whole. */
  keep(index: number, most = Infinity, cut = shorten): boolean {
    const [line, held] = [this.lines[index], this.#kept[index]];
    if (line === undefined || held === line) return true;
    const isGap = (at: number): boolean => at >= 0 && at < this.lines.length && this.#kept[at] === undefined;
    const newGaps = Number(isGap(index - 1)) + Number(isGap(index + 1)) - 1;
    const overhead = held === undefined ? BREAK + newGaps * (GAP.length + BREAK) : -held.length;
    const length = Math.min(most, this.left - overhead);
    if (length < line.length && length <= Math.max(LEAST_OF_A_LINE, held?.length ?? 0)) return false;
    const text = cut(line, Math.floor(length));
    this.#kept[index] = text;
    this.left -= overhead + text.length;
    return text === line;
  }

  /** Spends what is left on whole lines, from the start and from the end in turns. */
  fill(): string {
    let [first, last] = [0, this.lines.length - 1];
    for (let [fromStart, fromEnd] = [true, true]; first <= last && (fromStart || fromEnd); ) {
      fromStart &&= this.keep(
        first++,
        Math.max(LEAST_OF_A_POINT, this.left * 0.6) + (this.#kept[first - 1]?.length ?? 0),
      );
      fromEnd &&= this.keep(last--);
    }
    const shown = this.lines.map((_line, index) => this.#kept[index]);
    return shown
      .flatMap((line, index) => line ?? (index === 0 || shown[index - 1]?.endsWith(ELLIPSIS) === false ? GAP : []))
      .join('\n');
  }
}

export function cutToStart(text: string, room: number): string {
  if (printedLength(text) <= room) return text;
  if (room <= ONE_LINE) return shorten(oneLine(text.slice(0, 4 * ONE_LINE)), room);
  const start = text.slice(0, room);
  return shorten(text, Math.max(room / BREAK, room - (printedLength(start) - start.length)) | 0);
}

/** A heading says nothing without the line that follows it. */
function pointsIn(lines: readonly string[], mark: RegExp): number[] {
  return [...lines.keys()].filter((index) => mark.test(lines[index] ?? '') || lines[index - 1]?.startsWith('#'));
}

/** Keeps the opening, the end, and the start of each heading and list item between them. */
export function cutProse(text: string, room: number): string {
  if (printedLength(text) <= room) return text;
  if (room <= ONE_LINE || !text.includes('\n')) return shortenMiddle(oneLine(text), room);
  // A fence or a rule would be left without its partner.
  const selection = new Selection(text.replace(/\n[ \t]*(?:```\w*|-{3,})(?=\n|$)/g, ''), room);
  const { lines } = selection;
  selection.keep(0, Math.max(room * 0.3, 100), shortenMiddle);
  selection.keep(lines.length - 1, Math.max(room * 0.25, 80), shortenMiddle);
  // Half of a list would pass for all of it, so it is every point, or the main ones, or none.
  const points =
    [POINT, MAIN_POINT]
      .map((mark) => pointsIn(lines, mark))
      .find(({ length }) => length * LEAST_OF_A_POINT <= selection.left) ?? [];
  const share = Math.max(LEAST_OF_A_POINT - 20, (selection.left * 0.8) / points.length);
  for (const index of points) selection.keep(index, share);
  return selection.fill();
}

/** Keeps what was created, the errors and the verdict, and then both ends. */
export function cutOutput(text: string, room: number): string {
  if (printedLength(text) <= room) return text;
  const selection = new Selection(text, room);
  const { lines } = selection;
  const telling = [
    ...lines.filter(namesCreation).slice(0, 1),
    ...errorsIn(lines).slice(0, 4),
    ...lines.filter(isVerdict).slice(-1),
  ];
  if (room <= ONE_LINE) return shorten(`${oneLine(telling[0] ?? text.slice(0, 4 * room))} ${ELLIPSIS}`, room);
  for (const line of telling) selection.keep(lines.indexOf(line), room / 3);
  selection.keep(0, room / 2);
  return selection.fill();
}
