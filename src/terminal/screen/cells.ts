import { Background, Content, Foreground, Word } from './cell-layout.ts';
import { type Extras, extrasAt, type Line, wordsOf } from './xterm-internals.ts';

export const isWide = (content: number): boolean => content >>> Content.widthShift === 2;

/** A cell's content, for a line shown `columns` wide. Nothing, or half of a wide character, is a space. */
export function contentAt(words: Uint32Array, column: number, columns: number): number {
  const content = words[column * Word.perCell] ?? Content.space;
  if (content >>> Content.widthShift === 1) return content === Content.narrow ? Content.space : content;
  const hasSecondHalf = column + 1 < columns && words[(column + 1) * Word.perCell] === 0;
  return isWide(content) && hasSecondHalf ? content : Content.space;
}

export function foregroundAt(words: Uint32Array, column: number): number {
  return words[column * Word.perCell + Word.foreground] ?? 0;
}

export function backgroundAt(words: Uint32Array, column: number): number {
  return words[column * Word.perCell + Word.background] ?? 0;
}

export function extrasIfAny(line: Line, column: number, background: number): Extras | undefined {
  return background & Background.hasExtras ? extrasAt(line, column) : undefined;
}

/** How far a line's cells reach, leaving out those at its end that erasing would give. */
export function usedColumns(line: Line, columns: number): number {
  const words = wordsOf(line);
  let used = Math.min(columns, line.length);
  for (let at = (used - 1) * Word.perCell; used > 0; used--, at -= Word.perCell) {
    const content = words[at];
    if (content !== Content.narrow && content !== Content.space) break;
    if (words[at + Word.foreground] !== 0 || words[at + Word.background] !== 0) break;
  }
  return used;
}

export function withoutDim(line: Line): Line {
  const copy = line.clone();
  const words = wordsOf(copy);
  for (let column = 0; column < line.length; column++) {
    if (backgroundAt(words, column) & Background.dim) words[column * Word.perCell] = Content.narrow;
  }
  return copy;
}

export function highlighted(line: Line, from: number, to: number): Line {
  const copy = line.clone();
  const words = wordsOf(copy);
  for (let column = from; column < Math.min(to, line.length); column++) {
    words[column * Word.perCell + Word.foreground] = foregroundAt(words, column) ^ Foreground.inverse;
  }
  return copy;
}
