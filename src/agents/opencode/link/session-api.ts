import { Failure, messageOf } from '../../../platform/failure.ts';
import { type JsonObject, objectIn, objectsIn, parseObject, stringIn } from '../../../platform/json.ts';
import type { SessionRef } from '../../agent-event.ts';
import type { SessionModel } from '../../link/agent-link.ts';
import type { Orders } from '../../link/orders.ts';
import { BRIEF_AGENT } from '../brief-agent.ts';
import { idAt } from '../ids.ts';
import { type Order, OUR_PART } from '../protocol.ts';
import { inSession, type Message } from '../store/rows.ts';

/** OpenCode may log a change of its own, such as a title, between our look at its log and our entry. */
const WRITE_TRIES = 3;
const NO_TOKENS = { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } };

/** What we have OpenCode do to one session. Its database is only ever written by OpenCode. */
export class SessionApi {
  readonly session: SessionRef;
  readonly #orders: Orders<Order>;

  constructor(orders: Orders<Order>, session: SessionRef) {
    this.session = session;
    this.#orders = orders;
  }

  /** For the start screen, which has no session until its first prompt. */
  static async begin(orders: Orders<Order>, directory: string, prompt: string): Promise<void> {
    const id = stringIn((await request(orders, { method: 'POST', url: '/session', directory, body: {} })).id);
    const api = new SessionApi(orders, { id, directory, transcript: '' });
    await api.show();
    await api.#call('POST', '/prompt_async', { parts: [{ type: 'text', text: prompt }] });
  }

  async show(): Promise<void> {
    await this.#post('/tui/select-session', { sessionID: this.session.id });
  }

  async tell(message: string, variant: 'info' | 'warning' = 'info'): Promise<void> {
    await this.#post('/tui/show-toast', { message, variant });
  }

  /** To the directory that this has for it, which must be of the same project. */
  async move(): Promise<void> {
    const { id: sessionID, directory } = this.session;
    await this.#post('/experimental/control-plane/move-session', { sessionID, destination: { directory } });
  }

  async stop(): Promise<void> {
    await this.#call('POST', '/abort');
  }

  async remove(messageId: string): Promise<void> {
    await this.#call('DELETE', `/message/${messageId}`);
  }

  /** Resolves when the compaction is over. */
  async compact(): Promise<void> {
    await this.#call('POST', '/summarize', this.#lastChoices().model ?? {});
  }

  /** One that `isHidden` is not shown, and is nobody's words. */
  async prompt(text: string, { isHidden = false } = {}): Promise<void> {
    const parts = [{ type: 'text', text, synthetic: isHidden || undefined }];
    await this.#call('POST', '/prompt_async', { ...this.#lastChoices(), parts });
  }

  /** Starts no turn. */
  async append(text: string): Promise<void> {
    const parts = [{ type: 'text', text, synthetic: true, metadata: { [OUR_PART]: true } }];
    await this.#call('POST', '/message', { ...this.#lastChoices(), parts, noReply: true });
  }

  async addPart(messageId: string, text: string): Promise<void> {
    const part = this.#part(messageId, text);
    await this.#call('PATCH', `/message/${messageId}/part/${part.id}`, part);
  }

  /** A copy of all that came before the message. */
  async forkBefore(messageID: string): Promise<SessionApi> {
    return this.#another(await this.#call('POST', '/fork', { messageID }));
  }

