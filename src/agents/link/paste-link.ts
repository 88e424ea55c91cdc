import { EventEmitter } from 'node:events';
import { Failure } from '../../platform/failure.ts';
import type { AgentKeyboard } from '../agent.ts';
import type { Limits } from '../agent-event.ts';
import type { AgentLink, HookState, LinkEvents, Usage } from './agent-link.ts';

const cannot = (): Promise<never> => Promise.reject(new Failure('This program can only be pasted into.'));

/** The link to a program that we know nothing about: it tells us nothing, and we never press Enter in it. */
export class PasteLink extends EventEmitter<LinkEvents> implements AgentLink {
  readonly hooks: HookState = { name: 'off' };
  readonly usage: Usage = {};
  readonly limits: Limits = { allowance: 0, sizeOf: ({ length }) => length, capacity: 0, summaryComesFirst: false };
  readonly canAppend = false;
  readonly append = cannot;
  readonly send = cannot;
  readonly goBack = cannot;
  readonly ask = cannot;
  readonly #keyboard: AgentKeyboard;

  constructor(keyboard: AgentKeyboard) {
    super();
    this.#keyboard = keyboard;
  }

  listen(): void {}

  async doubt(): Promise<undefined> {}

  async status(): Promise<undefined> {}

  async paste(text: string): Promise<void> {
    this.#keyboard.pasteToAgent(text);
  }
}
