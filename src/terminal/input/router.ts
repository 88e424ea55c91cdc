import type { EventEmitter } from 'node:events';
import { type Bytes, decodeUtf8, toBuffer } from '../../text/bytes.ts';
import { agentSize, type Display } from '../display.ts';
import { ESC, Mode } from '../sequences.ts';
import type { Focus, TerminalEvents } from '../terminal.ts';
import { Answers, decodeCursorPosition } from './answers.ts';
import { decodeKey, type Keystroke } from './keys.ts';
import { decodeMouse } from './mouse.ts';
import { Pointer } from './pointer.ts';
import { type Token, Tokenizer } from './tokenizer.ts';

/** How long to wait for the rest of something: when it may be a whole key already, when it cannot be, and in a paste. */
const INPUT_TIMEOUT_MS = { key: 25, sequence: 500, paste: 5000 };
/** The kitty flag under which the Esc key is sent as a sequence. */
const DISAMBIGUATE = 1;

interface Wiring {
  hotkey: string;
  display: Display;
  events: EventEmitter<TerminalEvents>;
  send(bytes: Buffer): void;
}

/** Decides who each piece of input is for. What is the agent's reaches it byte for byte, in the same reads. */
export class InputRouter {
  focus: Focus = 'agent';
  readonly #wiring: Wiring;
  readonly #tokenizer = new Tokenizer();
  readonly #answers: Answers;
  readonly #pointer: Pointer;
  /** Keys whose press was ours, so that their release is too. */
  readonly #pressedForHost = new Set<string>();
  #hostPaste?: { bytes: Bytes; text: Bytes };
  /** Present while the agent is being sent a paste. */
  #afterPaste?: Bytes;
  #forAgent: Bytes = '';
  #flushTimer?: NodeJS.Timeout;

  constructor(wiring: Wiring) {
    const { display, events } = wiring;
    this.#wiring = wiring;
    this.#answers = new Answers(display.modes);
    this.#pointer = new Pointer(display.compositor, display.modes, events);
  }

  receive(chunk: Bytes): void {
    clearTimeout(this.#flushTimer);
    this.#route(this.#tokenizer.read(chunk));
    const { pending, inPaste } = this.#tokenizer;
    if (!pending && !inPaste) return;
    if (!inPaste && chunk === ESC && pending === ESC && this.#escapeIsUrgent()) {
      this.#route(this.#tokenizer.flush());
      return;
    }
    const timeout =
      INPUT_TIMEOUT_MS[inPaste ? 'paste' : pending.startsWith(ESC) && pending.length <= 2 ? 'key' : 'sequence'];
    this.#flushTimer = setTimeout(() => this.#route(this.#tokenizer.flush()), timeout).unref();
  }

  /** Sends something of the host's, after what the user has typed so far and after a paste that is under way. */
  sendToAgent(bytes: Buffer): void {
    if (this.#afterPaste === undefined) this.#forAgent += bytes.toString('latin1');
    else this.#afterPaste += bytes.toString('latin1');
    this.#deliver();
  }

  /** The agent tells Esc from a sequence by its own clock, so ours must add nothing. */
  #escapeIsUrgent(): boolean {
    const isNeverAKey = this.#answers.speaksKitty && this.#wiring.display.modes.keyboardFlags & DISAMBIGUATE;
    return this.focus === 'agent' && !isNeverAKey;
  }

  #route(tokens: Token[]): void {
    for (const token of tokens) {
      if (token.type === 'unit') this.#routeUnit(token.bytes);
      else this.#routePaste(token);
    }
    this.#deliver();
  }

  #deliver(): void {
    const bytes = this.#forAgent;
    this.#forAgent = '';
    if (bytes) this.#wiring.send(toBuffer(bytes));
  }

  #routeUnit(bytes: Bytes): void {
    const { display } = this.#wiring;
    const position = decodeCursorPosition(bytes);
    const asker = position && display.cursorQuestions.answer(position);
    if (asker === 'host') return;
    const mouse = decodeMouse(bytes);
    const stroke = asker || mouse ? undefined : decodeKey(bytes);
    if (stroke) {
      this.#routeKey(stroke, bytes);
    } else if (mouse && display.isComposed) {
      const translated = this.#pointer.handle(mouse, this.focus === 'host', this.#answers.cellPixels);
      this.#forAgent += translated;
    } else {
      const { isComposed, size, compositor } = display;
      this.#answers.overhear(bytes, size);
      this.#forAgent += isComposed ? this.#answers.correct(bytes, size, agentSize(size, compositor.layers)) : bytes;
    }
  }

  #routeKey({ key, identity, phase }: Keystroke, bytes: Bytes): void {
    const { events, hotkey } = this.#wiring;
    if (phase === 'release') {
      if (!this.#pressedForHost.delete(identity)) this.#forAgent += bytes;
    } else if (key?.name === hotkey) {
      this.#pressedForHost.add(identity);
      if (phase === 'press') events.emit('hotkey');
    } else if (this.focus === 'host') {
      this.#pressedForHost.add(identity);
      if (key) events.emit('input', { type: 'key', bytes: toBuffer(bytes), ...key });
    } else {
      this.#pressedForHost.delete(identity);
      this.#forAgent += bytes;
      if (key) this.#typed(key.name === 'enter');
    }
  }

  /** A paste stays with whoever had the focus when it began. */
  #routePaste({ type, bytes }: Token): void {
    const { display, events } = this.#wiring;
    // We turn bracketing on for our own sake, so an agent that did not ask for it is spared the markers.
    const isUnwanted = type !== 'pasted' && display.isComposed && !display.modes.isSet(Mode.bracketedPaste);
    const wanted = isUnwanted ? '' : bytes;
    if (type === 'paste-start' && this.focus === 'host') this.#hostPaste = { bytes: '', text: '' };
    const paste = this.#hostPaste;
    if (!paste) {
      this.#forAgent += wanted;
      if (type === 'pasted') return;
      this.#forAgent += this.#afterPaste ?? '';
      this.#afterPaste = type === 'paste-start' ? '' : undefined;
      this.#typed(false);
      return;
    }
    paste.bytes += wanted;
    if (type === 'pasted') paste.text += bytes;
    if (type !== 'paste-end') return;
    this.#hostPaste = undefined;
    events.emit('input', { type: 'paste', text: decodeUtf8(paste.text), bytes: toBuffer(paste.bytes) });
  }

  #typed(submits: boolean): void {
    this.#wiring.display.compositor.expectEcho();
    this.#wiring.events.emit('typed', { submits });
  }
}
