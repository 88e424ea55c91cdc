import { NEW_LINE } from '../sequences.ts';
import { backgroundAt, contentAt, foregroundAt, isWide, textOf, usedColumns } from './cells.ts';
import { Pen } from './pen.ts';
import { Background, extrasAt, type Line, type Page, wordsOf } from './xterm-internals.ts';

/**
 * Lines `from` up to `to` as a program would print them, with no line break after the last. A wrapped line is left for
 * the terminal to wrap, so that it can still be reflowed and copied as one.
 */
export function flow(page: Page, columns: number, from: number, to: number): string {
  const parts: string[] = [];
  for (let index = from; index < to; index++) {
    const line = page.lines.get(index);
    const next = index + 1 < to ? page.lines.get(index + 1) : undefined;
    if (!line) break;
    const used = usedColumns(line, columns);
    if (next?.isWrapped && usedColumns(next, columns) > 0) {
      // A wide character that did not fit leaves the last cell unwritten.
      const end = used < columns && isWide(contentAt(wordsOf(next), 0, columns)) ? columns - 1 : columns;
      parts.push(printed(line, columns, 0, end));
    } else {
      parts.push(printed(line, columns, 0, used), next ? NEW_LINE : '');
    }
  }
  return parts.join('');
}

/** Some of a line's cells, from a plain pen and back to one. */
export function printed(line: Line, columns: number, from: number, to: number): string {
  const words = wordsOf(line);
  const pen = new Pen();
  const parts: string[] = [];
  for (let column = from; column < to; column++) {
    const content = contentAt(words, column, columns);
    const background = backgroundAt(words, column);
    const extras = background & Background.hasExtras ? extrasAt(line, column) : undefined;
    parts.push(pen.change(foregroundAt(words, column), background, extras) + textOf(content, line, column));
    if (isWide(content)) column++;
  }
  return parts.join('') + pen.reset();
}

export function isEmptyLine(page: Page, columns: number, index: number): boolean {
  const line = page.lines.get(index);
  return !line || usedColumns(line, columns) === 0;
}

/** The index after the last line that holds anything, and no less than `least`. */
export function endOfContent(page: Page, columns: number, least: number): number {
  let end = page.lines.length;
  while (end > least && isEmptyLine(page, columns, end - 1)) end--;
  return end;
}
