import type { Bytes } from '../../text/bytes.ts';
import type { AgentModes } from '../output/agent-modes.ts';
import { isKeptFromTerminal } from '../output/terminal-modes.ts';
import { CSI, Mode } from '../sequences.ts';
import type { Point, Size } from '../terminal.ts';
import type { CellPixels } from './mouse.ts';

const Report = { areaPixels: 4, cellPixels: 6, areaCells: 8, resized: 48 } as const;
const ModeState = { unknown: 0, set: 1, reset: 2 } as const;

export function decodeCursorPosition(bytes: Bytes): Point | undefined {
  const [, row, column] = /^\[(\d+);(\d+)R$/.exec(bytes.slice(1)) ?? [];
  return row === undefined ? undefined : { column: Number(column) - 1, row: Number(row) - 1 };
}

/** The real terminal answers the agent's questions. This learns from the answers, and corrects those that we falsify. */
export class Answers {
  /** A guess, until the agent asks. */
  cellPixels: CellPixels = { width: 10, height: 20 };
  speaksKitty = false;
  readonly #modes: AgentModes;

  constructor(modes: AgentModes) {
    this.#modes = modes;
  }

  overhear(bytes: Bytes, terminal: Size): void {
    if (/^\[\?\d+u$/.test(bytes.slice(1))) this.speaksKitty = true;
    const [report, height = 0, width = 0] = windowReport(bytes);
    if (report === Report.cellPixels) this.cellPixels = { width, height };
    if (report === Report.areaPixels) {
      this.cellPixels = { width: width / terminal.columns, height: height / terminal.rows };
    }
  }

  /** The answer of a terminal that is only as large as the agent's area, and in the modes that the agent set. */
  correct(bytes: Bytes, terminal: Size, agent: Size): Bytes {
    const [report, height = 0, width = 0, pixelHeight = 0, pixelWidth = 0] = windowReport(bytes);
    const cells = `${height - (terminal.rows - agent.rows)};${agent.columns}`;
    const pixels = (high: number, wide: number): string =>
      `${Math.round((high * agent.rows) / terminal.rows)};${Math.round((wide * agent.columns) / terminal.columns)}`;
    if (report === Report.areaCells) return `${CSI}${report};${cells}t`;
    if (report === Report.areaPixels) return `${CSI}${report};${pixels(height, width)}t`;
    if (report === Report.resized) return `${CSI}${report};${cells};${pixels(pixelHeight, pixelWidth)}t`;
    const mode = Number(/^\[\?(\d+);[12]\$y$/.exec(bytes.slice(1))?.[1]);
    return isKeptFromTerminal(mode) ? `${CSI}?${mode};${this.#stateOf(mode)}$y` : bytes;
  }

  #stateOf(mode: number): number {
    // The emulator has no left and right margins.
    if (mode === Mode.sideMargins) return ModeState.unknown;
    return this.#modes.isSet(mode) ? ModeState.set : ModeState.reset;
  }
}

function windowReport(bytes: Bytes): number[] {
  return /^\[([\d;]+)t$/.exec(bytes.slice(1))?.[1]?.split(';').map(Number) ?? [];
}
