/** Keeps messages for a caller that can only fetch them, by long polling. */
export class Mailbox<Message> {
  #messages: Message[] = [];
  readonly #waiting = new Set<() => void>();

  put(message: Message): void {
    this.#messages.push(message);
    for (const wake of this.#waiting) wake();
  }

  /** True if the message had not been collected. */
  takeBack(message: Message): boolean {
    const index = this.#messages.indexOf(message);
    if (index >= 0) this.#messages.splice(index, 1);
    return index >= 0;
  }

  /** Waits for at least one message. Resolves to none when the time is up or the caller has hung up. */
  async collect(timeoutMs: number, hungUp: AbortSignal): Promise<Message[]> {
    if (this.#messages.length === 0 && !hungUp.aborted) {
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          clearTimeout(timer);
          this.#waiting.delete(wake);
          resolve();
        };
        const timer = setTimeout(wake, timeoutMs);
        this.#waiting.add(wake);
        hungUp.addEventListener('abort', wake);
      });
    }
    return hungUp.aborted ? [] : this.#messages.splice(0);
  }
}
