import { messageOf } from '../../../platform/failure.ts';
import type { Answer, Trigger } from '../../agent-event.ts';
import { compactionIn, completedAt } from '../store/messages.ts';
import { inSession, type Message } from '../store/rows.ts';
import type { SessionApi } from './session-api.ts';

const GO_ON = 'Go on with the work, or with the message that is waiting for you. If nothing is left to do, say so.';

/** The two messages that a handoff adds to a session. */
export interface Replacement {
  requestId: string;
  summaryId: string;
}

/** A compaction that our plugin is holding up, just before OpenCode would ask its summariser. */
export class HeldCompaction {
  readonly trigger: Trigger;
  readonly #api: SessionApi;
  /** The message that asks for it. */
  readonly #request: Message;
  readonly #breaksTurn: boolean;

  private constructor(api: SessionApi, request: Message, lastStep: Message | undefined) {
    this.trigger = compactionIn(request)?.auto ? 'auto' : 'manual';
    this.#api = api;
    this.#request = request;
    this.#breaksTurn = lastStep?.info.finish === 'tool-calls' && (completedAt(lastStep) ?? 0) >= request.createdAt;
  }

  /** Nothing if the database that we read has no such request. */
  static in(api: SessionApi): HeldCompaction | undefined {
    const latest = inSession(api.session.transcript, (stored) =>
      stored.messagesFromLast(({ info }) => Boolean(info.finish)),
    );
    const request = latest.findLast(compactionIn);
    return request && new HeldCompaction(api, request, latest[0]);
  }

  /** Nothing if OpenCode would not take it. It then compacts by itself, and the handoff follows as one that was lost. */
  async replace({ text, instructions }: Extract<Answer, { text: string }>): Promise<Replacement | undefined> {
    const api = this.#api;
    const summaryId = await api.writeSummary(this.#request, text).catch(async (error: unknown) => {
      await api.tell(`${messageOf(error)} It compacts by itself.`, 'warning');
      return undefined;
    });
    if (!summaryId) return undefined;
    // The hook cannot call the summariser off, so the turn is stopped while it waits.
    await api.stop();
    if (instructions) await api.addPart(this.#request.id, instructions);
    await this.#goOn(this.trigger === 'auto');
    return { requestId: this.#request.id, summaryId };
  }

  async refuse(): Promise<void> {
    await this.#api.stop();
    await this.withdraw();
    await this.#goOn(this.#breaksTurn);
  }

  /** A request that was left would be carried out at the next prompt, in place of an answer to it. */
  withdraw(): Promise<void> {
    return this.#api.remove(this.#request.id);
  }

  async #goOn(wasWorking: boolean): Promise<void> {
    const rest = inSession(this.#api.session.transcript, (stored) =>
      stored.messagesFromLast(({ info }) => info.role === 'assistant'),
    );
    const isAwaited = rest.some(
      ({ info, parts }) => info.role === 'user' && parts.some((part) => part.type === 'text' && !part.synthetic),
    );
    if (wasWorking || isAwaited) await this.#api.prompt(GO_ON, { isHidden: true });
  }
}
