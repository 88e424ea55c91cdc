// The measures that both the components and the key handling need, to wrap and to page alike.
import type { Size } from '../terminal/terminal.ts';

/** A border and a space on each side. */
const FRAME_COLUMNS = 4;
/** Borders, tabs, two rules, the message line and two lines of keys. */
const REVIEW_CHROME_ROWS = 8;
/** The cursor and the item's marker. */
export const GUTTER_COLUMNS = 4;
export const NESTING_COLUMNS = 2;
/** From this width, the exact text stands beside the list. */
const PREVIEW_FROM_COLUMNS = 140;

export function innerColumns(size: Size): number {
  return Math.max(1, size.columns - FRAME_COLUMNS);
}

export function reviewBodyRows(size: Size): number {
  return Math.max(1, size.rows - REVIEW_CHROME_ROWS);
}

/** For the goal and where it stands. It goes by the size alone, so that the brief's arrival moves nothing. */
export function reviewHeaderRows({ columns, rows }: Size): number {
  if (rows < 20) return 2;
  return columns >= 120 ? 4 : rows < 30 ? 5 : 6;
}

export function reviewListRows(size: Size): number {
  return Math.max(1, reviewBodyRows(size) - reviewHeaderRows(size));
}

export function reviewListColumns(size: Size): number {
  return size.columns >= PREVIEW_FROM_COLUMNS ? Math.floor(innerColumns(size) / 2) : innerColumns(size);
}

/** What is left for a row's text. */
export function reviewItemColumns(size: Size, row?: { type: string; isNested?: boolean }): number {
  const columns = row?.type === 'header' ? innerColumns(size) : reviewListColumns(size);
  return Math.max(2, columns - GUTTER_COLUMNS - (row?.isNested ? NESTING_COLUMNS : 0));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
