import { setTimeout as sleep } from 'node:timers/promises';
import { Failure, messageOf } from '../../platform/failure.ts';
import type { Agent, LinkContext } from '../agent.ts';
import type { Route, SessionRef } from '../agent-event.ts';
import type { HookRelay } from '../hooks/hook-relay.ts';
import { HookedLink } from '../hooks/hooked-link.ts';
import type {
  AgentInput,
  AgentLink,
  AgentStatus,
  BriefRequest,
  LinkListener,
  SessionModel,
} from '../link/agent-link.ts';
import { ANOTHER_CONVERSATION, doubtAbout } from '../link/doubt.ts';
import { flagAgainstHooks } from './arguments.ts';
import { claudeBox } from './box-shape.ts';
import { claudeDialect } from './hooks.ts';
import { ModChannel, type ModListener } from './mod-channel.ts';
import type { Order } from './mod-protocol.ts';
import { readState, sessionOf } from './state-file.ts';

const STATE_POLL_MS = 500;
/** SessionStart follows the state file within a second; this allows for a loaded machine. */
const POLLS_BEFORE_HOOKS_ARE_OFF = 8;

// Claude Code compacts this far short of its window, and treats a larger window as this one.
const COMPACTION_RESERVE = 33_000;
const LARGEST_COMPACTION_WINDOW = 400_000;

/** Reaches Claude Code through its mod where it can, and through classic hooks and the prompt box where it cannot. */
export class ClaudeLink extends HookedLink implements AgentLink {
  readonly #mod = new ModChannel();
  /** A compaction that the mod lets go comes back as PreCompact, which knows less of the conversation. */
  #seenByMod?: { isAnswered: boolean; doubt?: string };
  /** As Claude Code names it. The transcript has the provider's name for it, which a gateway may not take. */
  #model?: string;

  constructor(agent: Agent, context: LinkContext) {
    super(agent, claudeDialect, claudeBox, context);
  }

  get canAppend(): boolean {
    return this.#mod.loaded;
  }

  listen(listener: LinkListener): void {
    const { settings, socket } = this.context;
    const relay = this.relayHooksTo({
      ...listener,
      heard: async (event, hungUp) => {
        if (event.name !== 'compacting') return listener.heard(event, hungUp);
        const { isAnswered, doubt } = this.#seenByMod ?? {};
        this.#seenByMod = undefined;
        if (isAnswered && event.trigger === 'auto') return { do: 'allow' };
        return listener.heard({ ...event, doubt: event.doubt ?? doubt }, hungUp);
      },
    });
    relay.on('heard', (event) => {
      if (event.name === 'turn-ended') this.#model = event.model;
      // The hooks can only estimate what the mod knows.
      if (event.name !== 'turn-ended' || !event.window || this.#mod.loaded) return;
      const compactsAt = Math.min(event.window, LARGEST_COMPACTION_WINDOW) - COMPACTION_RESERVE;
      this.update({ usage: { window: event.window, compactsAt } });
    });
    const modListener: ModListener = {
      compacting: async ({ sessionId, lastRecord, ...compaction }, hungUp) => {
        const session = relay.session?.id === sessionId ? relay.session : undefined;
        const lastMessage = lastRecord && `"uuid":"${lastRecord}"`;
        const doubt = session ? await doubtAbout(this.agent, session, lastMessage) : ANOTHER_CONVERSATION;
        const isOurs = session !== undefined && !doubt && settings.route !== 'clear';
        this.#seenByMod = { isAnswered: isOurs && compaction.trigger === 'auto', doubt };
        if (!isOurs) return { do: 'allow' };
        return listener.heard({ name: 'compacting', route: 'in-place', session, ...compaction }, hungUp);
      },
      summarised: async (summary) =>
        relay.session && listener.heard({ name: 'summarised', session: relay.session, summary }),
      measured: (usage) => this.update({ usage }),
    };
    socket.serve('/mod', (request) => this.#mod.handle(request, modListener));
    void this.#watchWithoutHooks(relay);
  }

  async status(): Promise<AgentStatus | undefined> {
    return (await readState(this.context.keyboard.agentPid, this.relay?.session?.id))?.status;
  }

  send(input: AgentInput, signal: AbortSignal): Promise<void> {
    return 'prompt' in input
      ? this.#orderOrType({ do: 'submit', text: input.prompt }, input.prompt, signal)
      : this.#command(input.command, input.args, signal);
  }

  async append(text: string): Promise<void> {
    await this.#mod.order({ do: 'append', text });
  }

  async goBack(session: SessionRef, route: Route, signal: AbortSignal): Promise<void> {
    if (route === 'clear') return this.#command('resume', session.id, signal);
    await this.#mod.order({ do: 'restore' }).catch((error: unknown) => {
      throw new Failure(`Claude Code cannot go back: ${messageOf(error)}.`);
    });
  }

  /** A fork sends the whole conversation again, which is cheap only while the prompt cache holds it. */
  override async ask(request: BriefRequest, recorded: SessionModel, signal: AbortSignal): Promise<string> {
    const headless = (): Promise<string> =>
      super.ask(request, { ...recorded, model: this.#model ?? recorded.model }, signal);
    if (!this.#mod.loaded || (this.usage.cacheWarmUntil ?? 0) <= Date.now()) return headless();
    try {
      return await this.#mod.order({ do: 'fork', prompt: request.inConversation }, signal);
    } catch (error) {
      // A resumed session has no request to share until its next turn.
      if (messageOf(error) === 'nothing-to-fork') return headless();
      throw error;
    }
  }

  #command(command: string, args: string | undefined, signal: AbortSignal): Promise<void> {
    return this.#orderOrType({ do: 'command', command, args }, `/${command} ${args ?? ''}`.trim(), signal);
  }

  /** Even a loaded mod is refused from an Esc until the user's next input. */
  async #orderOrType(order: Order, typed: string, signal: AbortSignal): Promise<void> {
    await this.#mod.order(order).catch(() => this.promptBox.submit(typed, signal));
  }

  /** Until a hook speaks: notices that hooks are off, and keeps the pane on the right session without them. */
  async #watchWithoutHooks(relay: HookRelay): Promise<void> {
    const flag = flagAgainstHooks(this.context.args);
    const cause = flag ? `${flag} turns hooks off` : 'Hooks are off (is disableAllHooks set?)';
    const advice = `${cause}, so /compact is left to Claude Code.`;
    let pollsLeft = flag ? 0 : POLLS_BEFORE_HOOKS_ARE_OFF;
    for (;;) {
      await sleep(STATE_POLL_MS);
      const state = await readState(this.context.keyboard.agentPid);
      if (this.hooks.name === 'working') return;
      if ((state || flag) && pollsLeft-- === 0) this.update({ hooks: { name: 'off', advice } });
      if (state && pollsLeft < 0) await relay.found(sessionOf(state), 'noticed');
    }
  }
}
