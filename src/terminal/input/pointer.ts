import type { EventEmitter } from 'node:events';
import type { Bytes } from '../../text/bytes.ts';
import type { AgentModes } from '../output/agent-modes.ts';
import type { Compositor, Region } from '../screen/compositor.ts';
import { arrowKey, Mode } from '../sequences.ts';
import type { TerminalEvents } from '../terminal.ts';
import { type CellPixels, encodeMouse, isLeftButton, isTracked, isWheel, type MouseReport } from './mouse.ts';

/** What most terminals scroll for one notch. */
const WHEEL_LINES = 3;

/** Gives each mouse report to what is under the pointer, and does for the agent what its terminal would have done. */
export class Pointer {
  readonly #compositor: Compositor;
  readonly #modes: AgentModes;
  readonly #events: EventEmitter<TerminalEvents>;
  /** A drag belongs to where it began, wherever it goes. */
  #pressedOn?: Region;

  constructor(compositor: Compositor, modes: AgentModes, events: EventEmitter<TerminalEvents>) {
    this.#compositor = compositor;
    this.#modes = modes;
    this.#events = events;
  }

  /** Returns what the agent is to be sent. */
  handle(report: MouseReport, hostHasFocus: boolean, cell: CellPixels): Bytes {
    const under = this.#compositor.regionAt(report.at);
    if (report.action === 'press') this.#pressedOn = under;
    const region = report.action === 'drag' || report.action === 'release' ? (this.#pressedOn ?? under) : under;
    if (report.action === 'release') this.#pressedOn = undefined;

    if (region !== 'agent') {
      this.#tellHost(report, region);
      return '';
    }
    if (report.action === 'press' && hostHasFocus) {
      // The click that brings the focus back must not also press a button in the agent.
      this.#pressedOn = 'pane';
      this.#events.emit('agent-clicked');
      return '';
    }
    const { agentColumns, agentRows } = this.#compositor;
    const at = { column: Math.min(report.at.column, agentColumns - 1), row: Math.min(report.at.row, agentRows - 1) };
    const tracking = this.#modes.mouseTracking;
    if (tracking === undefined) return isWheel(report) ? this.#scroll(report) : this.#select({ ...report, at });
    return isTracked(report, tracking) ? encodeMouse({ ...report, at }, this.#modes.mouseEncoding, cell) : '';
  }

  #tellHost(report: MouseReport, on: 'pane' | 'overlay'): void {
    const action = report.action === 'press' && isLeftButton(report) ? 'click' : report.action;
    if (action !== 'click' && action !== 'wheel-up' && action !== 'wheel-down') return;
    const left = on === 'pane' ? this.#compositor.agentColumns : 0;
    this.#events.emit('input', { type: 'mouse', action, on, at: { ...report.at, column: report.at.column - left } });
  }

  #scroll({ action }: MouseReport): Bytes {
    if (action === 'wheel-sideways') return '';
    if (!this.#modes.onAlternateScreen) {
      this.#compositor.viewport.scrollBy(action === 'wheel-up' ? -WHEEL_LINES : WHEEL_LINES);
      return '';
    }
    if (!this.#modes.isSet(Mode.wheelAsArrows)) return '';
    const arrow = arrowKey(action === 'wheel-up' ? 'up' : 'down', this.#modes.isSet(Mode.applicationCursor));
    return arrow.repeat(WHEEL_LINES);
  }

  #select(report: MouseReport): Bytes {
    const { viewport } = this.#compositor;
    if (report.action === 'press' && isLeftButton(report)) viewport.startSelecting(report.at);
    if (report.action === 'drag') viewport.selectTo(report.at);
    const text = report.action === 'release' && viewport.stopSelecting();
    if (text) this.#events.emit('selected', text);
    return '';
  }
}
