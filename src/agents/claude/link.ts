import * as v from 'valibot';
import { Failure, messageOf } from '../../platform/failure.ts';
import { waitUntil } from '../../platform/wait-until.ts';
import type { Agent, LinkContext } from '../agent.ts';
import type { Route, SessionRef } from '../agent-event.ts';
import type { HookEvent } from '../hooks/hook-event.ts';
import { HookedLink } from '../hooks/hooked-link.ts';
import type {
  AgentInput,
  AgentLink,
  AgentStatus,
  BriefRequest,
  LinkListener,
  SessionModel,
} from '../link/agent-link.ts';
import { doubtAbout } from '../link/doubt.ts';
import { claudeBox } from './box-shape.ts';
import { blockByUser, gapIn } from './doubts.ts';
import { claudeDialect } from './hooks.ts';
import { ModChannel, type ModListener } from './mod-channel.ts';
import type { Held, Order } from './mod-protocol.ts';
import { ShownProcess } from './shown-process.ts';
import { statusIn } from './state-file.ts';
import { estimatedUsage } from './threshold.ts';
import { continuedIn } from './transcript/format.ts';

/** For a conversation that the terminal does not show. Installed hooks see to it, if there are any. */
const FOREIGN: ModListener = {
  begins: () => false,
  compacting: async () => ({ do: 'allow' }),
  summarised: async () => undefined,
  prompted: async () => undefined,
  measured: () => {},
};
/** A mod and the hooks of its process start within a moment of each other. */
const HOOK_LAG_MS = 3000;
const ModCall = v.object({ sessionId: v.string() });

/** Reaches Claude Code through its mod where it can, and through classic hooks and the prompt box where it cannot. */
export class ClaudeLink extends HookedLink implements AgentLink {
  /** By process. Forks, background jobs and teammates load our plugin too. */
  readonly #mods = new Map<number | undefined, ModChannel>();
  #shown?: ShownProcess;
  /** The mod has told us of this compaction, so its PreCompact is only an echo. */
  #isModCompacting = false;
  /** What is known of the conversation at its latest compaction. */
  #checks?: () => Promise<string | undefined>;
  #lastTurnId?: string;
  /** As Claude Code names it. The transcript has the provider's name for it, which a gateway may not take. */
  #model?: string;

  constructor(agent: Agent, context: LinkContext) {
    super(agent, claudeDialect, claudeBox, context);
  }

  get canAppend(): boolean {
    return this.#mod.loaded;
  }

  get #mod(): ModChannel {
    return this.#modIn(this.#shown?.pid);
  }

  listen(listener: LinkListener): void {
    const heard: LinkListener['heard'] = async (event, hungUp) => {
      if (event.name !== 'compacting' || event.isForeign) return listener.heard(event, hungUp);
      if (this.#isModCompacting) return { do: 'allow' };
      return listener.heard({ ...event, doubt: await super.doubt() }, hungUp);
    };
    const relay = this.relayHooksTo({ ...listener, heard }, () => shown.look());
    const shown: ShownProcess = new ShownProcess(this.context, relay, (hooks) => {
      this.#showUsage();
      this.update({ hooks });
    });
    this.#shown = shown;
    relay.on('heard', (event) => this.#heard(event));
    this.context.socket.serve('/mod', async (request) => {
      const { sessionId } = v.parse(ModCall, request.body);
      await waitUntil(() => relay.latestCallOf(sessionId) !== undefined, AbortSignal.timeout(HOOK_LAG_MS));
      const call = relay.latestCallOf(sessionId);
      if (!call) throw new Error('No hook of this session has called.');
      const isShown = call.caller === (await shown.look());
      return this.#modIn(call.caller).handle(request, isShown ? this.#modListener(listener, call) : FOREIGN);
    });
    void shown.watch();
  }

  async status(): Promise<AgentStatus | undefined> {
    return statusIn(this.#shown?.state);
  }

  override async doubt(): Promise<string | undefined> {
    return this.#checks?.();
  }

  async successor(): Promise<string | undefined> {
    const { transcript } = this.relay?.session ?? {};
    return transcript && continuedIn(transcript, performance.timeOrigin);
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

  #modIn(process: number | undefined): ModChannel {
    const mod = this.#mods.get(process) ?? new ModChannel();
    this.#mods.set(process, mod);
    return mod;
  }

  #heard(event: HookEvent): void {
    const { session, turnId } = event;
    if (this.hooks.name !== 'working') this.update({ hooks: { name: 'working' } });
    if (event.name === 'started') this.#isModCompacting = false;
    if (event.name === 'compacting' && !this.#isModCompacting) {
      const blocked = event.trigger === 'manual' && turnId;
      this.#checks = async () =>
        (await super.doubt()) ?? (blocked ? blockByUser(session.transcript, blocked) : undefined);
      this.emit('last-message', { ids: [turnId, this.#lastTurnId].flatMap((id) => id ?? []) });
    }
    if (event.name !== 'turn-ended') return;
    this.#model = event.model;
    this.#lastTurnId = turnId;
    if (turnId) this.emit('last-message', { ids: [turnId] });
    // The hooks can only estimate what the mod knows.
    if (event.window && !this.#mod.usage) this.update({ usage: estimatedUsage(event.window, process.env) });
  }

  #modListener(listener: LinkListener, call: HookEvent): ModListener {
    return {
      begins: () => {
        this.#isModCompacting = true;
        return true;
      },
      compacting: async ({ trigger, focus, ...held }, hungUp) => {
        const session = { ...call.session, transcript: held.transcript || call.session.transcript };
        const doubt = await this.#takeStock(session, held);
        const route = this.context.settings.route === 'clear' ? 'clear' : 'in-place';
        const answer = await listener.heard({ name: 'compacting', session, route, trigger, focus, doubt }, hungUp);
        this.#isModCompacting &&= answer.do === 'allow';
        return answer;
      },
      summarised: (summary) =>
        listener.heard({ name: 'summarised', session: this.relay?.session ?? call.session, summary }),
      prompted: () => listener.heard({ name: 'prompt', session: call.session, text: '', byUser: true }),
      measured: () => this.#showUsage(),
    };
  }

  /** Resolves to the doubt, if the transcript is not all that Claude Code holds. */
  async #takeStock(session: SessionRef, { lastIds, replyIds }: Held): Promise<string | undefined> {
    const lastWork = lastIds.at(-1);
    const checks = async (): Promise<string | undefined> =>
      (await doubtAbout(this.agent, session, lastWork && `"uuid":"${lastWork}"`)) ??
      gapIn(session.transcript, replyIds);
    // A turn may follow before a review on the clearing route ends, and only its Stop hook tells of that.
    const turnId = this.#lastTurnId;
    this.#checks = async () => (await checks()) ?? (this.#lastTurnId === turnId ? undefined : super.doubt());
    const doubt = await checks();
    if (session.transcript !== this.relay?.session?.transcript) await this.relay?.found(session, 'noticed');
    const asOf = (await this.agent.loadSource()).measure(session.transcript)?.size;
    this.emit('last-message', { ids: lastIds, asOf });
    return doubt;
  }

  #showUsage(): void {
    if (this.#mod.usage) this.update({ usage: this.#mod.usage });
  }
}