  /**
   * Answers a request to compact as the summariser would have, and resolves to the answer's id. No call makes a message
   * of the model's, so it goes in by the call that replays a session's log. It counts only with the last entry.
   */
  async writeSummary(asking: Message, text: string): Promise<string> {
    const { id: sessionID, directory, transcript } = this.session;
    const { modelID, providerID } = objectIn(asking.info.model);
    // At the request's own time, so that a prompt which was queued behind it stays behind the summary.
    const created = asking.createdAt;
    const info = {
      ...{ id: idAt('msg', created), sessionID, parentID: asking.id, role: 'assistant', summary: true },
      ...{ mode: 'compaction', agent: 'compaction', modelID, providerID, cost: 0, tokens: NO_TOKENS },
      ...{ path: { cwd: directory, root: directory }, time: { created, completed: Date.now() } },
    };
    const changes = [
      { type: 'message.updated.1', data: { sessionID, info } },
      { type: 'message.part.updated.1', data: { sessionID, part: this.#part(info.id, text), time: Date.now() } },
      { type: 'message.updated.1', data: { sessionID, info: { ...info, finish: 'stop' } } },
    ];
    for (let tries = 1; ; tries++) {
      const next = inSession(transcript, (stored) => stored.lastChange()) + 1;
      const events = changes.map((change, index) => ({
        ...{ id: idAt('evt', Date.now()), aggregateID: sessionID, seq: next + index },
        ...change,
      }));
      try {
        await this.#post('/sync/replay', { directory, events });
        return info.id;
      } catch (error) {
        if (tries === WRITE_TRIES) throw error;
      }
    }
  }

  /** Asks in a subagent's session, which no list shows, and deletes that. `begun` is told its id. */
  async ask(text: string, known: SessionModel, signal: AbortSignal, begun: (id: string) => void): Promise<string> {
    const side = this.#another(
      await this.#post('/session', { parentID: this.session.id, title: 'Brief for a handoff' }),
    );
    begun(side.session.id);
    const { provider: providerID, model: modelID } = known;
    const model = providerID && modelID ? { providerID, modelID } : this.#lastChoices().model;
    const stop = (): void => void side.stop().catch(() => {});
    signal.addEventListener('abort', stop);
    try {
      signal.throwIfAborted();
      const { info, parts } = await side.#call('POST', '/message', {
        agent: BRIEF_AGENT,
        model,
        parts: [{ type: 'text', text }],
      });
      signal.throwIfAborted();
      const error = objectIn(objectIn(info).error);
      if (error.name) throw new Failure(stringIn(objectIn(error.data).message ?? error.name));
      return objectsIn(parts)
        .flatMap((part) => (part.type === 'text' ? stringIn(part.text) : []))
        .join('\n');
    } finally {
      signal.removeEventListener('abort', stop);
      await side.#call('DELETE', '').catch(() => {});
    }
  }

  /** A message that named none would put the session back to the default agent and effort. */
  #lastChoices(): { agent?: unknown; model?: object; variant?: unknown } {
    const [last] = inSession(this.session.transcript, (stored) =>
      stored.messagesFromLast(({ info }) => info.role === 'user'),
    );
    if (!last) return {};
    const { providerID, modelID, variant } = objectIn(last.info.model);
    return { agent: last.info.agent, model: { providerID, modelID }, variant };
  }

  #part(messageID: string, text: string): JsonObject & { id: string } {
    return { id: idAt('prt', Date.now()), sessionID: this.session.id, messageID, type: 'text', text, synthetic: true };
  }

  #another({ id }: JsonObject): SessionApi {
    return new SessionApi(this.#orders, { ...this.session, id: stringIn(id), transcript: '' });
  }

  #call(method: Order['method'], path: string, body?: object): Promise<JsonObject> {
    const { id, directory } = this.session;
    return request(this.#orders, { method, url: `/session/${id}${path}`, directory, body });
  }

  #post(url: string, body: object): Promise<JsonObject> {
    return request(this.#orders, { method: 'POST', url, directory: this.session.directory, body });
  }
}

async function request(orders: Orders<Order>, order: Omit<Order, 'do'>): Promise<JsonObject> {
  const reply = await orders.give({ do: 'request', ...order }).catch((error: unknown) => {
    throw new Failure(`OpenCode did not do as it was asked: ${messageOf(error)}.`);
  });
  return parseObject(reply) ?? {};
}
