import type { Answer } from '../agents/agent-event.ts';
import { messageOf } from '../platform/failure.ts';
import type { Effect, Event, Policy, Question } from './events.ts';
import type { CallId, State } from './state.ts';
import { step } from './step.ts';

/** The wrapper, or a hook's process. */
export interface Host {
  policy(): Policy;
  /** No other event is heard meanwhile, so it must wait for nothing that needs one: not a key, nor the agent. */
  perform(effect: Effect): Promise<Event | undefined>;
  /** Before the step's effects. */
  stepped?(before: State, event: Event, effects: readonly Effect[]): void;
  /** When no event is left to hear. */
  rested?(): void;
}

/** Runs the state machine: one event at a time, each to the end of all that comes of it. */
export class Lifecycle {
  state: State;
  readonly #host: Host;
  readonly #callers = new Map<CallId, (answer: Answer) => void>();
  readonly #watchers = new Set<() => void>();
  #lastCall = 0;
  #queue: Promise<void> = Promise.resolve();

  constructor(state: State, host: Host) {
    this.state = state;
    this.#host = host;
  }

  /** Resolves once all that has been put to it so far is done. */
  get idle(): Promise<void> {
    return this.#queue;
  }

  hear(event: Event): Promise<void> {
    const heard = this.#queue.then(() => this.#run(event));
    const queue = heard
      .catch(() => {})
      .then(() => {
        for (const look of this.#watchers) look();
        if (this.#queue === queue) this.#host.rested?.();
      });
    this.#queue = queue;
    return heard;
  }

  /** `hungUp` aborts if the caller leaves without its answer. */
  ask(question: Question, hungUp?: AbortSignal): Promise<Answer> {
    const call = ++this.#lastCall;
    return new Promise((resolve, reject) => {
      this.#callers.set(call, resolve);
      this.hear({ ...question, call }).catch(reject);
      const abandon = (): void => void this.hear({ name: 'abandoned', call });
      if (hungUp?.aborted) abandon();
      else hungUp?.addEventListener('abort', abandon);
    });
  }

  /** Looks between events, never in the middle of one. */
  until(holds: (state: State) => boolean): Promise<void> {
    return new Promise((resolve) => {
      const look = (): void => {
        if (!holds(this.state)) return;
        this.#watchers.delete(look);
        resolve();
      };
      this.#watchers.add(look);
      void this.#queue.then(look);
    });
  }

  async #run(event: Event): Promise<void> {
    const before = this.state;
    const { state, effects, next } = step(before, event, this.#host.policy());
    this.state = state;
    this.#host.stepped?.(before, event, effects);
    for (const effect of effects) await this.#run(await this.#perform(effect));
    if (next) await this.#run(next);
  }

  async #perform(effect: Effect): Promise<Event> {
    try {
      const outcome = await this.#host.perform(effect);
      if (effect.do === 'answer') {
        this.#callers.get(effect.call)?.(effect.answer);
        this.#callers.delete(effect.call);
      }
      return outcome ?? { name: 'done', effect, at: Date.now() };
    } catch (error) {
      return { name: 'failed', effect, why: messageOf(error) };
    }
  }
}
