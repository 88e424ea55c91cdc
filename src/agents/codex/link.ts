import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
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
import { backgroundTerminalsOn, codexBox, isBlankThread, isChoosing, modesOn } from './box-shape.ts';
import { compactionLimit } from './compaction-limit.ts';
import { codexDialect, variantOf } from './hooks.ts';
import { openThreadsCalled } from './open-threads.ts';
import { TrustWatch } from './trust-watch.ts';

const REPORTED: Record<string, AgentStatus> = { idle: 'idle', done: 'idle', working: 'busy', blocked: 'waiting' };
/** A new thread is on screen within this. */
const REDRAW_MS = 3000;
const LOOK_MS = 25;

/** Reaches Codex through its hooks and its prompt box. It says nothing of a new thread until that has a prompt. */
export class CodexLink extends HookedLink implements AgentLink {
  readonly canAppend = false;
  #listener?: LinkListener;
  /** Codex's own word. An older one gives none, and then its hooks are all that we have to go by. */
  #reported?: string;
  #inferred: AgentStatus = 'idle';
  #threadIsFresh = true;
  #isInView = true;
  #title = '';
  /** Ends the look at the screen that the user's last Enter began. */
  #looking = new AbortController();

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
    keyboard.on('title', (title) => {
      this.#title = title;
    });
    keyboard.on('typed', ({ submits }) => void (submits && this.#entered()));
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
    // The end of a turn may be that of a thread which has been left.
    if (event.name !== 'turn-ended') {
      this.#looking.abort();
      this.#threadIsFresh = false;
      this.#setInView(true);
    }
    if (event.name === 'turn-ended') this.#readLimit(event.model);
    if (event.name === 'prompt') this.#inferred = event.text.startsWith('/compact') ? 'idle' : 'busy';
    else if (event.name === 'turn-ended' || ('trigger' in event && event.trigger === 'manual')) this.#inferred = 'idle';
  }

  /** No hook and no report tells of a change of thread, so after the user's Enter we look at the screen. */
  async #entered(): Promise<void> {
    const before = this.#lines();
    const typed = isChoosing(before) ? undefined : this.promptBox.content;
    if (this.#reported === 'blocked' || /^[^/]/.test(typed ?? '')) return;
    // The box may lag behind fast typing, so an empty one counts too.
    const mayClear = typed !== undefined && /^(\/?$|\/c)/.test(typed);
    this.#looking.abort();
    this.#looking = new AbortController();
    const signal = AbortSignal.any([this.#looking.signal, AbortSignal.timeout(REDRAW_MS)]);
    const wasInView = this.#isInView;
    let seen = { title: this.#title, isBlank: isBlankThread(before) };
    for (; !signal.aborted; await sleep(LOOK_MS)) {
      const now = { title: this.#title, isBlank: isBlankThread(this.#lines()) };
      if (isDeepStrictEqual(now, seen)) continue;
      seen = now;
      if (!now.isBlank) await this.#followThreadCalled(now.title, wasInView, signal);
      else if (mayClear) this.#cleared(modesOn(before));
      // The pane stays on a thread that was cleared, whose handoff is on its way.
      else if (!this.#threadIsFresh) this.#setInView(false);
    }
  }

  /** A title that names no thread leaves things as they were at the Enter. */
  async #followThreadCalled(title: string, wasInView: boolean, signal: AbortSignal): Promise<void> {
    const source = await this.agent.loadSource();
    const named = await openThreadsCalled(title, source);
    // A fork has its parent's name until its first hook, and holds the same.
    const [other, ...more] = named.some(({ id }) => id === this.relay?.session?.id) ? [] : named;
    const { kind, directory = process.cwd() } = other ? await source.describe(other.location) : {};
    if (signal.aborted) return;
    this.#setInView(named.length === 0 ? wasInView : more.length === 0);
    if (!other || more.length > 0 || kind === 'side' || kind === 'attached') return;
    this.#threadIsFresh = false;
    await this.relay?.found({ id: other.id, transcript: other.location, directory }, 'resumed');
  }

  #setInView(isInView: boolean): void {
    this.#isInView = isInView;
    this.emit('in-view', isInView);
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
