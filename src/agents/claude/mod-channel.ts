import * as v from 'valibot';
import type { SocketRequest } from '../../platform/socket.ts';
import type { Answer } from '../agent-event.ts';
import type { Usage } from '../link/agent-link.ts';
import { Mailbox } from '../link/mailbox.ts';
import { HOLD_MS, Orders } from '../link/orders.ts';
import type { Calls, Order, Verdict } from './mod-protocol.ts';
import { usageFrom } from './threshold.ts';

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
  prompted(): Promise<Answer | undefined>;
  measured(): void;
}

/** The wrapper's end of the conversation with the mod in one process. */
export class ModChannel {
  loaded = false;
  usage?: Usage;
  readonly #orders = new Orders<Order>('the mod');
  /** A compaction outlasts the requests that wait for it. */
  #held?: { verdict: Mailbox<Verdict>; hangUp: AbortController };

  /** Resolves when the mod has carried the order out, and rejects with its reason if it could not. */
  order(order: Order, signal?: AbortSignal): Promise<string> {
    return this.loaded ? this.#orders.give(order, signal) : Promise.reject(new Error('the mod is not loaded'));
  }

  async handle({ path, body, hungUp }: SocketRequest, listener: ModListener): Promise<object> {
    this.loaded = true;
    switch (path) {
      case '/mod/orders':
        return { orders: await this.#orders.collect(hungUp) };
      case '/mod/done':
        this.#orders.finish(body);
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
      case '/mod/unprompted':
        return { texts: await partsFrom(listener) };
      default:
        throw new Error(`Unknown request: ${path}`);
    }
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

/** Each answer holds only as much as one hook could carry. */
async function partsFrom(listener: ModListener): Promise<string[]> {
  const answer = await listener.prompted();
  return answer?.do === 'add' ? [answer.text, ...(await partsFrom(listener))] : [];
}

function verdictOf(answer: Answer): Verdict {
  if (answer.do === 'allow') return { do: 'compact', reportsSummary: answer.wantsSummary };
  return answer.do === 'refuse' ? { do: 'skip', reason: answer.reason } : { ...answer, do: 'replace' };
}
