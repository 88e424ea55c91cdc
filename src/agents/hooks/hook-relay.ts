import { EventEmitter } from 'node:events';
import type { HostSocket } from '../../platform/socket.ts';
import { waitUntil } from '../../platform/wait-until.ts';
import { debug } from '../../store/debug-log.ts';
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
}

/** Puts the calls of a launch's hooks to the listener, and gives them its answers. */
export class HookRelay extends EventEmitter<{ heard: [event: HookEvent] }> {
  session?: SessionRef;
  readonly #parts: RelayParts;
  readonly #sessionIds = new Set<string>();
  readonly #strangers = new Set<string>();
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

  /** For a session that no hook has told us of. */
  async found(session: SessionRef, how: Beginning): Promise<void> {
    this.#enter(session);
    await this.#parts.listener.heard({ name: 'found', session, how });
  }

  #enter(session: SessionRef): void {
    this.#sessionIds.add(session.id);
    this.session = session;
  }

  async #answer(hook: HookEvent, hungUp: AbortSignal): Promise<Answer> {
    const { agent, dialect, listener } = this.#parts;
    const { session } = hook;
    debug('hook', { name: hook.nameInAgent, session: session.id, how: 'how' in hook ? hook.how : undefined });
    this.emit('heard', hook);
    if (hook.name === 'turn-ended') this.#lastWords.set(session.transcript, hook.lastWords);
    // These two can come late, in the middle of the next session.
    if (hook.name !== 'turn-ended' && hook.name !== 'ended') this.#enter(session);
    if (hook.name === 'command') {
      await this.found(session, 'noticed');
      const command = dialect.ourCommand?.(hook.command);
      return command ? { do: 'refuse', reason: await listener.commanded(command, hook.args) } : { do: 'allow' };
    }
    const focus = hook.name === 'prompt' ? dialect.compactionAskedBy?.(hook.text) : undefined;
    const event: AgentEvent | undefined =
      focus === undefined
        ? agentEventOf(hook, dialect)
        : { name: 'compacting', session, route: 'clear', trigger: 'manual', focus };
    if (event?.name === 'compacting') {
      event.doubt = await doubtAbout(agent, session, this.#lastWords.get(session.transcript));
    }
    return event && !hungUp.aborted ? listener.heard(event, hungUp) : { do: 'allow' };
  }

  /** An agent started from the hosted agent's shell inherits our socket, but is not ours. */
  async #isHosted({ agent, event }: { agent: string; event: HookEvent }): Promise<OwnerReply> {
    const { id } = event.session;
    const isKnown = (): boolean => this.#sessionIds.has(id);
    // A resumed Codex thread can compact before it has started.
    const mayBeNew = agent === this.#parts.agent.id && (event.name === 'started' || event.name === 'compacting');
    if (mayBeNew && !this.#strangers.has(id) && !(await waitUntil(isKnown, AbortSignal.timeout(TWIN_LAG_MS)))) {
      this.#strangers.add(id);
    }
    return { hosted: isKnown() };
  }
}
