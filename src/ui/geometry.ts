// The measures that both the components and the key handling need, to wrap and to page alike.
import type { Size } from '../terminal/terminal.ts';

/** A border and a space on each side. */
const FRAME_COLUMNS = 4;
/** Borders, tabs, two rules, the message line and two lines of keys. */
const REVIEW_CHROME_ROWS = 8;
/** The cursor and the item's marker. */
export const GUTTER_COLUMNS = 4;
/** From this width, the exact text stands beside the list. */
const PREVIEW_FROM_COLUMNS = 140;

export function innerColumns(size: Size): number {
  return Math.max(1, size.columns - FRAME_COLUMNS);
}

export function reviewBodyRows(size: Size): number {
  return Math.max(1, size.rows - REVIEW_CHROME_ROWS);
}

export function reviewListColumns(size: Size): number {
  return size.columns >= PREVIEW_FROM_COLUMNS ? Math.floor(innerColumns(size) / 2) : innerColumns(size);
}

export function reviewItemColumns(size: Size): number {
  return Math.max(2, reviewListColumns(size) - GUTTER_COLUMNS);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
