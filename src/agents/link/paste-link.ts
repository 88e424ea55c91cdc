import { EventEmitter } from 'node:events';
import { Failure } from '../../platform/failure.ts';
import type { HostSocket } from '../../platform/socket.ts';
import type { AgentKeyboard } from '../agent.ts';
import { Outbox } from '../hooks/outbox.ts';
import type { AgentLink, HookState, LinkEvents, Usage } from './agent-link.ts';

const cannot = (): Promise<never> => Promise.reject(new Failure('This program can only be pasted into.'));

/** The link to a program that we know nothing about: it tells us nothing, and we never press Enter in it. */
export class PasteLink extends EventEmitter<LinkEvents> implements AgentLink {
  readonly hooks: HookState = { name: 'off' };
  readonly usage: Usage = {};
  readonly outbox: Outbox;
  readonly capacity = 0;
  readonly summaryComesFirst = false;
  readonly send = cannot;
  readonly goBack = cannot;
  readonly ask = cannot;
  readonly #keyboard: AgentKeyboard;

  constructor(keyboard: AgentKeyboard, socket: HostSocket) {
    super();
    this.#keyboard = keyboard;
    this.outbox = new Outbox(socket.dueFlag, { allowance: 0, sizeOf: ({ length }) => length });
  }

  listen(): void {}

  async status(): Promise<undefined> {}

  async append(): Promise<boolean> {
    return false;
  }

  async paste(text: string): Promise<void> {
    this.#keyboard.pasteToAgent(text);
  }
}
