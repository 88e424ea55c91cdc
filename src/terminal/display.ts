import type { EventEmitter } from 'node:events';
import type { Bytes } from '../text/bytes.ts';
import { AgentModes } from './output/agent-modes.ts';
import { CursorQuestions } from './output/cursor-questions.ts';
import { asksCursorPosition, purposeOf, statusOf, titleOf } from './output/purpose.ts';
import { scan, WholeSequences } from './output/scanner.ts';
import { WindowMarks } from './output/window-marks.ts';
import type { RealTerminal } from './process/real-terminal.ts';
import { Compositor, type Layers, type Room } from './screen/compositor.ts';
import { Emulator } from './screen/emulator.ts';
import { ASK_CURSOR_POSITION, Mode, moveTo, setMode } from './sequences.ts';
import type { Frame, Point, Size, TerminalEvents } from './terminal.ts';
import { TerminalState } from './terminal-state.ts';

/** A window being dragged has many sizes. Inline agents print everything again for each that they are told of. */
const SETTLE_MS = 50;
/** A round trip over a slow connection. */
const MAX_ANSWER_MS = 300;
/** How many titles, questions and notifications may wait while another program has the terminal. */
const MAX_POSTPONED = 256;

interface Wiring {
  real: RealTerminal;
  events: EventEmitter<TerminalEvents>;
  resizeAgent(size: Size): void;
}

export function agentSize({ columns, rows }: Size, { paneColumns, statusRows }: Room): Size {
  return { columns: columns - paneColumns, rows: rows - statusRows };
}

const isAny = ({ paneColumns, statusRows }: Room): boolean => paneColumns + statusRows > 0;

/** Gets the agent's output onto the real terminal: unchanged while we have nothing to show, else through the compositor. */
export class Display {
  readonly modes = new AgentModes();
  readonly cursorQuestions = new CursorQuestions();
  readonly emulator: Emulator;
  readonly compositor: Compositor;
  readonly #wiring: Wiring;
  readonly #state: TerminalState;
  readonly #wholeSequences = new WholeSequences();
  readonly #marks = new WindowMarks();
  #size: Size;
  #isAway = false;
  #postponed: Bytes[] = [];
  #settling?: NodeJS.Timeout;
  #hasUnpainted = false;

  constructor(wiring: Wiring, size: Size, room: Room, overlay?: Frame) {
    const { real } = wiring;
    this.#wiring = wiring;
    this.#size = size;
    this.emulator = new Emulator(agentSize(size, room));
    this.compositor = new Compositor(this.emulator, this.modes, (text) => real.write(text));
    this.#state = new TerminalState(real, this.emulator, this.modes);
    if (isAny(room) || overlay) {
      this.show({ ...room, overlay });
    } else {
      this.#state.beginDirect();
      this.#askCursor((position) => this.#state.current === 'direct' && this.emulator.startAt(position));
    }
  }

  get size(): Size {
    return this.#size;
  }

  get isComposed(): boolean {
    return this.#state.current === 'composed';
  }

