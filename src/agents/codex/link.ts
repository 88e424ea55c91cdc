import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentInput, AgentLink, AgentStatus, LinkListener, SessionRef } from '../../delivery/agent-link.ts';
import type { HookEvent } from '../../delivery/hook-event.ts';
import { findSession } from '../../session/find-session.ts';
import type { Agent, LinkContext } from '../agent.ts';
import { HookedLink } from '../hooked-link.ts';
import { resumedBy } from './arguments.ts';
import { codexBox, modesOn } from './box-shape.ts';
import { codexTranscript } from './transcript/format.ts';
import { TrustWatch } from './trust-watch.ts';

const REPORTED: Record<string, AgentStatus> = { idle: 'idle', done: 'idle', working: 'busy', blocked: 'waiting' };
/** Codex is idle again after these too, but has not cleared. */
const OTHER_WAYS_OUT = /^\/(n|r|f|ag|si)/;
/** The new thread's footer is drawn within this. */
const REDRAW_MS = 400;

/** Reaches Codex through its hooks and its prompt box. It says nothing of a new thread until that has a prompt. */
export class CodexLink extends HookedLink implements AgentLink {
  readonly forkSharesCache = false;
  #listener?: LinkListener;
  /** Codex's own word. An older one gives none, and then its hooks are all that we have to go by. */
  #reported?: string;
  #inferred: AgentStatus = 'idle';
  /** What the box and the footer held at the user's last Enter, or at ours. */
  #submitted = { text: '', modes: [] as string[] };
  #threadIsFresh = true;

  constructor(agent: Agent, context: LinkContext) {
    super(agent, codexBox, context);
  }

  listen(listener: LinkListener): void {
    const { keyboard } = this.context;
    this.#listener = listener;
    const trust = new TrustWatch(keyboard, (hooks) => this.hooks.name === 'working' || this.update({ hooks }));
    const relay = this.relayHooksTo(listener).on('heard', (event) => this.#heard(event));
    relay.once('heard', () => trust.stop());
    keyboard.on('status', ({ state = '' }) => {
      this.#reported = state;
      if (state === 'done') trust.turnEnded();
      if (state === 'idle' && !OTHER_WAYS_OUT.test(this.#submitted.text)) void this.#cleared();
    });
    keyboard.on('typed', ({ submits }) => {
      if (!submits) return;
      this.#noteSubmission(this.promptBox.content ?? '');
      const isClear = /^\/cle/.test(this.#submitted.text) && this.#inferred === 'idle';
      if (isClear && this.#reported === undefined) void this.#cleared();
    });
    void this.#openResumed();
  }

  async status(): Promise<AgentStatus | undefined> {
    return this.#reported === undefined ? this.#inferred : REPORTED[this.#reported];
  }

  async send(input: AgentInput, signal: AbortSignal): Promise<void> {
    // Codex's /compact takes no text.
    const sent = await this.#submit('prompt' in input ? input.prompt : `/${input.command}`, signal);
    if (sent && 'command' in input && input.command === 'clear') await this.#cleared();
  }

  async append(): Promise<boolean> {
    return false;
  }

  async goBack(session: SessionRef, _route: unknown, signal: AbortSignal): Promise<void> {
    if (await this.#submit(`/resume ${session.id}`, signal)) await this.relay?.open(session, 'resumed');
    this.#threadIsFresh = false;
  }

  #submit(text: string, signal: AbortSignal): Promise<boolean> {
    this.#noteSubmission(text);
    return this.promptBox.submit(text, signal);
  }

  #noteSubmission(text: string): void {
    const modes = modesOn(this.context.keyboard.agentScreen().lines);
    this.#submitted = { text, modes };
  }

  #heard(event: HookEvent): void {
    this.#threadIsFresh = false;
    if (event.name === 'prompt') this.#inferred = event.text.startsWith('/compact') ? 'idle' : 'busy';
    else if (event.name === 'turn-ended' || ('trigger' in event && event.trigger === 'manual')) this.#inferred = 'idle';
  }

  async #cleared(): Promise<void> {
    if (this.#threadIsFresh) return;
    this.#threadIsFresh = true;
    const { modes } = this.#submitted;
    if (modes.length > 0) await sleep(REDRAW_MS);
    const kept = modesOn(this.context.keyboard.agentScreen().lines);
    if (this.#threadIsFresh) this.#listener?.cleared(modes.filter((mode) => !kept.includes(mode)));
  }

  /** Fills the pane before the first prompt. A fork shows its parent until then, which holds the same. */
  async #openResumed(): Promise<void> {
    const wanted = resumedBy(this.context.args);
    const transcript = wanted && (await findSession([codexTranscript], process.env, wanted));
    const id = transcript && /([\da-f-]{36})(_[\da-f-]{36})?\.jsonl/.exec(transcript)?.[1];
    if (!transcript || !id || this.relay?.sessionId) return;
    this.#threadIsFresh = false;
    await this.relay?.open({ id, transcript, directory: process.cwd() }, 'resumed');
  }
}
