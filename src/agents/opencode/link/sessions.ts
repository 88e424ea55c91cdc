import { orUndefined } from '../../../platform/failure.ts';
import type { Beginning, SessionRef } from '../../agent-event.ts';
import type { AgentStatus } from '../../link/agent-link.ts';
import type { News } from '../protocol.ts';
import { databasesIn, locationOf } from '../store/places.ts';
import { inSession } from '../store/rows.ts';

export interface KnownSession extends SessionRef {
  /** For a subagent's. */
  parentId?: string;
}

/** What we know of the sessions in OpenCode's process, of which any number may be at work. */
export class Sessions {
  readonly #madeHere = new Set<string>();
  readonly #entered = new Set<string>();
  readonly #busy = new Set<string>();
  /** By the id of each permission or question that waits for the user, the session that asks. */
  readonly #asking = new Map<string, string>();

  take(news: News): void {
    const { sessionId } = news;
    if (news.type === 'created') this.#madeHere.add(sessionId);
    else if (news.type === 'asked') this.#asking.set(news.requestId, sessionId);
    else if (news.type === 'answered') this.#asking.delete(news.requestId);
    else if (news.type === 'status' && !news.isIdle) this.#busy.add(sessionId);
    else if (news.type === 'status') {
      this.#busy.delete(sessionId);
      for (const [requestId, asker] of this.#asking) if (asker === sessionId) this.#asking.delete(requestId);
    }
  }

  /** Nothing if it is in no database that we can read. */
  find(id: string): KnownSession | undefined {
    for (const database of databasesIn(process.env)) {
      const transcript = locationOf({ database, id });
      const row = orUndefined(() => inSession(transcript, (stored) => stored.row()));
      if (row) return { id, transcript, directory: row.directory, parentId: row.parentId ?? undefined };
    }
    return undefined;
  }

  /** Itself, or the conversation that it is a subagent of. */
  conversationOf(id: string): KnownSession | undefined {
    const session = this.find(id);
    return session?.parentId ? this.conversationOf(session.parentId) : session;
  }

  /** Made in this process, and not yet shown. */
  isFresh(id: string): boolean {
    return this.#madeHere.has(id) && !this.#entered.has(id);
  }

  isEmpty({ transcript }: SessionRef): boolean {
    return inSession(transcript, (stored) => stored.messageRows().length === 0);
  }

  /** Notes that the terminal has come to a session, and says how that began. */
  enter(session: SessionRef, from: 'launch' | 'start-screen' | 'session'): Beginning {
    // The interface may show a session before the server has told us of it.
    const isFresh = this.isFresh(session.id) || this.isEmpty(session);
    this.#entered.add(session.id);
    if (!isFresh) return 'resumed';
    const isCopy = inSession(session.transcript, (stored) => stored.forkOf()) !== undefined;
    if (isCopy) return from === 'session' ? 'forked' : 'resumed';
    return from === 'start-screen' ? 'cleared' : 'new';
  }

  statusOf(id: string): AgentStatus {
    if ([...this.#asking.values()].some((asker) => this.conversationOf(asker)?.id === id)) return 'waiting';
    return this.#busy.has(id) ? 'busy' : 'idle';
  }

  busySubagentsOf(id: string): string[] {
    return [...this.#busy].filter((each) => each !== id && this.conversationOf(each)?.id === id);
  }
}
