import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { LinkContext } from '../agent.ts';
import type { Limits } from '../agent-event.ts';
import type { HookState, LinkEvents, Usage } from './agent-link.ts';

/** For an agent that takes a whole text in one answer, and counts characters. */
export function limitsOfLength(longest: number): Limits {
  return { allowance: longest, capacity: longest, summaryComesFirst: true, sizeOf: ({ length }) => length };
}

/** What the links to all agents have in common. */
export abstract class BaseLink extends EventEmitter<LinkEvents> {
  hooks: HookState = { name: 'awaited' };
  usage: Usage = {};
  protected readonly context: LinkContext;

  constructor(context: LinkContext) {
    super();
    this.context = context;
  }

  async paste(text: string): Promise<void> {
    this.context.keyboard.pasteToAgent(text);
  }

  protected update(change: { hooks?: HookState; usage?: Usage }): void {
    const before = [this.hooks, this.usage];
    Object.assign(this, change);
    if (!isDeepStrictEqual(before, [this.hooks, this.usage])) this.emit('change');
  }
}
