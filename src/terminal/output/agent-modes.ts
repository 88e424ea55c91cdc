import type { Bytes } from '../../text/bytes.ts';
import { Mode } from '../sequences.ts';
import {
  ALTERNATE_SCREENS,
  DRAWING_MODES,
  isOnByDefault,
  type KeyboardStack,
  MOUSE_ENCODINGS,
  MOUSE_TRACKING,
  ORDINARY_KEYBOARD,
  ORDINARY_MODES,
  type TerminalModes,
} from './terminal-modes.ts';

/** Deeper than any terminal's own stack, so that unwinding ours always empties theirs. */
const MAX_KEYBOARD_DEPTH = 1024;
const OTHER_KEYS_RESOURCE = 4;
const SOFTLY_RESET: number[] = [Mode.applicationCursor, Mode.origin, Mode.autowrap, Mode.cursorVisible];

/** Every mode that the agent has set, followed from its output, so that each can be imitated, undone and redone. */
export class AgentModes {
  /** Replaced, never changed, so that an earlier value can be compared with it. */
  lasting: TerminalModes = ORDINARY_MODES;
  keyboards = { normal: ORDINARY_KEYBOARD, alternate: ORDINARY_KEYBOARD };
  onAlternateScreen = false;
  readonly #flippedForDrawing = new Set<number>();

  get keyboardFlags(): number {
    return this.#keyboard.at(-1) ?? 0;
  }

  get mouseTracking(): number | undefined {
    return this.#latestOf(MOUSE_TRACKING);
  }

  get mouseEncoding(): number | undefined {
    return this.#latestOf(MOUSE_ENCODINGS);
  }

  isSet(mode: number): boolean {
    if (ALTERNATE_SCREENS.includes(mode)) return this.onAlternateScreen;
    return (this.#flippedForDrawing.has(mode) || this.lasting.flipped.has(mode)) !== isOnByDefault(mode);
  }

  follow(sequence: Bytes): void {
    const [, prefix, parameters = '', final] = /^.(\[[<=>?]?|)([\d;]*)([ !]?[=>a-z])$/.exec(sequence) ?? [];
    const numbers = parameters.split(';').map(Number);
    const [first = 0, second = 0] = numbers;
    switch (`${prefix}${final}`) {
      case '[?h':
      case '[?l':
        for (const mode of numbers) this.#set(mode, final === 'h');
        break;
      case '[>u':
        if (this.#keyboard.length < MAX_KEYBOARD_DEPTH) this.#keyboard = [...this.#keyboard, first];
        break;
      case '[<u':
        this.#popKeyboard(first || 1);
        break;
      case '[=u':
        this.#keyboard = this.#keyboard.with(-1, combineFlags(this.keyboardFlags, first, second));
        break;
      case '[>m':
        if (first === OTHER_KEYS_RESOURCE || parameters === '') this.#change({ otherKeys: second });
        break;
      case '[ q':
        this.#change({ cursorShape: first });
        break;
      case '=':
      case '>':
        this.#change({ applicationKeypad: final === '=' });
        break;
      case '[!p':
        for (const mode of SOFTLY_RESET) this.#set(mode, isOnByDefault(mode));
        this.#change({ applicationKeypad: false });
        break;
      case 'c':
        this.#reset();
        break;
    }
  }

  get #keyboard(): KeyboardStack {
    return this.keyboards[this.onAlternateScreen ? 'alternate' : 'normal'];
  }

  set #keyboard(stack: KeyboardStack) {
    this.keyboards[this.onAlternateScreen ? 'alternate' : 'normal'] = stack;
  }

  #popKeyboard(count: number): void {
    this.#keyboard = count < this.#keyboard.length ? this.#keyboard.slice(0, -count) : ORDINARY_KEYBOARD;
  }

  #set(mode: number, on: boolean): void {
    if (ALTERNATE_SCREENS.includes(mode)) {
      this.onAlternateScreen = on;
      return;
    }
    const isForDrawing = DRAWING_MODES.includes(mode);
    const flipped = isForDrawing ? this.#flippedForDrawing : new Set(this.lasting.flipped);
    flipped.delete(mode);
    if (on !== isOnByDefault(mode)) flipped.add(mode);
    if (!isForDrawing) this.#change({ flipped });
  }

  #change(changes: Partial<TerminalModes>): void {
    this.lasting = { ...this.lasting, ...changes };
  }

  #latestOf(family: number[]): number | undefined {
    return [...this.lasting.flipped].findLast((mode) => family.includes(mode));
  }

  #reset(): void {
    this.lasting = ORDINARY_MODES;
    this.keyboards = { normal: ORDINARY_KEYBOARD, alternate: ORDINARY_KEYBOARD };
    this.onAlternateScreen = false;
    this.#flippedForDrawing.clear();
  }
}

function combineFlags(current: number, given: number, how: number): number {
  if (how === 2) return current | given;
  return how === 3 ? current & ~given : given;
}
