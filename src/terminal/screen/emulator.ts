import { type Bytes, toBuffer } from '../../text/bytes.ts';
import { moveTo } from '../sequences.ts';
import type { AgentScreen, Point, Size } from '../terminal.ts';
import { withoutDim } from './cells.ts';
import { OpenXterm } from './xterm-internals.ts';

/** Each line takes 12 bytes a column: 19 MB in all at 160 columns, and only once an agent has printed that much. */
const HISTORY_LINES = 10_000;
/** Parsing this much takes a few milliseconds, which is as long as a key may be kept waiting. */
const MAX_BACKLOG_BYTES = 64 * 1024;

/** The screen as the agent believes it to be. Output is parsed when somebody looks, and so mostly in large pieces. */
export class Emulator {
  readonly #xterm: OpenXterm;
  #backlog: Bytes = '';
  #isUntouched = true;

  constructor(size: Size) {
    this.#xterm = new OpenXterm(size, HISTORY_LINES);
  }

  get size(): Size {
    const { cols, rows } = this.#xterm.terminal;
    return { columns: cols, rows };
  }

  /** The emulator, with everything fed so far parsed. */
  get current(): OpenXterm {
    this.#catchUp();
    return this.#xterm;
  }

  get cursor(): Point {
    const { active, terminal } = this.current;
    return { column: Math.min(active.x, terminal.cols - 1), row: active.y };
  }

  feed(bytes: Bytes): void {
    this.#backlog += bytes;
    if (this.#backlog.length >= MAX_BACKLOG_BYTES) this.#catchUp();
  }

  /** Says where the real cursor was before the agent's first byte. It has no effect once that has been parsed. */
  startAt(cursor: Point): void {
    if (this.#isUntouched) this.#backlog = moveTo(cursor) + this.#backlog;
  }

  resize(size: Size): void {
    this.current.resize(size);
  }

  screen(options: { withoutDim?: boolean }): AgentScreen {
    const { lines, ybase } = this.current.active;
    const { columns, rows } = this.size;
    const textOfRow = (row: number): string => {
      const line = lines.get(ybase + row);
      return line ? (options.withoutDim ? withoutDim(line) : line).translateToString(true, 0, columns).trimEnd() : '';
    };
    return { lines: Array.from({ length: rows }, (_, row) => textOfRow(row)), cursor: this.cursor };
  }

  #catchUp(): void {
    if (!this.#backlog) return;
    const backlog = toBuffer(this.#backlog);
    this.#backlog = '';
    this.#isUntouched = false;
    this.#xterm.parse(backlog);
  }
}
