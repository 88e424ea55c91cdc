import { setTimeout as sleep } from 'node:timers/promises';

/** Keeps messages for a caller that can only fetch them, by long polling. */
export class Mailbox<Message> {
  #messages: Message[] = [];
  #nextArrival = new AbortController();

  put(message: Message): void {
    this.#messages.push(message);
    this.#nextArrival.abort();
    this.#nextArrival = new AbortController();
  }

  /** True if the message had not been collected. */
  takeBack(message: Message): boolean {
    const index = this.#messages.indexOf(message);
    if (index >= 0) this.#messages.splice(index, 1);
    return index >= 0;
  }

  /** Waits for at least one message. Resolves to none when the time is up or the caller has hung up. */
  async collect(timeoutMs: number, hungUp: AbortSignal): Promise<Message[]> {
    const signal = AbortSignal.any([hungUp, this.#nextArrival.signal]);
    if (this.#messages.length === 0) await sleep(timeoutMs, undefined, { signal }).catch(() => {});
    return hungUp.aborted ? [] : this.#messages.splice(0);
  }
}
