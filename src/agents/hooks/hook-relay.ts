import { EventEmitter } from 'node:events';
import type { HostSocket } from '../../platform/socket.ts';
import { waitUntil } from '../../platform/wait-until.ts';
import { debug } from '../../store/debug-log.ts';
import type { Beginning, CompactionCall, LinkListener, SessionRef } from '../link/agent-link.ts';
import { doubtAbout } from '../link/doubt.ts';
import { contextOutput, type HookDialect, type HookEvent, type Trigger } from './hook-event.ts';
import { HOOK_PATH, type HookReply, OWNER_PATH, type OwnerReply } from './hook-protocol.ts';
import type { Moment, Outbox } from './outbox.ts';

/** An installed hook and the launch's own start together, so this is how far one may lag behind the other. */
const TWIN_LAG_MS = 3000;

export interface RelayParts {
  agentId: string;
  dialect: HookDialect;
  outbox: Outbox;
  listener: LinkListener;
}

/** Turns the calls of a launch's hooks into the listener's terms, and answers them. */
export class HookRelay extends EventEmitter<{ heard: [event: HookEvent] }> {
  readonly #parts: RelayParts;
  readonly #sessionIds = new Set<string>();
  readonly #strangers = new Set<string>();
  /** The end of each transcript's last reply. */
  readonly #lastWords = new Map<string, string | undefined>();
  #current?: { session: SessionRef; opened: Promise<void> };

  constructor(parts: RelayParts, socket: HostSocket) {
    super();
    this.#parts = parts;
    // Only our own hook program makes these calls, and it has parsed the agent's payload.
    socket.serve(HOOK_PATH, ({ body, hungUp }) => this.#answer(body as HookEvent, hungUp));
    socket.serve(OWNER_PATH, ({ body }) => this.#isHosted(body as { agent: string; event: HookEvent }));
  }

  get session(): SessionRef | undefined {
    return this.#current?.session;
  }

  /** Tells the listener once, however many hooks report the same session. */
  open(session: SessionRef, how: Beginning): Promise<void> {
    this.#sessionIds.add(session.id);
    // A rewind in Codex keeps the session and moves its transcript.
    if (this.#current?.session.id !== session.id || this.#current.session.transcript !== session.transcript) {
      this.#current = { session, opened: this.#parts.listener.sessionStarted(session, how) };
    }
    return this.#current.opened;
  }

  async #answer(event: HookEvent, hungUp: AbortSignal): Promise<HookReply> {
    const { dialect, listener, outbox } = this.#parts;
    debug('hook', { name: event.nameInAgent, session: event.session.id, how: 'how' in event ? event.how : undefined });
    this.emit('heard', event);
    // These can come late, in the middle of the next session.
    if (event.name === 'ended') return {};
    if (event.name === 'turn-ended') {
      this.#lastWords.set(event.session.transcript, event.lastWords);
      const text = dialect.prolongTurn && event.session.id === this.session?.id && (await outbox.take('turn-end'));
      return text ? { output: dialect.prolongTurn?.(text) } : {};
    }
    await this.open(event.session, event.name === 'started' && event.how !== 'compacted' ? event.how : 'noticed');
    switch (event.name) {
      case 'started':
        return this.#collect(event, event.how === 'compacted' ? 'compaction' : 'start');
      case 'compacting':
        return this.#ask(event, dialect.refuseCompaction, hungUp);
      case 'compacted':
        listener.compacted(event.trigger);
        return {};
      case 'prompt': {
        listener.prompted(event.text);
        const focus = dialect.compactionAskedBy?.(event.text);
        if (focus === undefined) return this.#collect(event, event.byUser ? 'prompt' : 'notice');
        return this.#ask({ ...event, trigger: 'manual', focus }, (reason) => ({ decision: 'block', reason }), hungUp);
      }
      case 'command': {
        const command = dialect.ourCommand?.(event.command);
        if (!command) return {};
        const reason = await listener.commanded(command, event.args);
        const hookSpecificOutput = { hookEventName: event.nameInAgent, suppressOriginalPrompt: true };
        return { output: { decision: 'block', reason, hookSpecificOutput } };
      }
      case 'tool':
        return this.#collect(event, 'tool');
    }
  }

  async #collect(event: HookEvent, moment: Moment): Promise<HookReply> {
    const context = await this.#parts.outbox.take(moment);
    return context === undefined ? {} : { output: contextOutput(event, context) };
  }

  async #ask(
    { trigger, focus, session }: { trigger: Trigger; focus?: string; session: SessionRef },
    refusal: (reason: string) => object,
    hungUp: AbortSignal,
  ): Promise<HookReply> {
    const { listener } = this.#parts;
    const doubt = await doubtAbout(session.transcript, this.#lastWords.get(session.transcript));
    if (hungUp.aborted) return {};
    return new Promise((reply) => {
      const call: CompactionCall = {
        ...{ route: 'clear', trigger, focus, doubt },
        allow: () => reply({}),
        refuse: (reason) => reply({ output: refusal(reason) }),
      };
      hungUp.addEventListener('abort', () => listener.abandoned(call));
      listener.compacting(call);
    });
  }

  /** An agent started from the hosted agent's shell inherits our socket, but is not ours. */
  async #isHosted({ agent, event }: { agent: string; event: HookEvent }): Promise<OwnerReply> {
    const { id } = event.session;
    const isKnown = (): boolean => this.#sessionIds.has(id);
    // A resumed Codex thread can compact before it has started.
    const mayBeNew = agent === this.#parts.agentId && (event.name === 'started' || event.name === 'compacting');
    if (mayBeNew && !this.#strangers.has(id) && !(await waitUntil(isKnown, AbortSignal.timeout(TWIN_LAG_MS)))) {
      this.#strangers.add(id);
    }
    return { hosted: isKnown() };
  }
}
