import type { Point } from '../terminal.ts';
import { highlighted } from './cells.ts';
import type { Emulator } from './emulator.ts';
import { columnsWithin, GRAINS, type Grain, type Range, rangeBetween, textWithin } from './selection.ts';
import type { Line } from './xterm-internals.ts';

const DOUBLE_CLICK_MS = 400;

type Selection =
  | { state: 'none' }
  | { state: 'dragging'; anchor: Point; grain: Grain; range?: Range }
  | { state: 'made'; range: Range; text: string };

/** The user's view of the agent's screen. Having taken the mouse, we owe them the scrolling and selecting it did. */
export class Viewport {
  readonly #emulator: Emulator;
  readonly #onChange: () => void;
  #selection: Selection = { state: 'none' };
  #lastClick = { column: -1, row: -1, time: 0, count: 0 };
  #hasMoved = false;

  constructor(emulator: Emulator, onChange: () => void) {
    this.#emulator = emulator;
    this.#onChange = onChange;
  }

  /** How far back in the history the view is. */
  get linesBack(): number {
    const { ybase, ydisp } = this.#emulator.current.active;
    return ybase - ydisp;
  }

  lineAt(row: number): Line | undefined {
    const { lines, ydisp } = this.#emulator.current.active;
    const line = ydisp + row < lines.length ? lines.get(ydisp + row) : undefined;
    const range = this.#selection.state === 'none' ? undefined : this.#selection.range;
    const marked = range && columnsWithin(range, ydisp + row, this.#emulator.size.columns);
    return line && marked ? highlighted(line, ...marked) : line;
  }

  scrollBy(lines: number): void {
    this.#emulator.current.terminal.scrollLines(lines);
    this.#changed();
  }

  /** Back to the live screen, with nothing selected. */
  reset(): void {
    if (!this.#hasMoved) return;
    this.#selection = { state: 'none' };
    this.scrollBy(this.linesBack);
    this.#hasMoved = false;
  }

  startSelecting(at: Point): void {
    const last = this.#lastClick;
    const time = performance.now();
    const isRepeat = at.column === last.column && at.row === last.row && time - last.time < DOUBLE_CLICK_MS;
    this.#lastClick = { ...at, time, count: isRepeat ? (last.count + 1) % GRAINS.length : 0 };
    const grain = GRAINS[this.#lastClick.count] ?? 'cell';
    this.#selection = { state: 'dragging', anchor: this.#onPage(at), grain };
    if (grain !== 'cell') this.#extendTo(at);
    this.#changed();
  }

  /** Dragging along the top or bottom row scrolls. */
  selectTo(at: Point): void {
    if (this.#selection.state !== 'dragging') return;
    const beyondAnchor = this.#onPage(at).row - this.#selection.anchor.row;
    if (at.row === 0 && beyondAnchor < 0) this.scrollBy(-1);
    if (at.row === this.#emulator.size.rows - 1 && beyondAnchor > 0) this.scrollBy(1);
    this.#extendTo(at);
    this.#changed();
  }

  /** Returns the selected text. It stays marked until the next key or click. */
  stopSelecting(): string | undefined {
    if (this.#selection.state !== 'dragging') return undefined;
    const { range } = this.#selection;
    this.#selection = range ? { state: 'made', range, text: this.#textWithin(range) } : { state: 'none' };
    return this.#selection.state === 'made' ? this.#selection.text : undefined;
  }

  /** A mark over text that has changed would misstate what was copied. */
  dropStaleSelection(): void {
    const selection = this.#selection;
    if (selection.state !== 'made') return;
    if (this.#textWithin(selection.range) !== selection.text) this.#selection = { state: 'none' };
  }

  #extendTo(at: Point): void {
    const selection = this.#selection;
    if (selection.state !== 'dragging') return;
    const { current, size } = this.#emulator;
    selection.range = rangeBetween(current.active, size.columns, selection.anchor, this.#onPage(at), selection.grain);
  }

  #textWithin(range: Range): string {
    return textWithin(this.#emulator.current.active, this.#emulator.size.columns, range);
  }

  #onPage({ column, row }: Point): Point {
    return { column, row: this.#emulator.current.active.ydisp + row };
  }

  #changed(): void {
    this.#hasMoved = true;
    this.#onChange();
  }
}
