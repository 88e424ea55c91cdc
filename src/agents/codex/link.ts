import { Failure } from '../../platform/failure.ts';
import { waitUntil } from '../../platform/wait-until.ts';
import { counted } from '../../text/wording.ts';
import { findSession } from '../../transcript/find-session.ts';
import type { Agent, LinkContext } from '../agent.ts';
import type { SessionRef } from '../agent-event.ts';
import type { HookEvent } from '../hooks/hook-event.ts';
import { HookedLink } from '../hooks/hooked-link.ts';
import type { AgentInput, AgentLink, AgentStatus, LinkListener } from '../link/agent-link.ts';
import { rememberedVersion } from '../version.ts';
import { resumedBy } from './arguments.ts';
import { backgroundTerminalsOn, codexBox, isBlankThread, modesOn } from './box-shape.ts';
import { compactionLimit } from './compaction-limit.ts';
import { codexDialect, variantOf } from './hooks.ts';
import { TrustWatch } from './trust-watch.ts';

const REPORTED: Record<string, AgentStatus> = { idle: 'idle', done: 'idle', working: 'busy', blocked: 'waiting' };
/** A new thread is on screen within this. */
const REDRAW_MS = 3000;

/** Reaches Codex through its hooks and its prompt box. It says nothing of a new thread until that has a prompt. */
export class CodexLink extends HookedLink implements AgentLink {
  readonly canAppend = false;
  #listener?: LinkListener;
  /** Codex's own word. An older one gives none, and then its hooks are all that we have to go by. */
  #reported?: string;
  #inferred: AgentStatus = 'idle';
  #threadIsFresh = true;

  constructor(agent: Agent, context: LinkContext) {
    super(agent, codexDialect(variantOf(rememberedVersion(context.executable))), codexBox, context);
  }

  listen(listener: LinkListener): void {
    const { keyboard, withoutHooks } = this.context;
    this.#listener = listener;
    const trust = new TrustWatch(
      keyboard,
      (hooks) => this.hooks.name === 'working' || withoutHooks || this.update({ hooks }),
    );
    const relay = this.relayHooksTo({
      ...listener,
      heard: async (event, hungUp) =>
        listener.heard(
          event.name === 'compacting' && !event.isForeign ? { ...event, doubt: await this.doubt() } : event,
          hungUp,
        ),
    });
    relay.on('heard', (event) => this.#heard(event));
    relay.once('heard', () => trust.stop());
    keyboard.on('status', ({ state = '' }) => {
      this.#reported = state;
      if (state === 'done') trust.turnEnded();
    });
    keyboard.on('typed', ({ submits }) => void (submits && this.#watchForClear()));
    void this.#openResumed();
    this.#readLimit();
  }

  async status(): Promise<AgentStatus | undefined> {
    return this.#reported === undefined ? this.#inferred : REPORTED[this.#reported];
  }

  async send(input: AgentInput, signal: AbortSignal): Promise<void> {
    const modes = modesOn(this.#lines());
    // Codex's /compact takes no text.
    const sent = await this.promptBox.submit('prompt' in input ? input.prompt : `/${input.command}`, signal);
    if (!sent || !('command' in input) || input.command !== 'clear') return;
    await waitUntil(() => isBlankThread(this.#lines()), AbortSignal.timeout(REDRAW_MS));
    this.#cleared(modes);
  }

  clearingEnds(): string[] {
    const terminals = backgroundTerminalsOn(this.#lines());
    return terminals > 0 ? [counted(terminals, 'background terminal')] : [];
  }

  append(): Promise<never> {
    return Promise.reject(new Failure('Codex takes text only with a prompt.'));
  }

  async goBack(session: SessionRef, _route: unknown, signal: AbortSignal): Promise<void> {
    if (await this.promptBox.submit(`/resume ${session.id}`, signal)) await this.relay?.found(session, 'resumed');
    this.#threadIsFresh = false;
  }

  #lines(): string[] {
    return this.context.keyboard.agentScreen().lines;
  }

  #readLimit(model?: string): void {
    this.update({ usage: compactionLimit(this.context.args, model) });
  }

  #heard(event: HookEvent): void {
    if (event.name === 'turn-ended') this.#readLimit(event.model);
    if (event.name !== 'turn-ended') this.#threadIsFresh = false;
    if (event.name === 'prompt') this.#inferred = event.text.startsWith('/compact') ? 'idle' : 'busy';
    else if (event.name === 'turn-ended' || ('trigger' in event && event.trigger === 'manual')) this.#inferred = 'idle';
  }

  /** No hook and no report tells of a /clear, so after the user's Enter we look for the empty thread. */
  async #watchForClear(): Promise<void> {
    const before = this.#lines();
    const typed = this.promptBox.content;
    // The box may lag behind fast typing, so an empty one counts too.
    if (typed === undefined || !/^(\/?$|\/c)/.test(typed) || this.#threadIsFresh || isBlankThread(before)) return;
    const sessionId = this.relay?.session?.id;
    const isBlank = await waitUntil(() => isBlankThread(this.#lines()), AbortSignal.timeout(REDRAW_MS));
    if (isBlank && this.relay?.session?.id === sessionId) this.#cleared(modesOn(before));
  }

  #cleared(modesBefore: readonly string[]): void {
    if (this.#threadIsFresh) return;
    this.#threadIsFresh = true;
    const kept = modesOn(this.#lines());
    const lost = modesBefore.filter((mode) => !kept.includes(mode));
    const { session } = this.relay ?? {};
    if (session) void this.#listener?.heard({ name: 'cleared', session, lost });
  }

  /** Fills the pane before the first prompt. A fork shows its parent until then, which holds the same. */
  async #openResumed(): Promise<void> {
    const wanted = resumedBy(this.context.args);
    const found = wanted && (await findSession([await this.agent.loadSource()], process.env, wanted));
    if (!found || this.relay?.session?.id) return;
    this.#threadIsFresh = false;
    await this.relay?.found({ id: found.id, transcript: found.location, directory: process.cwd() }, 'resumed');
  }
}
