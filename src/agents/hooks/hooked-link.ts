import type { Agent, LinkContext } from '../agent.ts';
import type { AgentStatus, BriefRequest, LinkListener, SessionModel } from '../link/agent-link.ts';
import { BaseLink } from '../link/base-link.ts';
import { type BoxShape, PromptBox } from '../link/prompt-box.ts';
import type { HookDialect } from './hook-event.ts';
import { HookRelay, type RelayParts } from './hook-relay.ts';

/** For an agent that has hooks to hear it by, and a prompt box to type into. */
export abstract class HookedLink extends BaseLink {
  readonly limits: HookDialect;
  protected readonly promptBox: PromptBox;
  protected relay?: HookRelay;
  protected readonly agent: Agent;

  constructor(agent: Agent, dialect: HookDialect, box: BoxShape, context: LinkContext) {
    super(context);
    this.limits = dialect;
    this.agent = agent;
    this.promptBox = new PromptBox(box, context.keyboard, () => this.status());
  }

  abstract status(): Promise<AgentStatus | undefined>;

  override paste(text: string): Promise<void> {
    return this.promptBox.paste(text);
  }

  ask(request: BriefRequest, model: SessionModel, signal: AbortSignal): Promise<string> {
    const { executable, args: launchArguments } = this.context;
    return this.agent.askHeadless({ ...model, executable, launchArguments, prompt: request.withLog(), signal });
  }

  async doubt(): Promise<string | undefined> {
    return this.relay?.doubt();
  }

  /** A doubt is raised only after that wait. */
  async awaitLastReply(): Promise<void> {
    await this.doubt();
  }

  protected relayHooksTo(listener: LinkListener, shownProcess?: RelayParts['shownProcess']): HookRelay {
    this.relay = new HookRelay(
      { agent: this.agent, dialect: this.limits, listener, shownProcess },
      this.context.socket,
    );
    this.relay.once('heard', () => this.update({ hooks: { name: 'working' } }));
    const { withoutHooks: advice } = this.context;
    if (advice) this.update({ hooks: { name: 'off', advice } });
    return this.relay;
  }
}
