import { Background, Content, Foreground, type Line, WORDS_PER_CELL, wordsOf } from './xterm-internals.ts';

const NARROW = 1 << Content.widthShift;
/** The content of a cell with nothing in it, however it came to be so. */
export const BLANK = NARROW | 0x20;

export const isWide = (content: number): boolean => content >>> Content.widthShift === 2;

/** A cell's content, for a line shown `columns` wide. Half of a wide character, cut off or written over, is blank. */
export function contentAt(words: Uint32Array, column: number, columns: number): number {
  const content = words[column * WORDS_PER_CELL] ?? BLANK;
  if (content >>> Content.widthShift === 1) return content === NARROW ? BLANK : content;
  const hasSecondHalf = column + 1 < columns && words[(column + 1) * WORDS_PER_CELL] === 0;
  return isWide(content) && hasSecondHalf ? content : BLANK;
}

export const foregroundAt = (words: Uint32Array, column: number): number => words[column * WORDS_PER_CELL + 1] ?? 0;
export const backgroundAt = (words: Uint32Array, column: number): number => words[column * WORDS_PER_CELL + 2] ?? 0;

export function textOf(content: number, line: Line, column: number): string {
  return content & Content.isCluster ? line.getString(column) : String.fromCodePoint(content & Content.codePoint);
}

/** Whether erasing would give this very cell. */
export function isEmptyAt(words: Uint32Array, column: number, columns: number): boolean {
  return (
    contentAt(words, column, columns) === BLANK &&
    foregroundAt(words, column) === 0 &&
    backgroundAt(words, column) === 0
  );
}

/** How far a line's cells reach, leaving out the empty ones at its end. */
export function usedColumns(line: Line, columns: number): number {
  const words = wordsOf(line);
  let used = Math.min(columns, line.length);
  while (used > 0 && isEmptyAt(words, used - 1, columns)) used--;
  return used;
}

export function withoutDim(line: Line): Line {
  const copy = line.clone();
  const words = wordsOf(copy);
  for (let column = 0; column < line.length; column++) {
    if (backgroundAt(words, column) & Background.dim) words[column * WORDS_PER_CELL] = NARROW;
  }
  return copy;
}

export function highlighted(line: Line, from: number, to: number): Line {
  const copy = line.clone();
  const words = wordsOf(copy);
  for (let column = from; column < Math.min(to, line.length); column++) {
    words[column * WORDS_PER_CELL + 1] = foregroundAt(words, column) ^ Foreground.inverse;
  }
  return copy;
}
