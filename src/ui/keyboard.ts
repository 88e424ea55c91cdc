import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Input, Terminal } from '../terminal/terminal.ts';

/** Keys closer together than this belong to one burst of typing, or to one held key. */
const BURST_MS = 500;

export type InputHandler = (input: Input) => void;
type KeyOrPaste = Exclude<Input, { type: 'mouse' }>;

/** Decides who gets what the user types: the agent, one of our screens, or for a moment nobody. */
export class Keyboard extends EventEmitter<{ owner: [owner: InputHandler | undefined] }> {
  readonly #terminal: Terminal;
  #owner?: InputHandler;
  #stray?: { matches(input: KeyOrPaste): boolean; timer: NodeJS.Timeout };
  #holds = 0;
  #heldBack: Buffer[] = [];
  #typingUntil = 0;

  constructor(terminal: Terminal) {
    super();
    this.#terminal = terminal;
    terminal.on('typed', ({ submits }) => {
      this.#typingUntil = submits ? 0 : Date.now() + BURST_MS;
    });
  }

  giveTo(owner: InputHandler): void {
    this.#owner = owner;
    this.#stopDiscarding();
    this.emit('owner', owner);
  }

  /** Keys that `isStray` picks out were still meant for us, and are discarded until they pause or another key comes. */
  giveToAgent(isStray?: (input: KeyOrPaste) => boolean): void {
    this.#owner = undefined;
    clearTimeout(this.#stray?.timer);
    this.#stray = isStray && { matches: isStray, timer: setTimeout(() => this.#stopDiscarding(), BURST_MS) };
    this.#setFocus();
    this.emit('owner', undefined);
  }

  /** A screen that opened in the middle of a word would take the rest of it for commands. */
  async pauseInTyping(): Promise<void> {
    while (Date.now() < this.#typingUntil) await sleep(this.#typingUntil - Date.now());
  }

  async withInputHeld<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#holds++;
    this.#setFocus();
    try {
      return await work();
    } finally {
      if (--this.#holds === 0) this.#terminal.sendToAgent(Buffer.concat(this.#heldBack.splice(0)));
      this.#setFocus();
    }
  }

  route(input: KeyOrPaste): void {
    if (this.#owner) {
      this.#owner(input);
    } else if (this.#stray?.matches(input)) {
      this.#stray.timer.refresh();
    } else {
      if (this.#holds > 0) this.#heldBack.push(input.bytes);
      else this.#terminal.sendToAgent(input.bytes);
      this.#stopDiscarding();
    }
  }

  #stopDiscarding(): void {
    clearTimeout(this.#stray?.timer);
    this.#stray = undefined;
    this.#setFocus();
  }

  #setFocus(): void {
    this.#terminal.setFocus(this.#owner || this.#stray || this.#holds > 0 ? 'host' : 'agent');
  }
}
