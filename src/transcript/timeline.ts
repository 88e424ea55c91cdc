import type { SessionEvent } from './events.ts';

/** Going back in a conversation undoes no edit and stops no process. */
const LASTING = new Set<SessionEvent['type']>(['file-change', 'job-start', 'job-end', 'mode']);

/** The events of the conversation that still stand, after the user's rewinds and clears. */
export class Timeline {
  readonly #events: SessionEvent[] = [];
  #taken = 0;
  #revised = false;

  get events(): readonly SessionEvent[] {
    return this.#events;
  }

  add(event: SessionEvent): void {
    if (event.isOffBranch) this.#keepIfLasting(event);
    else if (event.type === 'clear') this.#undoFrom(0);
    else if (event.type === 'rewind') this.#undoFrom(this.#indexOfWords(event.source.transcript, event.to));
    else if (event.type !== 'usage' && event.type !== 'compaction') this.#events.push(event);
  }

  /** The events since the last call; or all of them, with `revised` set, if some that were handed out no longer stand. */
  take(): { events: SessionEvent[]; revised: boolean } {
    const taken = { events: this.#events.slice(this.#revised ? 0 : this.#taken), revised: this.#revised };
    this.#taken = this.#events.length;
    this.#revised = false;
    return taken;
  }

  #indexOfWords(transcript: string, offset: number): number {
    return this.#events.findLastIndex(
      ({ type, source }) =>
        (type === 'user-words' || type === 'injected') && source.offset === offset && source.transcript === transcript,
    );
  }

  #undoFrom(index: number): void {
    if (index < 0) return;
    this.#revised ||= index < this.#taken;
    for (const event of this.#events.splice(index)) this.#keepIfLasting(event);
  }

  #keepIfLasting(event: SessionEvent): void {
    if (LASTING.has(event.type)) this.#events.push({ ...event, isAside: true });
  }
}
