import type { SessionEvent } from '../transcript/events.ts';
import { EXCERPT, excerpt } from '../transcript/excerpt.ts';
import { findParts, type Part } from '../transcript/parts.ts';
import type { SessionStatus } from '../transcript/session-stats.ts';
import { CONTINUE_PROMPT } from './continue-prompt.ts';
import { findHandoff } from './render/parse.ts';

/** Picks our own handoffs out of a session's events, by whichever way and in however many parts they came. */
export class Reception {
  readonly #charactersById = new Map<string, number>();
  readonly #bodiesById = new Map<string, Map<number, string>>();

  get received(): SessionStatus['received'] {
    return [...this.#charactersById].map(([id, characters]) => ({ id, characters }));
  }

  /** Past here, an `injected` event is one whole handoff, and the user's words hold nothing of ours. */
  sort(event: SessionEvent): SessionEvent[] {
    if (event.type !== 'injected' && event.type !== 'user-words') return [event];
    const { parts, rest } = findParts(event.text);
    const embedded = findHandoff(rest);
    const handoffs = [...parts.map((part) => findHandoff(this.#assemble(part))), embedded].flatMap(
      (found) => found ?? [],
    );
    const events = handoffs.map(({ id, text }): SessionEvent => {
      if (id) this.#charactersById.set(id, Math.max(text.length, this.#charactersById.get(id) ?? 0));
      return { type: 'injected', text, source: event.source };
    });
    // One hook may carry several handoffs.
    if (event.type === 'injected')
      return embedded ? [...events, ...this.sort({ ...event, text: embedded.after })] : events;
    const words = (embedded ? embedded.before + embedded.after : rest).replace(CONTINUE_PROMPT, '').trim();
    const isBareCommand = event.channel === 'command' && handoffs.length === 0;
    return words || isBareCommand ? [...events, { ...event, text: excerpt(words, EXCERPT.message) }] : events;
  }

  /** The whole handoff if this part completes it, and otherwise nothing. */
  #assemble({ id, number, count, body }: Part): string {
    const bodies = (this.#bodiesById.get(id) ?? new Map<number, string>()).set(number, body);
    this.#bodiesById.set(id, bodies);
    if (bodies.size < count) return '';
    this.#bodiesById.delete(id);
    return Array.from({ length: count }, (_, index) => bodies.get(index + 1)).join('');
  }
}
