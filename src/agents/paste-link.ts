import { EventEmitter } from 'node:events';
import type { AgentLink, HookState, LinkEvents, Usage } from '../delivery/agent-link.ts';
import { Failure } from '../failure.ts';
import type { AgentKeyboard } from './agent.ts';

const cannot = (): Promise<never> => Promise.reject(new Failure('This program can only be pasted into.'));

/** The link to a program that we know nothing about: it tells us nothing, and we never press Enter in it. */
export class PasteLink extends EventEmitter<LinkEvents> implements AgentLink {
  readonly hooks: HookState = { name: 'awaited' };
  readonly usage: Usage = {};
  readonly clearingLimit = 0;
  readonly forkSharesCache = false;
  readonly send = cannot;
  readonly fork = cannot;
  readonly #keyboard: AgentKeyboard;

  constructor(keyboard: AgentKeyboard) {
    super();
    this.#keyboard = keyboard;
  }

  listen(): void {}

  async isIdle(): Promise<boolean> {
    return false;
  }

  async attach(text: string): Promise<'pasted'> {
    this.#keyboard.pasteToAgent(text);
    return 'pasted';
  }
}
