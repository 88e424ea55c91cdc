import { ERASE_RIGHT, NEW_LINE } from '../sequences.ts';
import { Content } from './cell-layout.ts';
import { backgroundAt, contentAt, extrasIfAny, foregroundAt, isWide, usedColumns } from './cells.ts';
import { Pen } from './pen.ts';
import { type Line, type Page, wordsOf } from './xterm-internals.ts';

/**
 * Lines `from` up to `to` as a program would print them, with no line break after the last. A wrapped line is left for
 * the terminal to wrap, so that it can still be reflowed and copied as one.
 */
export function flow(page: Page, columns: number, from: number, to: number): string {
  let output = '';
  for (let index = from; index < to; index++) {
    const line = page.lines.get(index);
    const next = index + 1 < to ? page.lines.get(index + 1) : undefined;
    if (!line) break;
    if (next?.isWrapped) {
      output += printCells(line, columns, 0, wrappedEarly(line, next, columns) ? columns - 1 : columns);
    } else {
      // It takes a character, if only a space, to make the line before wrap, and the new row then has its background.
      const continues = line.isWrapped && index > from;
      const end = Math.max(Number(continues), usedColumns(line, columns));
      output += printCells(line, columns, 0, end);
      if (continues && end < columns) output += ERASE_RIGHT;
      if (next) output += NEW_LINE;
    }
  }
  return output;
}

/** A wide character that does not fit goes to the next line, and leaves the last cell unwritten but in its own style. */
function wrappedEarly(line: Line, next: Line, columns: number): boolean {
  const [words, nextWords, last] = [wordsOf(line), wordsOf(next), columns - 1];
  const isUnwritten = line.getString(last) === '' && line.getWidth(last) === 1;
  const sharesStyle =
    foregroundAt(words, last) === foregroundAt(nextWords, 0) &&
    backgroundAt(words, last) === backgroundAt(nextWords, 0);
  return isUnwritten && sharesStyle && next.getWidth(0) === 2;
}

/** Some of a line's cells, from a plain pen and back to one. */
export function printCells(line: Line, columns: number, from: number, to: number): string {
  const words = wordsOf(line);
  const pen = new Pen();
  const cells: string[] = [];
  for (let column = from; column < to; column++) {
    const content = contentAt(words, column, columns);
    const background = backgroundAt(words, column);
    const style = pen.change(foregroundAt(words, column), background, extrasIfAny(line, column, background));
    const text =
      content & Content.isCluster ? line.getString(column) : String.fromCodePoint(content & Content.codePoint);
    cells.push(style + text);
    if (isWide(content)) column++;
  }
  return cells.join('') + pen.reset();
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
