import * as v from 'valibot';
import type { SocketRequest } from '../../platform/socket.ts';
import type { Answer } from '../agent-event.ts';
import type { Usage } from '../link/agent-link.ts';
import { Mailbox } from './mailbox.ts';
import type { Calls, NumberedOrder, Order, Verdict } from './mod-protocol.ts';
import { usageFrom } from './threshold.ts';

/** How long one request is kept before the mod is told to ask again. */
const HOLD_MS = 30_000;
/** A live mod collects an order at once; one that Claude Code has unloaded never does. */
const COLLECTION_MS = 2000;

const Done = v.object({ id: v.number(), text: v.optional(v.string(), ''), error: v.optional(v.string()) });
const Compact = v.object({
  trigger: v.picklist(['manual', 'auto']),
  focus: v.nullish(v.string()),
  transcript: v.string(),
  lastIds: v.array(v.string()),
  replyIds: v.array(v.string()),
});
const Summarised = v.object({ summary: v.string() });
const Figure = v.fallback(v.optional(v.number()), undefined);
const Measured = v.object({
  window: Figure,
  threshold: Figure,
  isSettled: v.boolean(),
  percent: v.optional(v.string()),
  cacheWarmUntil: Figure,
});

export interface ModListener {
  /** Whether a compaction that is beginning is for us to answer. */
  begins(): boolean;
  compacting(compaction: Calls['/mod/compact']['request'], hungUp: AbortSignal): Promise<Answer>;
  summarised(summary: string): Promise<Answer | undefined>;
  measured(): void;
}

/** The wrapper's end of the conversation with the mod in one process. */
export class ModChannel {
  loaded = false;
  usage?: Usage;
  readonly #orders = new Mailbox<NumberedOrder>();
  readonly #underWay = new Map<number, (outcome: v.InferOutput<typeof Done>) => void>();
  #lastOrderId = 0;
  /** A compaction outlasts the requests that wait for it. */
  #held?: { verdict: Mailbox<Verdict>; hangUp: AbortController };

  /** Resolves when the mod has carried the order out, and rejects with its reason if it could not. */
  order(order: Order, signal?: AbortSignal): Promise<string> {
    if (!this.loaded) return Promise.reject(new Error('the mod is not loaded'));
    const numbered = { ...order, id: ++this.#lastOrderId };
    const { id } = numbered;
    return new Promise((resolve, reject) => {
      this.#underWay.set(id, ({ text, error }) => (error === undefined ? resolve(text) : reject(new Error(error))));
      this.#orders.put(numbered);
      setTimeout(() => {
        if (this.#orders.takeBack(numbered)) this.#finish({ id, text: '', error: 'the mod does not answer' });
      }, COLLECTION_MS);
      signal?.addEventListener('abort', () => {
        if (this.#underWay.has(id)) this.order({ do: 'abort', order: id }).catch(() => {});
      });
    });
  }

  async handle({ path, body, hungUp }: SocketRequest, listener: ModListener): Promise<object> {
    this.loaded = true;
    switch (path) {
      case '/mod/orders':
        return { orders: await this.#orders.collect(HOLD_MS, hungUp) };
      case '/mod/done':
        this.#finish(v.parse(Done, body));
        return {};
      case '/mod/usage':
        this.usage = usageFrom(v.parse(Measured, body));
        listener.measured();
        return {};
      case '/mod/compacting':
        return { isOurs: listener.begins() };
      case '/mod/compact':
        this.#hold(v.parse(Compact, body), listener);
        return this.#awaitVerdict(hungUp);
      case '/mod/verdict':
        return this.#awaitVerdict(hungUp);
      case '/mod/summary': {
        const answer = await listener.summarised(v.parse(Summarised, body).summary);
        return { supplement: answer?.do === 'add' ? answer.text : undefined };
      }
      default:
        throw new Error(`Unknown request: ${path}`);
    }
  }

  #finish(outcome: v.InferOutput<typeof Done>): void {
    this.#underWay.get(outcome.id)?.(outcome);
    this.#underWay.delete(outcome.id);
  }

  #hold({ focus, ...compaction }: v.InferOutput<typeof Compact>, listener: ModListener): void {
    const held = { verdict: new Mailbox<Verdict>(), hangUp: new AbortController() };
    this.#held = held;
    void listener
      .compacting({ ...compaction, focus: focus?.trim() || undefined }, held.hangUp.signal)
      .then(verdictOf, (): Verdict => ({ do: 'compact' }))
      .then((verdict) => held.verdict.put(verdict));
  }

  async #awaitVerdict(hungUp: AbortSignal): Promise<Verdict> {
    if (!this.#held) return { do: 'compact' };
    const { verdict, hangUp } = this.#held;
    const [given] = await verdict.collect(HOLD_MS, hungUp);
    if (hungUp.aborted) hangUp.abort();
    return given ?? { do: 'wait' };
  }
}

function verdictOf(answer: Answer): Verdict {
  if (answer.do === 'allow') return { do: 'compact', reportsSummary: answer.wantsSummary };
  return answer.do === 'refuse' ? { do: 'skip', reason: answer.reason } : { ...answer, do: 'replace' };
}
