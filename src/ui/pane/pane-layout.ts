import { MAX_PANE_WIDTH, MIN_PANE_WIDTH } from '../../settings/definitions.ts';
import type { Size } from '../../terminal/terminal.ts';
import { clamp } from '../geometry.ts';

/** Below this the agent needs the whole terminal, so the pane starts hidden. */
const SHOWN_FROM_COLUMNS = 100;
/** What the agent is left when the user asks for the pane in a narrow terminal. */
const MIN_AGENT_COLUMNS = 44;

/** Whether the pane is shown, and how wide. The terminal asks this before anything else of ours is loaded. */
export class PaneLayout {
  width: number;
  /** Set by the hide key, and unset by visiting the pane. */
  hidden = false;
  focused = false;

  /** Whether a row stays for a line of status while it is hidden. */
  hasStatusLine: boolean;

  constructor(width: number, hasStatusLine: boolean) {
    this.width = width;
    this.hasStatusLine = hasStatusLine;
  }

  staysAt({ columns }: Size): boolean {
    return !this.hidden && columns >= SHOWN_FROM_COLUMNS;
  }

  statusRows(size: Size): number {
    return Number(this.hasStatusLine && size.rows > 1 && this.columns(size) === 0);
  }

  columns(size: Size): number {
    const { columns } = size;
    if (!this.focused && !this.staysAt(size)) return 0;
    return Math.min(
      Math.max(MIN_PANE_WIDTH, Math.min(this.width, columns - MIN_AGENT_COLUMNS)),
      Math.max(0, columns - 2),
    );
  }

  widenBy(columns: number): void {
    this.width = clamp(this.width + columns, MIN_PANE_WIDTH, MAX_PANE_WIDTH);
  }
}
