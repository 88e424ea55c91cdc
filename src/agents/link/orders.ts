import * as v from 'valibot';
import { Mailbox } from './mailbox.ts';

/** How long one request is kept before its caller is told to ask again. */
export const HOLD_MS = 30_000;
/** Live code collects an order at once; code that the agent has unloaded never does. */
const COLLECTION_MS = 2000;

const Outcome = v.object({ id: v.number(), text: v.optional(v.string(), ''), error: v.optional(v.string()) });

export type Numbered<Order> = (Order | { do: 'abort'; order: number }) & { id: number };

/** What the wrapper wants of our code inside an agent, which fetches each order and reports what came of it. */
export class Orders<Order extends { do: string }> {
  readonly #taker: string;
  readonly #waiting = new Mailbox<Numbered<Order>>();
  readonly #underWay = new Map<number, (outcome: v.InferOutput<typeof Outcome>) => void>();
  #lastId = 0;

  /** `taker` names that code in an error. */
  constructor(taker: string) {
    this.#taker = taker;
  }

  /** Resolves when the order has been carried out, and rejects with the reason if it could not be. */
  give(order: Order | { do: 'abort'; order: number }, signal?: AbortSignal): Promise<string> {
    const id = ++this.#lastId;
    const numbered = { ...order, id };
    return new Promise((resolve, reject) => {
      this.#underWay.set(id, ({ text, error }) => (error === undefined ? resolve(text) : reject(new Error(error))));
      this.#waiting.put(numbered);
      setTimeout(() => {
        if (this.#waiting.takeBack(numbered)) this.finish({ id, error: `${this.#taker} does not answer` });
      }, COLLECTION_MS);
      signal?.addEventListener('abort', () => {
        if (this.#underWay.has(id)) this.give({ do: 'abort', order: id }).catch(() => {});
      });
    });
  }

  /** Waits for at least one, but not for long. */
  collect(hungUp: AbortSignal): Promise<Numbered<Order>[]> {
    return this.#waiting.collect(HOLD_MS, hungUp);
  }

  /** `report` has the order's `id`, and a `text` or an `error`. */
  finish(report: unknown): void {
    const outcome = v.parse(Outcome, report);
    this.#underWay.get(outcome.id)?.(outcome);
    this.#underWay.delete(outcome.id);
  }
}
