import { widthOf } from './cell-widths.ts';
import { graphemesOf } from './graphemes.ts';
import { oneLine } from './plain-text.ts';

/** Latin letters, punctuation, rules and our own signs: each fills one cell, and none joins the next. */
const ONE_CELL_EACH = /^[\t -~\u00a0-\u00ac\u00ae-\u024f\u2010-\u2027\u2190-\u2193\u2500-\u259f›●▶☐✓✗]*$/;

/** A stretch of a text that fills one row on screen, as offsets into it. A line's newline belongs to no row. */
export interface Row {
  start: number;
  end: number;
}

/** A tab is drawn as one space, so that offsets and cells stay in step. */
export function drawable(text: string): string {
  return text.replaceAll('\t', ' ');
}

/** As `graphemesOf`, but many times faster for most text. */
function charactersOf(text: string): Iterable<{ segment: string; index: number }> {
  return ONE_CELL_EACH.test(text) ? Array.from(text, (segment, index) => ({ segment, index })) : graphemesOf(text);
}

export function cellsOf(text: string): number {
  return ONE_CELL_EACH.test(text) ? text.length : widthOf(drawable(text));
}

/** Wraps at spaces where it can, and never inside a character. */
export function wrapIntoRows(text: string, width: number): Row[] {
  const rows: Row[] = [];
  let lineStart = 0;
  for (const line of text.split('\n')) {
    let start = 0;
    let used = 0;
    let afterSpace = 0;
    for (const { segment, index } of cellsOf(line) > width ? charactersOf(line) : []) {
      const cells = cellsOf(segment);
      while (used + cells > width && index > start) {
        const end = afterSpace > start ? afterSpace : index;
        rows.push({ start: lineStart + start, end: lineStart + end });
        start = end;
        used = cellsOf(line.slice(start, index));
      }
      used += cells;
      if (segment === ' ') afterSpace = index + 1;
    }
    rows.push({ start: lineStart + start, end: lineStart + line.length });
    lineStart += line.length + 1;
  }
  return rows;
}

export function wrapIntoLines(text: string, width: number): string[] {
  return wrapIntoRows(text, width).map(({ start, end }) => drawable(text.slice(start, end)).trimEnd());
}

/** One line of at most `width` cells, ending in an ellipsis if it was cut. */
export function clipped(text: string, width: number): string {
  const line = oneLine(text);
  if (ONE_CELL_EACH.test(line)) return line.length <= width ? line : width >= 1 ? `${line.slice(0, width - 1)}…` : '';
  let kept = '';
  let used = 0;
  let withEllipsis = '';
  for (const { segment } of graphemesOf(line)) {
    if (used < width) withEllipsis = `${kept}…`;
    used += cellsOf(segment);
    if (used > width) return withEllipsis;
    kept += segment;
  }
  return kept;
}
