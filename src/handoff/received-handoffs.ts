import { isForgotten, withoutForgottenLines } from '../store/exclusion-log.ts';
import { shortenMiddle } from '../text/shorten.ts';
import type { SessionEvent } from '../transcript/events.ts';
import { findParts, type Part } from '../transcript/parts.ts';
import type { SessionStatus } from '../transcript/session-stats.ts';
import { CONTINUE_PROMPT } from './continue-prompt.ts';
import { findHandoff } from './render/parse.ts';

const LONGEST_MESSAGE = 20_000;

/** Picks our own handoffs out of a session's events, by whichever way and in however many parts they came. */
export class ReceivedHandoffs {
  readonly #charactersById = new Map<string, number>();
  /** What redaction took out of the text that a handoff came in. It had arrived, all the same. */
  readonly #lostById = new Map<string, number>();
  readonly #bodiesById = new Map<string, Map<number, string>>();

  readonly #longestMessage: number;

  constructor(longestMessage = LONGEST_MESSAGE) {
    this.#longestMessage = longestMessage;
  }

  get received(): SessionStatus['received'] {
    return [...this.#charactersById].map(([id, characters]) => ({
      id,
      characters: characters + (this.#lostById.get(id) ?? 0),
    }));
  }

  /** Past here, an `injected` event is one whole handoff, and the user's words hold nothing of ours. */
  sort(event: SessionEvent): SessionEvent[] {
    if (event.type !== 'injected' && event.type !== 'user-words') return [event];
    const { parts, rest } = findParts(event.text);
    const embedded = findHandoff(rest);
    const handoffs = [...parts.map((part) => findHandoff(this.#assemble(part))), embedded].flatMap(
      (found) => found ?? [],
    );
    const carried = parts[0]?.id ?? embedded?.id;
    if (carried && event.lostCharacters)
      this.#lostById.set(carried, event.lostCharacters + (this.#lostById.get(carried) ?? 0));
    const events = handoffs.flatMap(({ id, text, origin }): SessionEvent[] => {
      if (id) this.#charactersById.set(id, Math.max(text.length, this.#charactersById.get(id) ?? 0));
      // It has arrived, but the words of a session that is forgotten must not live on in this one.
      return isForgotten(origin.sessionId)
        ? []
        : [{ ...event, type: 'injected', text: withoutForgottenLines(text), at: undefined }];
    });
    // One hook may carry several handoffs.
    if (event.type === 'injected')
      return embedded ? [...events, ...this.sort({ ...event, text: embedded.after, lostCharacters: 0 })] : events;
    const words = (embedded ? embedded.before + embedded.after : rest).replace(CONTINUE_PROMPT, '').trim();
    const isBareCommand = event.channel === 'command' && handoffs.length === 0;
    return words || isBareCommand
      ? [...events, { ...event, text: structuredClone(shortenMiddle(words, this.#longestMessage)) }]
      : events;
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