  receive(chunk: Bytes): void {
    const output = this.#wholeSequences.take(chunk);
    if (this.#state.current === 'direct') this.#wiring.real.writeBytes(output);
    scan(output, this.#onDrawing, this.#onNotable);
    this.#state.mirrorModes();
    if (this.#hasUnpainted && this.isComposed) this.compositor.pacer.agentDrew();
    this.#hasUnpainted = false;
  }

  show(changes: Partial<Layers>): void {
    const { layers } = this.compositor;
    if (Object.entries(changes).every(([name, value]) => layers[name as keyof Layers] === value)) return;
    this.compositor.layers = { ...layers, ...changes };
    this.#arrange();
  }

  /** The terminal may have cut or reflowed the screen even if it is back at the same size, so all is painted again. */
  resize(size: Size, room: Room): void {
    this.#size = size;
    this.compositor.layers = { ...this.compositor.layers, ...room };
    clearTimeout(this.#settling);
    this.#settling = undefined;
    if (this.isComposed) {
      this.compositor.start(size);
      this.#settling = setTimeout(() => this.#settle(), SETTLE_MS);
    } else if (this.#state.current === 'direct') {
      this.#resizeEmulator(size);
    }
    this.#arrange();
  }

  /** Sends something that is not drawing, such as a title, as soon as the terminal is ours. */
  forward(bytes: Bytes): void {
    if (this.#isAway) {
      this.#postponed = [...this.#postponed.slice(1 - MAX_POSTPONED), bytes];
      return;
    }
    // The answer to a question may depend on a mode that was set just before it.
    this.#state.mirrorModes();
    this.#wiring.real.writeBytes(bytes);
  }

  /** Resolves when the terminal has answered all that it has been asked, so that no answer lands in the shell. */
  answered(): Promise<void> {
    return new Promise((resolve) => {
      this.#askCursor(() => resolve());
      setTimeout(resolve, MAX_ANSWER_MS);
    });
  }

  /** Undoes every mode. The agent's output is left on show unless the terminal is only lent. */
  leave(reason: 'lent' | 'suspended' | 'ended'): void {
    this.compositor.stop();
    if (reason === 'lent') this.#state.clear();
    else this.#state.handOver();
    if (reason === 'ended') this.#state.printAlternateScreen();
    this.#wiring.real.writeBytes(this.#marks.undo());
    this.cursorQuestions.forget();
    this.#isAway = true;
  }

  comeBack(): void {
    this.#isAway = false;
    this.#arrange();
    this.forward(this.#marks.redo() + this.#postponed.splice(0).join(''));
    this.compositor.forgetCursor();
  }

  #askCursor(onAnswer: (position: Point) => void): void {
    this.cursorQuestions.askedBy(onAnswer);
    this.#wiring.real.write(ASK_CURSOR_POSITION);
  }

  #settle(): void {
    this.#settling = undefined;
    this.#arrange();
  }

  /** Brings the terminal, the agent's size and the picture into line with the layers. */
  #arrange(): void {
    if (this.#isAway) return;
    const { layers } = this.compositor;
    const isComposing =
      isAny(layers) || layers.overlay !== undefined || layers.notice !== undefined || !!this.#settling;
    const wanted = isComposing ? 'composed' : 'direct';
    const isChanging = this.#state.current !== wanted;
    if (isChanging) {
      this.#wiring.real.write(setMode(Mode.synchronizedOutput, true));
      this.compositor.stop();
      this.#state.vacate();
    }
    if (!this.#settling) this.#resizeEmulator(agentSize(this.#size, layers));
    if (isChanging && isComposing) {
      this.#state.enterComposed();
      this.compositor.start(this.#size);
    }
    if (isChanging && !isComposing) this.#state.enterDirect();
    if (isComposing) this.compositor.repaint();
    if (isChanging) this.#wiring.real.write(setMode(Mode.synchronizedOutput, false));
  }

  #resizeEmulator(size: Size): void {
    const { columns, rows } = this.emulator.size;
    if (size.columns === columns && size.rows === rows) return;
    this.compositor.viewport.reset();
    this.emulator.resize(size);
    this.#state.noteResize();
    this.#wiring.resizeAgent(size);
    // Setting this mode again makes the terminal report its size, which the agent is waiting for.
    if (this.modes.isSet(Mode.resizeReports)) this.forward(setMode(Mode.resizeReports, true));
  }

  readonly #onDrawing = (bytes: Bytes): void => {
    this.emulator.feed(bytes);
    this.#hasUnpainted = true;
  };

  readonly #onNotable = (sequence: Bytes): void => {
    const purpose = purposeOf(sequence);
    if (purpose === 'emulated') this.#emulate(sequence);
    else if (purpose !== 'dropped') this.#relay(sequence, purpose === 'forwarded-at-cursor');
  };

  #emulate(sequence: Bytes): void {
    const wasInFrame = this.modes.isSet(Mode.synchronizedOutput);
    this.modes.follow(sequence);
    this.#state.noteSequence(sequence);
    this.#onDrawing(sequence);
    const isInFrame = this.modes.isSet(Mode.synchronizedOutput);
    if (isInFrame && !wasInFrame) this.compositor.pacer.openFrame();
    if (wasInFrame && !isInFrame) {
      this.compositor.pacer.closeFrame();
      this.#hasUnpainted = false;
    }
  }

  #relay(sequence: Bytes, needsCursor: boolean): void {
    this.#marks.follow(sequence);
    if (asksCursorPosition(sequence)) this.cursorQuestions.askedBy('agent');
    if (this.#state.current !== 'direct') this.forward(needsCursor ? this.#atAgentCursor(sequence) : sequence);
    const status = statusOf(sequence);
    // Later, because a listener may change the layers, and the rest of this read has still to be followed.
    if (status) queueMicrotask(() => this.#wiring.events.emit('status', status));
    const title = titleOf(sequence);
    if (title !== undefined) queueMicrotask(() => this.#wiring.events.emit('title', title));
  }

  /** The agent's area starts at the terminal's corner, so the real terminal can answer for it, and in the right order. */
  #atAgentCursor(sequence: Bytes): Bytes {
    this.compositor.forgetCursor();
    this.#hasUnpainted = true;
    return moveTo(this.emulator.cursor) + sequence;
  }
}
