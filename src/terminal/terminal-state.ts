import type { Bytes } from '../text/bytes.ts';
import type { AgentModes } from './output/agent-modes.ts';
import { changeModes, composedModes, ORDINARY_MODES, type TerminalModes } from './output/terminal-modes.ts';
import type { RealTerminal } from './process/real-terminal.ts';
import { redoDrawingState, undoDrawingState } from './screen/drawing-state.ts';
import type { Emulator } from './screen/emulator.ts';
import { endOfContent, flow } from './screen/flow.ts';
import { NormalScreen } from './screen/normal-screen.ts';
import { ERASE_SCROLLBACK, Mode, NEW_LINE, popKeyboardFlags, pushKeyboardFlags, setMode } from './sequences.ts';

/**
 * Who is drawing on the real terminal.
 * - `direct`: the agent, whose bytes pass through.
 * - `composed`: we are, on the alternate screen.
 * - `vacant`: nobody of ours. The normal screen is up, with the cursor where the agent's rows would begin.
 */
type State = 'direct' | 'composed' | 'vacant';

/** Owns every mode of the real terminal, and each move between the three states. All moves go by way of `vacant`. */
export class TerminalState {
  #current: State = 'vacant';
  readonly #real: RealTerminal;
  readonly #emulator: Emulator;
  readonly #agent: AgentModes;
  readonly #normalScreen: NormalScreen;
  /** The real terminal's modes, except while the agent sets them itself. */
  #modes: TerminalModes = ORDINARY_MODES;
  #keyboardFlags = 0;

  constructor(real: RealTerminal, emulator: Emulator, agent: AgentModes) {
    this.#real = real;
    this.#emulator = emulator;
    this.#agent = agent;
    this.#normalScreen = new NormalScreen(emulator);
  }

  get current(): State {
    return this.#current;
  }

  /** At launch there is nothing to restore, and the agent starts where the shell left the cursor. */
  beginDirect(): void {
    this.#real.passNewlinesUnchanged();
    this.#current = 'direct';
  }

  enterDirect(): void {
    this.#real.passNewlinesUnchanged();
    this.#real.write(
      this.#normalScreen.restore() +
        redoDrawingState(this.#emulator, this.#agent) +
        this.#changeModes(this.#agent.lasting),
    );
    this.#current = 'direct';
  }

  enterComposed(): void {
    this.#real.write(setMode(Mode.alternateScreen, true) + setMode(Mode.autowrap, false));
    this.#current = 'composed';
    this.mirrorModes();
  }

  /** Lasting modes stay as they are, so that no key or paste arrives in the wrong form between two states. */
  vacate(): void {
    if (this.#current === 'direct') this.#real.write(this.#leaveDirect() + this.#normalScreen.withdraw());
    else if (this.#current === 'composed') this.#real.write(this.#leaveComposed());
    this.#current = 'vacant';
  }

  /** Vacates, and undoes every mode. */
  clear(): void {
    this.vacate();
    const cursorAndFrame = setMode(Mode.cursorVisible, true) + setMode(Mode.synchronizedOutput, false);
    this.#real.write(this.#changeModes(ORDINARY_MODES) + cursorAndFrame);
  }

  /** Clears the terminal for the shell, with the agent's output on show above the cursor. */
  handOver(): void {
    const wasDirect = this.#current === 'direct';
    if (wasDirect) this.#real.write(this.#leaveDirect());
    else this.vacate();
    this.#current = 'vacant';
    this.clear();
    this.#real.write(wasDirect ? this.#normalScreen.stepPast() : this.#normalScreen.handOver());
  }

  /** An agent that dies on the alternate screen has often just said why. */
  printAlternateScreen(): void {
    const page = this.#emulator.current.active;
    const { columns } = this.#emulator.size;
    const end = this.#agent.onAlternateScreen ? endOfContent(page, columns, 0) : 0;
    if (end > 0) this.#real.write(flow(page, columns, 0, end) + NEW_LINE);
  }

  /** While we compose, passes on the agent's changes to the modes that shape its input. */
  mirrorModes(): void {
    if (this.#current !== 'composed') return;
    const { lasting, keyboardFlags } = this.#agent;
    this.#real.write(this.#changeModes(composedModes(lasting)) + this.#changeKeyboard(keyboardFlags));
  }

  noteSequence(sequence: Bytes): void {
    if (sequence === ERASE_SCROLLBACK && this.#current !== 'direct') this.#normalScreen.noteErasure();
  }

  noteResize(): void {
    this.#normalScreen.noteResize();
  }

  #leaveDirect(): string {
    this.#modes = this.#agent.lasting;
    return undoDrawingState(this.#emulator, this.#agent);
  }

  #leaveComposed(): string {
    return this.#changeKeyboard(0) + setMode(Mode.alternateScreen, false) + setMode(Mode.autowrap, true);
  }

  #changeModes(modes: TerminalModes): string {
    const changes = changeModes(this.#modes, modes);
    this.#modes = modes;
    return changes;
  }

  /** However deep the agent's stack, we hold at most one entry on the real one. */
  #changeKeyboard(flags: number): string {
    const previous = this.#keyboardFlags;
    this.#keyboardFlags = flags;
    if (flags === previous) return '';
    return (previous ? popKeyboardFlags(1) : '') + (flags ? pushKeyboardFlags(flags) : '');
  }
}
