import type { IMarker } from '@xterm/headless';
import { ERASE_BELOW, ERASE_LINE, ERASE_SCROLLBACK, moveDown, moveTo, moveToColumn, NEW_LINE } from '../sequences.ts';
import type { Emulator } from './emulator.ts';
import { endOfContent, flow, isEmptyLine } from './flow.ts';
import type { Page } from './xterm-internals.ts';

/**
 * Keeps the real terminal's normal screen and scrollback in step with the agent's. We compose on the alternate screen,
 * so whatever the agent prints meanwhile is owed to the real terminal, and is written out when we leave.
 */
export class NormalScreen {
  readonly #emulator: Emulator;
  /**
   * The last line that the real scrollback has, and how many of its cells if it wrapped onto the screen. A marker
   * follows its line through trimming and reflow.
   */
  #lastWritten?: { page: Page; marker: IMarker; cells: number };
  /** Empty rows that lead what is owed, and stand for the shell's output from before the agent. */
  #rowsAbove = 0;
  #scrollbackHoldsAgent = false;
  #owesErasure = false;

  constructor(emulator: Emulator) {
    this.#emulator = emulator;
  }

  /** Takes the agent's rows off the real screen, and leaves the cursor where they began. */
  withdraw(): string {
    const page = this.#page;
    this.#markHistoryWritten();
    while (this.#rowsAbove < page.y && this.#isEmpty(page.ybase + this.#rowsAbove)) this.#rowsAbove++;
    // From the second column, because tmux takes an erasure from the very first cell as a cue to save the screen.
    return `${moveDown(this.#rowsAbove - page.y)}${moveToColumn(1)}${ERASE_BELOW}${ERASE_LINE}\r`;
  }

  /** The agent has asked for the scrollback to be erased, usually to print it all again at a new width. */
  noteErasure(): void {
    this.#owesErasure = this.#scrollbackHoldsAgent;
  }

  /** Call after a resize: a taller screen takes lines back from the history, and they may then be redrawn. */
  noteResize(): void {
    if (this.#lastWritten && this.#lastWritten.marker.line >= this.#page.ybase) this.#markHistoryWritten();
  }

  /** Writes what is owed so that every row is where the agent believes it to be. */
  restore(): string {
    const page = this.#page;
    const { columns, rows } = this.#emulator.size;
    const from = this.#firstOwed();
    const top = Math.max(0, from - page.ybase);
    return [
      this.#erasure(),
      from < page.ybase ? flow(page, columns, from, page.ybase) + NEW_LINE : '',
      NEW_LINE.repeat(rows - top - 1),
      moveTo({ column: 0, row: top }),
      flow(page, columns, page.ybase + top, page.ybase + rows),
      moveTo({ column: Math.min(page.x, columns - 1), row: page.y }),
    ].join('');
  }

  /** Writes what is owed for the shell to go on from. */
  handOver(): string {
    const page = this.#page;
    const { columns } = this.#emulator.size;
    const from = this.#firstOwed();
    const end = endOfContent(page, columns, Math.max(from, page.ybase + page.y));
    const output = this.#erasure() + (end > from ? flow(page, columns, from, end) + NEW_LINE : '');
    this.#markHistoryWritten();
    return output;
  }

  /** For a real screen that is already in step: moves below whatever the shell's prompt would otherwise land on. */
  stepPast(): string {
    const page = this.#page;
    const cursorLine = page.ybase + page.y;
    const lastLine = endOfContent(page, this.#emulator.size.columns, cursorLine) - 1;
    this.#markHistoryWritten();
    return lastLine > cursorLine ? moveDown(lastLine - cursorLine) + NEW_LINE : '';
  }

  get #page(): Page {
    return this.#emulator.current.normal;
  }

  #isEmpty(index: number): boolean {
    return isEmptyLine(this.#page, this.#emulator.size.columns, index);
  }

  #markHistoryWritten(): void {
    const page = this.#page;
    this.#lastWritten?.marker.dispose();
    this.#lastWritten = undefined;
    if (page.ybase > 0) {
      const { first, last } = page.getWrappedRangeForLine(page.ybase - 1);
      const cells = last < page.ybase ? Infinity : (page.ybase - first) * this.#emulator.size.columns;
      this.#lastWritten = { page, marker: page.addMarker(first), cells };
      this.#scrollbackHoldsAgent = true;
    }
    this.#rowsAbove = 0;
  }

  #firstOwed(): number {
    const page = this.#page;
    let first = Math.min(page.ybase, this.#endOfWritten());
    const limit = Math.min(first + this.#rowsAbove, page.ybase + page.y);
    while (first < limit && this.#isEmpty(first)) first++;
    return first;
  }

  #endOfWritten(): number {
    // A full reset replaces the page, history and all.
    if (this.#lastWritten?.page !== this.#page || this.#lastWritten.marker.isDisposed) return 0;
    const { marker, cells } = this.#lastWritten;
    const { last } = this.#page.getWrappedRangeForLine(marker.line);
    return Math.min(last + 1, marker.line + Math.floor(cells / this.#emulator.size.columns));
  }

  #erasure(): string {
    const erasure = this.#owesErasure ? ERASE_SCROLLBACK : '';
    this.#owesErasure = false;
    return erasure;
  }
}
