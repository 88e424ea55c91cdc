import { atOnce, ERASE_SCREEN, eraseCells, Mode, moveTo, moveToColumn, setMode } from '../sequences.ts';
import type { Point, Size } from '../terminal.ts';
import { BLANK, backgroundAt, contentAt, foregroundAt, isEmptyAt, isWide, textOf } from './cells.ts';
import { Pen } from './pen.ts';
import {
  Background,
  Content,
  extrasAt,
  type Line,
  linkOf,
  underlineOf,
  WORDS_PER_CELL,
  wordsOf,
} from './xterm-internals.ts';

/** Stands for a cell that must be written whatever it is to hold: no real content has this value. */
const UNKNOWN = 0xffffffff;
/** From this many empty cells on, erasing is shorter than writing spaces. */
const ERASE_FROM_CELLS = 8;
/** An update this short reaches the terminal in one piece, and needs no guard against flicker. */
const SMALL_UPDATE = 128;
const NOWHERE = -1;

/** Remembers what the real screen shows, and writes only the cells that differ. It expects autowrap to be off. */
export class Painter {
  readonly size: Size;
  readonly #shown: Uint32Array;
  /** For the few cells that three words do not describe: clusters, underlines and links. */
  readonly #shownDetails = new Map<number, string>();
  readonly #pen = new Pen();
  #output = ERASE_SCREEN;
  #row = NOWHERE;
  #column = NOWHERE;
  #cursorVisible?: boolean;

  constructor(size: Size) {
    this.size = size;
    this.#shown = new Uint32Array(size.columns * size.rows * WORDS_PER_CELL);
    for (let at = 0; at < this.#shown.length; at += WORDS_PER_CELL) this.#shown[at] = BLANK;
  }

  /** Shows the start of `line` in `columns` cells from `left`. A row's spans must come from left to right. */
  span(row: number, left: number, columns: number, line: Line): void {
    const words = wordsOf(line);
    const shown = this.#shown;
    const first = row * this.size.columns + left;
    // Should the terminal measure some character differently, the error must not reach the next span.
    if (left > 0 && this.#row === row) this.#column = NOWHERE;
    for (let column = 0; column < columns; column++) {
      const content = contentAt(words, column, columns);
      const foreground = foregroundAt(words, column);
      const background = backgroundAt(words, column);
      const cell = first + column;
      const at = cell * WORDS_PER_CELL;
      const details = content & Content.isCluster || background & Background.hasExtras ? detailsAt(line, column) : '';
      const isSame = shown[at] === content && shown[at + 1] === foreground && shown[at + 2] === background;
      if (isSame && (!details || details === this.#shownDetails.get(cell))) {
        if (isWide(content)) column++;
        continue;
      }

      this.#moveTo(row, left + column);
      this.#output += this.#pen.change(
        foreground,
        background,
        background & Background.hasExtras ? extrasAt(line, column) : undefined,
      );
      const empty = content === BLANK ? emptyRun(words, column, columns) : 0;
      if (empty >= ERASE_FROM_CELLS) {
        this.#erase(cell, empty);
        column += empty - 1;
        continue;
      }
      shown[at] = content;
      shown[at + 1] = foreground;
      shown[at + 2] = background;
      if (details) this.#shownDetails.set(cell, details);
      this.#write(textOf(content, line, column), content, cell);
      if (isWide(content)) column++;
    }
  }

  /** Someone else has moved the real cursor. */
  forgetCursor(): void {
    this.#row = NOWHERE;
  }

  /** Returns all that is to be written. A hidden cursor is placed too, because an input method opens its window there. */
  finish(cursor: Point | undefined, visible: boolean): string {
    this.#output += this.#pen.reset();
    const isSmall = this.#output.length < SMALL_UPDATE;
    if (cursor) this.#moveTo(cursor.row, cursor.column);
    let output = this.#output;
    this.#output = '';
    if (this.#cursorVisible !== false && (!visible || !isSmall)) {
      output = setMode(Mode.cursorVisible, false) + output;
      this.#cursorVisible = false;
    }
    if (visible && !this.#cursorVisible) output += setMode(Mode.cursorVisible, true);
    this.#cursorVisible = visible;
    return isSmall ? output : atOnce(output);
  }

  #moveTo(row: number, column: number): void {
    if (row !== this.#row) this.#output += moveTo({ column, row });
    else if (column !== this.#column) this.#output += moveToColumn(column);
    this.#row = row;
    this.#column = column;
  }

  #erase(cell: number, count: number): void {
    this.#output += eraseCells(count);
    for (let at = cell * WORDS_PER_CELL; count-- > 0; at += WORDS_PER_CELL) {
      this.#shown[at] = BLANK;
      this.#shown[at + 1] = 0;
      this.#shown[at + 2] = 0;
    }
  }

  #write(text: string, content: number, cell: number): void {
    if (text.length === 1 && !isWide(content)) {
      this.#output += text;
      this.#column++;
      return;
    }
    // Terminals disagree about emoji. One that draws it narrower must find the rest erased; one that draws each
    // part of it spills over the cells after it, which are then written again.
    this.#output += isWide(content) ? eraseCells(2) + text : text;
    const reach = Math.min(
      Math.max(2, content & Content.isCluster ? text.length : 0),
      this.size.columns - this.#column,
    );
    for (let offset = 1; offset < reach; offset++) this.#shown[(cell + offset) * WORDS_PER_CELL] = UNKNOWN;
    this.#column = NOWHERE;
  }
}

function detailsAt(line: Line, column: number): string {
  const extras = extrasAt(line, column);
  return `${line.getString(column)} ${underlineOf(extras)} ${linkOf(extras)}`;
}

function emptyRun(words: Uint32Array, from: number, columns: number): number {
  let end = from;
  while (end < columns && isEmptyAt(words, end, columns)) end++;
  return end - from;
}
