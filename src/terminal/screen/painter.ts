import { atOnce, ERASE_SCREEN, eraseCells, Mode, moveTo, moveToColumn, setMode } from '../sequences.ts';
import type { Point, Size } from '../terminal.ts';
import { Background, Content, Word } from './cell-layout.ts';
import { backgroundAt, contentAt, extrasIfAny, foregroundAt, isWide, usedColumns } from './cells.ts';
import { Pen } from './pen.ts';
import { extrasAt, type Line, linkOf, underlineOf, wordsOf } from './xterm-internals.ts';

/** Stands for a cell that must be written whatever it is to hold. `contentAt` never gives it. */
const UNKNOWN = 0;
/** Moving the cursor takes about this many bytes, so the cells just after a change are written whether or not they differ. */
const SHORT_GAP = 4;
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
    this.#shown = new Uint32Array(size.columns * size.rows * Word.perCell);
    for (let at = 0; at < this.#shown.length; at += Word.perCell) this.#shown[at] = Content.space;
  }

  /** Shows the start of `line` in `columns` cells from `left`. A row's spans must come from left to right. */
  span(row: number, left: number, columns: number, line: Line): void {
    const words = wordsOf(line);
    const shown = this.#shown;
    const first = row * this.size.columns + left;
    const used = usedColumns(line, columns);
    // Should the terminal measure some character differently, the error must not reach the next span.
    if (left > 0 && this.#row === row) this.#column = NOWHERE;
    let rewriteUntil = 0;
    for (let column = 0; column < used; column++) {
      const content = contentAt(words, column, columns);
      const foreground = foregroundAt(words, column);
      const background = backgroundAt(words, column);
      const cell = first + column;
      const at = cell * Word.perCell;
      let isSame = shown[at] === content && shown[at + 1] === foreground && shown[at + 2] === background;
      if (content & Content.isCluster || background & Background.hasExtras) {
        isSame = this.#recordDetails(cell, line, column) && isSame;
      }
      if (!isSame) rewriteUntil = column + SHORT_GAP;
      if (column < rewriteUntil) {
        shown[at] = content;
        shown[at + 1] = foreground;
        shown[at + 2] = background;
        if (row !== this.#row || left + column !== this.#column) this.#moveTo(row, left + column);
        this.#output += this.#pen.change(foreground, background, extrasIfAny(line, column, background));
        this.#write(content, line, column, cell);
      }
      if (isWide(content)) column++;
    }
    this.#erase(row, left + used, left + columns);
  }

  /** Someone else has moved the real cursor. */
  forgetCursor(): void {
    this.#row = NOWHERE;
  }

  /** Returns all that is to be written. A hidden cursor is placed too, because an input method opens its window there. */
  finish(cursor: Point | undefined, visible: boolean): string {
    this.#output += this.#pen.reset();
    const isSmall = Buffer.byteLength(this.#output) < SMALL_UPDATE;
    if (cursor) this.#moveTo(cursor.row, cursor.column);
    const hides = this.#cursorVisible !== false && (!visible || !isSmall);
    if (visible && (hides || !this.#cursorVisible)) this.#output += setMode(Mode.cursorVisible, true);
    this.#cursorVisible = visible;
    const output = (hides ? setMode(Mode.cursorVisible, false) : '') + this.#output;
    this.#output = '';
    return isSmall ? output : atOnce(output);
  }

  /** Returns whether they are as they were. */
  #recordDetails(cell: number, line: Line, column: number): boolean {
    const extras = extrasAt(line, column);
    const details = `${line.getString(column)} ${underlineOf(extras)} ${linkOf(extras)}`;
    const isSame = details === this.#shownDetails.get(cell);
    if (!isSame) this.#shownDetails.set(cell, details);
    return isSame;
  }

  #moveTo(row: number, column: number): void {
    if (row !== this.#row) this.#output += moveTo({ column, row });
    else if (column !== this.#column) this.#output += moveToColumn(column);
    this.#row = row;
    this.#column = column;
  }

  #erase(row: number, from: number, to: number): void {
    const shown = this.#shown;
    let end = from;
    for (let column = from, at = (row * this.size.columns + from) * Word.perCell; column < to; column++) {
      if (shown[at] !== Content.space || shown[at + 1] !== 0 || shown[at + 2] !== 0) {
        shown[at] = Content.space;
        shown[at + 1] = 0;
        shown[at + 2] = 0;
        end = column + 1;
      }
      at += Word.perCell;
    }
    if (end === from) return;
    this.#moveTo(row, from);
    this.#output += this.#pen.reset();
    this.#output += eraseCells(end - from);
  }

  #write(content: number, line: Line, column: number, cell: number): void {
    if (isOrdinary(content)) {
      this.#output += String.fromCodePoint(content & Content.codePoint);
      this.#column++;
      return;
    }
    // Terminals disagree about emoji. One that draws it narrower must find the rest erased; one that draws each
    // part of it spills over the cells after it, which are then written again.
    const text = line.getString(column);
    this.#output += isWide(content) ? eraseCells(2) + text : text;
    const reach = Math.min(Math.max(2, text.length), this.size.columns - this.#column);
    for (let offset = 1; offset < reach; offset++) this.#shown[(cell + offset) * Word.perCell] = UNKNOWN;
    this.#column = NOWHERE;
  }
}

/** One narrow character of the basic plane, whose width no terminal disputes. */
function isOrdinary(content: number): boolean {
  return content <= (Content.narrow | 0xffff);
}
