import { EventEmitter } from 'node:events';
import type { HostSocket } from '../../platform/socket.ts';
import { waitUntil } from '../../platform/wait-until.ts';
import { debug } from '../../store/debug-log.ts';
import type { SessionDescription } from '../../transcript/session-source.ts';
import type { Agent } from '../agent.ts';
import type { AgentEvent, Answer, Beginning, SessionRef } from '../agent-event.ts';
import type { LinkListener } from '../link/agent-link.ts';
import { doubtAbout } from '../link/doubt.ts';
import { agentEventOf, type HookDialect, type HookEvent } from './hook-event.ts';
import { HOOK_PATH, type HookReply, OWNER_PATH, type OwnerReply } from './hook-protocol.ts';

/** An installed hook and the launch's own start together, so this is how far one may lag behind the other. */
const TWIN_LAG_MS = 3000;

export interface RelayParts {
  agent: Agent;
  dialect: HookDialect;
  listener: LinkListener;
  /** For an agent whose terminal can show a conversation that runs in another process. Nothing if it shows none. */
  shownProcess?(own: number | undefined): Promise<number | undefined>;
}

/** Puts the calls of a launch's hooks to the listener, and gives them its answers. It knows whose each call is. */
export class HookRelay extends EventEmitter<{ heard: [event: HookEvent] }> {
  /** The conversation that the terminal shows. */
  session?: SessionRef;
  /** The process that we started. It is the first to call, since every other that has our hooks is started by it. */
  ownProcess?: number;
  readonly #parts: RelayParts;
  readonly #latestCalls = new Map<string, HookEvent>();
  /** Sessions in the shown process that are not its conversation. */
  readonly #attached = new Set<string>();
  readonly #waitedFor = new Set<string>();
  /** The end of each transcript's last reply. */
  readonly #lastWords = new Map<string, string | undefined>();

  constructor(parts: RelayParts, socket: HostSocket) {
    super();
    this.#parts = parts;
    // Only our own hook program makes these calls, and it has parsed the agent's payload.
    socket.serve(HOOK_PATH, async ({ body, hungUp }): Promise<HookReply> => {
      const event = body as HookEvent;
      return { output: parts.dialect.format(event, await this.#answer(event, hungUp)) };
    });
    socket.serve(OWNER_PATH, ({ body }) => this.#isHosted(body as { agent: string; event: HookEvent }));
  }

  /** Of any session that has our hooks, shown or not. */
  latestCallOf(sessionId: string): HookEvent | undefined {
    return this.#latestCalls.get(sessionId);
  }

  /** For a session that no hook has told us of. */
  async found(session: SessionRef, how: Beginning): Promise<void> {
    this.session = session;
    await this.#parts.listener.heard({ name: 'found', session, how });
  }

  async doubt(): Promise<string | undefined> {
    const { session } = this;
    return session && doubtAbout(this.#parts.agent, session, this.#lastWords.get(session.transcript));
  }

  async #answer(hook: HookEvent, hungUp: AbortSignal): Promise<Answer> {
    const { dialect, listener } = this.#parts;
    const { session } = hook;
    this.ownProcess ??= hook.caller;
    this.#latestCalls.set(session.id, hook);
    if (hook.name === 'turn-ended') this.#lastWords.set(session.transcript, hook.lastWords);
    const isForeign = !(await this.#isShown(hook));
    debug('hook', {
      name: hook.nameInAgent,
      session: session.id,
      isForeign,
      how: 'how' in hook ? hook.how : undefined,
    });
    const focus = hook.name === 'prompt' ? dialect.compactionAskedBy?.(hook.text) : undefined;
    const event: AgentEvent | undefined =
      focus === undefined
        ? agentEventOf(hook, dialect)
        : { name: 'compacting', session, route: 'clear', trigger: 'manual', focus };
    if (isForeign) return event ? listener.heard({ ...event, isForeign }) : { do: 'allow' };

    this.emit('heard', hook);
    await this.#follow(hook);
    if (hook.name === 'command') {
      const command = dialect.ourCommand?.(hook.command);
      return command ? { do: 'refuse', reason: await listener.commanded(command, hook.args) } : { do: 'allow' };
    }
    return event && !hungUp.aborted ? listener.heard(event, hungUp) : { do: 'allow' };
  }

  /** Sees to the changes of session that no event of the lifecycle's would tell of. */
  async #follow(hook: HookEvent): Promise<void> {
    const { session } = hook;
    const isSame = session.id === this.session?.id;
    // These two can come late, in the middle of the next session.
    if (!isSame && (hook.name === 'turn-ended' || hook.name === 'ended')) return;
    if (hook.name === 'command' || (isSame && session.transcript !== this.session?.transcript)) {
      return this.found(session, 'noticed');
    }
    // A fork can compact before it has started.
    const mayBeFork = !isSame && this.session !== undefined && hook.name === 'compacting';
    if (mayBeFork && (await this.#describe(session)).forkOf === this.session?.id) return this.found(session, 'forked');
    this.session = session;
  }

  async #isShown({ caller, session, ...call }: HookEvent): Promise<boolean> {
    const { shownProcess = async (own) => own } = this.#parts;
    if (caller !== (await shownProcess(this.ownProcess))) return false;
    if (call.name === 'started' && call.how === 'forked' && (await this.#describe(session)).kind === 'attached') {
      this.#attached.add(session.id);
    }
    return !this.#attached.has(session.id);
  }

  async #describe({ transcript }: SessionRef): Promise<SessionDescription> {
    return (await this.#parts.agent.loadSource()).describe(transcript);
  }

  /** What is not shown is left to the installed hook, as is all else until the launch's own have spoken. */
  async #isHosted({ agent, event }: { agent: string; event: HookEvent }): Promise<OwnerReply> {
    if (agent !== this.#parts.agent.id) return { hosted: false };
    const hasSpoken = (): boolean => this.#latestCalls.size > 0;
    // A resumed Codex thread can compact before it has started.
    if ((event.name === 'started' || event.name === 'compacting') && !this.#waitedFor.has(event.session.id)) {
      await waitUntil(hasSpoken, AbortSignal.timeout(TWIN_LAG_MS));
      this.#waitedFor.add(event.session.id);
    }
    return { hosted: hasSpoken() && (await this.#isShown(event)) };
  }
}
