import { EventEmitter } from 'node:events';
import type { LinkContext } from '../agent.ts';
import type { Limits } from '../agent-event.ts';
import type { HookState, LinkEvents, Usage } from './agent-link.ts';

/** For an agent that takes text of any length. No model's window holds this much. */
const UNLIMITED = 8_000_000;

/** What the links to all agents have in common. */
export abstract class BaseLink extends EventEmitter<LinkEvents> {
  hooks: HookState = { name: 'awaited' };
  usage: Usage = {};
  readonly limits: Limits = {
    ...{ allowance: UNLIMITED, capacity: UNLIMITED, summaryComesFirst: true },
    sizeOf: ({ length }) => length,
  };
  protected readonly context: LinkContext;

  constructor(context: LinkContext) {
    super();
    this.context = context;
  }

  async paste(text: string): Promise<void> {
    this.context.keyboard.pasteToAgent(text);
  }

  protected update(change: { hooks?: HookState; usage?: Usage }): void {
    Object.assign(this, change);
    this.emit('change');
  }
}
