import { EventEmitter } from 'node:events';
import type { Agent, LinkContext } from '../agent.ts';
import type { HookDialect } from '../hooks/hook-event.ts';
import { HookRelay } from '../hooks/hook-relay.ts';
import { Outbox } from '../hooks/outbox.ts';
import type {
  AgentStatus,
  BriefRequest,
  HookState,
  LinkEvents,
  LinkListener,
  SessionModel,
  Usage,
} from './agent-link.ts';
import { type BoxShape, PromptBox } from './prompt-box.ts';

/** What the links to all agents share: hooks to hear them by, and a prompt box to type into. */
export abstract class HookedLink extends EventEmitter<LinkEvents> {
  hooks: HookState = { name: 'awaited' };
  usage: Usage = {};
  readonly outbox: Outbox;
  readonly capacity: number;
  readonly summaryComesFirst: boolean;
  protected readonly context: LinkContext;
  protected readonly promptBox: PromptBox;
  protected relay?: HookRelay;
  readonly #agent: Agent;
  readonly #dialect: HookDialect;

  constructor(agent: Agent, box: BoxShape, context: LinkContext, variant?: string) {
    super();
    this.#dialect = agent.dialect(variant);
    this.#agent = agent;
    this.context = context;
    this.outbox = new Outbox(context.socket.dueFlag, this.#dialect);
    this.capacity = this.#dialect.capacity;
    this.summaryComesFirst = this.#dialect.summaryComesFirst;
    this.promptBox = new PromptBox(box, context.keyboard, () => this.status());
  }

  abstract status(): Promise<AgentStatus | undefined>;

  paste(text: string): Promise<void> {
    return this.promptBox.paste(text);
  }

  ask(request: BriefRequest, model: SessionModel, signal: AbortSignal): Promise<string> {
    const { executable, args: launchArguments } = this.context;
    return this.#agent.askHeadless({ ...model, executable, launchArguments, prompt: request.withLog(), signal });
  }

  protected relayHooksTo(listener: LinkListener): HookRelay {
    const parts = { agentId: this.#agent.id, dialect: this.#dialect, outbox: this.outbox, listener };
    this.relay = new HookRelay(parts, this.context.socket);
    this.relay.once('heard', () => this.update({ hooks: { name: 'working' } }));
    return this.relay;
  }

  protected update(change: { hooks: HookState } | { usage: Usage }): void {
    Object.assign(this, change);
    this.emit('change');
  }
}
