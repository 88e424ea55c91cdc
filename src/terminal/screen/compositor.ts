import type { AgentModes } from '../output/agent-modes.ts';
import { inverse, Mode } from '../sequences.ts';
import type { Focus, Frame, Point, Size } from '../terminal.ts';
import type { Emulator } from './emulator.ts';
import { Pacer } from './pacer.ts';
import { Painter } from './painter.ts';
import { Typesetter } from './typesetter.ts';
import { Viewport } from './viewport.ts';

export type Region = 'agent' | 'pane' | 'overlay';

/** What we take of the terminal from the agent. */
export interface Room {
  paneColumns: number;
  statusRows: number;
}

/** What we have to show besides the agent. */
export interface Layers extends Room {
  pane: Frame;
  overlay?: Frame;
  notice?: string;
  focus: Focus;
}

/** Puts the agent's cells and ours together on the real screen. */
export class Compositor {
  layers: Layers = { paneColumns: 0, statusRows: 0, pane: { lines: [] }, focus: 'agent' };
  readonly pacer = new Pacer(() => this.#paint());
  readonly viewport: Viewport;
  readonly #emulator: Emulator;
  readonly #modes: AgentModes;
  readonly #write: (text: string) => void;
  /** Present while the screen is ours to paint. */
  #canvas?: { painter: Painter; typesetter: Typesetter };

  constructor(emulator: Emulator, modes: AgentModes, write: (text: string) => void) {
    this.#emulator = emulator;
    this.#modes = modes;
    this.#write = write;
    this.viewport = new Viewport(emulator, () => this.repaint());
  }

  get agentColumns(): number {
    return (this.#canvas?.painter.size.columns ?? 0) - this.layers.paneColumns;
  }

  get agentRows(): number {
    return (this.#canvas?.painter.size.rows ?? 0) - this.layers.statusRows;
  }

  /** Takes a screen of this size, whatever it holds now. The next paint fills it. */
  start(size: Size): void {
    this.#canvas = { painter: new Painter(size), typesetter: new Typesetter(size.columns) };
  }

  stop(): void {
    this.#canvas = undefined;
    this.viewport.reset();
    this.pacer.cancel();
  }

  /** For any change but the agent's own drawing. */
  repaint(): void {
    this.pacer.hostDrew();
  }

  /** A click on the status line leads to the pane. */
  regionAt({ column, row }: Point): Region {
    if (this.layers.overlay) return 'overlay';
    if (this.layers.statusRows > 0 && row >= this.agentRows) return 'pane';
    return column < this.agentColumns || this.layers.paneColumns === 0 ? 'agent' : 'pane';
  }

  /** The user has typed to the agent, and is waiting to see it. */
  expectEcho(): void {
    this.viewport.reset();
    this.pacer.expectEcho();
  }

  forgetCursor(): void {
    this.#canvas?.painter.forgetCursor();
  }

  #paint(): void {
    if (!this.#canvas) return;
    const { painter, typesetter } = this.#canvas;
    const { columns, rows } = painter.size;
    const { overlay, pane, paneColumns, notice = '' } = this.layers;
    const { agentColumns, agentRows } = this;
    this.viewport.dropStaleSelection();
    for (let row = 0; row < rows; row++) {
      if (overlay) {
        painter.span(row, 0, columns, typesetter.cellsOf(overlay.lines[row] ?? ''));
        continue;
      }
      if (row >= agentRows) painter.span(row, 0, agentColumns, typesetter.cellsOf(notice));
      else if (row === 0) this.#paintTopRow(painter, typesetter);
      else painter.span(row, 0, agentColumns, this.viewport.lineAt(row) ?? typesetter.cellsOf(''));
      painter.span(row, agentColumns, paneColumns, typesetter.cellsOf(pane.lines[row] ?? ''));
    }
    const { at, visible } = this.#cursor();
    const isOnScreen = at !== undefined && at.column < columns && at.row < (overlay ? rows : agentRows);
    const output = painter.finish(isOnScreen ? at : undefined, isOnScreen && visible);
    if (output) this.#write(output);
  }

  #paintTopRow(painter: Painter, typesetter: Typesetter): void {
    const { agentColumns, layers, viewport } = this;
    const notice = layers.statusRows > 0 ? undefined : layers.notice;
    const line = notice === undefined ? viewport.lineAt(0) : typesetter.cellsOf(notice);
    const label = viewport.linesBack > 0 ? ` ↑ ${viewport.linesBack} `.slice(0, agentColumns) : '';
    painter.span(0, 0, agentColumns - label.length, line ?? typesetter.cellsOf(''));
    if (label) painter.span(0, agentColumns - label.length, label.length, typesetter.cellsOf(inverse(label)));
  }

  #cursor(): { at?: Point; visible: boolean } {
    const { overlay, pane, paneColumns, focus } = this.layers;
    if (overlay) return { at: overlay.cursor, visible: true };
    if (focus === 'host') {
      const cursor = paneColumns > 0 ? pane.cursor : undefined;
      return { at: cursor && { ...cursor, column: this.agentColumns + cursor.column }, visible: true };
    }
    const { column, row } = this.#emulator.cursor;
    return { at: { column, row: row + this.viewport.linesBack }, visible: this.#modes.isSet(Mode.cursorVisible) };
  }
}
