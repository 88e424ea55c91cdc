import type { Point } from '../terminal.ts';
import type { Page } from './xterm-internals.ts';

/** What one, two and three clicks take hold of. */
export const GRAINS = ['cell', 'word', 'line'] as const;
export type Grain = (typeof GRAINS)[number];

/** Rows count lines of the page. The end's column is the first that is left out. */
export interface Range {
  start: Point;
  end: Point;
}

/** Paths and addresses hold none of these, so a double click takes one whole. */
const BETWEEN_WORDS = /^[\s"'`()[\]{}<>,;│]?$/;

export function rangeBetween(page: Page, columns: number, one: Point, other: Point, grain: Grain): Range {
  const isInOrder = one.row < other.row || (one.row === other.row && one.column <= other.column);
  const [first, last] = isInOrder ? [one, other] : [other, one];
  return { start: rangeAt(page, columns, first, grain).start, end: rangeAt(page, columns, last, grain).end };
}

function rangeAt(page: Page, columns: number, { column, row }: Point, grain: Grain): Range {
  const line = page.lines.get(row);
  if (line && grain === 'line') {
    const { first, last } = page.getWrappedRangeForLine(row);
    return { start: { column: 0, row: first }, end: { column: columns, row: last } };
  }
  const isSecondHalf = (at: number): boolean => line?.getWidth(at) === 0;
  const isInWord = (at: number): boolean => isSecondHalf(at) || !BETWEEN_WORDS.test(line?.getString(at) ?? '');
  const takesWord = grain === 'word' && isInWord(column);
  let start = column;
  let end = column + 1;
  while (start > 0 && (isSecondHalf(start) || (takesWord && isInWord(start - 1)))) start--;
  while (end < columns && (isSecondHalf(end) || (takesWord && isInWord(end)))) end++;
  return { start: { column: start, row }, end: { column: end, row } };
}

export function columnsWithin({ start, end }: Range, row: number, columns: number): [number, number] | undefined {
  if (row < start.row || row > end.row) return undefined;
  return [row === start.row ? start.column : 0, row === end.row ? end.column : columns];
}

/** Lines that the screen wrapped come out joined. */
export function textWithin(page: Page, columns: number, range: Range): string {
  let text = '';
  for (let row = range.start.row; row <= range.end.row; row++) {
    const [from, to] = columnsWithin(range, row, columns) ?? [];
    const part = page.lines.get(row)?.translateToString(true, from, to) ?? '';
    if (row === range.end.row) text += part.trimEnd();
    else text += page.lines.get(row + 1)?.isWrapped ? part : `${part.trimEnd()}\n`;
  }
  return text;
}
