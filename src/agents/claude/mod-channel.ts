import { EventEmitter } from 'node:events';
import * as v from 'valibot';
import type { SocketRequest } from '../../platform/socket.ts';
import type { InPlaceCall, Usage } from '../link/agent-link.ts';
import { Mailbox } from './mailbox.ts';
import type { NumberedOrder, Order, Verdict } from './mod-protocol.ts';

/** How long one request is kept before the mod is told to ask again. */
const HOLD_MS = 30_000;
/** A live mod collects an order at once; one that Claude Code has unloaded never does. */
const COLLECTION_MS = 2000;

const Done = v.object({ id: v.number(), text: v.optional(v.string(), ''), error: v.optional(v.string()) });
const Compact = v.object({
  trigger: v.picklist(['manual', 'auto']),
  focus: v.nullish(v.string()),
  sessionId: v.string(),
  lastRecord: v.optional(v.string()),
});
const Summarised = v.object({ summary: v.string() });
const Figure = v.fallback(v.optional(v.number()), undefined);
const Measured = v.object({ window: Figure, compactsAt: Figure, cacheWarmUntil: Figure });

interface ModEvents {
  compacting: [call: InPlaceCall, conversation: { sessionId: string; lastRecord?: string }];
  abandoned: [call: InPlaceCall];
  usage: [usage: Usage];
}

/** The wrapper's end of the conversation with the mod. */
export class ModChannel extends EventEmitter<ModEvents> {
  loaded = false;
  readonly #orders = new Mailbox<NumberedOrder>();
  readonly #underWay = new Map<number, (outcome: v.InferOutput<typeof Done>) => void>();
  #lastOrderId = 0;
  #held?: { call: InPlaceCall; verdict: Mailbox<Verdict> };
  #supplement?: Parameters<InPlaceCall['allowWith']>[0];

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

  async handle({ path, body, hungUp }: SocketRequest): Promise<object> {
    this.loaded = true;
    switch (path) {
      case '/mod/orders':
        return { orders: await this.#orders.collect(HOLD_MS, hungUp) };
      case '/mod/done':
        this.#finish(v.parse(Done, body));
        return {};
      case '/mod/usage':
        this.emit('usage', v.parse(Measured, body));
        return {};
      case '/mod/compact':
        this.#hold(v.parse(Compact, body));
        return this.#awaitVerdict(hungUp);
      case '/mod/verdict':
        return this.#awaitVerdict(hungUp);
      case '/mod/summary':
        return { supplement: await this.#supplement?.(v.parse(Summarised, body).summary) };
      default:
        throw new Error(`Unknown request: ${path}`);
    }
  }

  #finish(outcome: v.InferOutput<typeof Done>): void {
    this.#underWay.get(outcome.id)?.(outcome);
    this.#underWay.delete(outcome.id);
  }

  #hold({ trigger, focus, ...conversation }: v.InferOutput<typeof Compact>): void {
    const verdict = new Mailbox<Verdict>();
    const call: InPlaceCall = {
      route: 'in-place',
      trigger,
      focus: focus?.trim() || undefined,
      allow: () => verdict.put({ do: 'compact' }),
      allowWith: (supplement) => {
        this.#supplement = supplement;
        verdict.put({ do: 'compact', reportsSummary: true });
      },
      refuse: (reason) => verdict.put({ do: 'skip', reason }),
      replace: (text) => verdict.put({ do: 'replace', text }),
    };
    this.#held = { call, verdict };
    this.emit('compacting', call, conversation);
  }

  async #awaitVerdict(hungUp: AbortSignal): Promise<Verdict> {
    if (!this.#held) return { do: 'compact' };
    const { call, verdict } = this.#held;
    const [given] = await verdict.collect(HOLD_MS, hungUp);
    if (hungUp.aborted) this.emit('abandoned', call);
    return given ?? { do: 'wait' };
  }
}
