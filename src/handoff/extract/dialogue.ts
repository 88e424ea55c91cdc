import type { EventOf, SessionEvent, SourcePointer } from '../../session/events.ts';
import { safeText } from '../../text/redact.ts';
import { keepLast } from './extractor.ts';
import { type Message, messageOf } from './message.ts';
import { spoken } from './quoting.ts';

const MOST_REQUESTS = 4;

/** The reply with which the agent ended a turn. */
export interface Conclusion {
  text: string;
  source: SourcePointer;
  requests: readonly Message[];
  /** Whether files changed in the turn. */
  worked: boolean;
}

/** An event, or what the flow of the conversation makes of it. */
export type Beat =
  | Exclude<SessionEvent, { type: 'user-words' }>
  | { type: 'message'; message: Message }
  | { type: 'conclusion'; conclusion: Conclusion };

/** Follows whose turn it is. Older transcripts do not say which reply ends a turn: only what comes next does. */
export class Dialogue {
  /** What the user has asked since the last conclusion. */
  requests: Message[] = [];
  /** The agent's latest words in this turn. */
  reply?: EventOf<'reply'>;
  /** Whether the agent has said or done anything since the last request. */
  begun = false;
  brokenBy?: EventOf<'turn-broken'>;
  #lastConclusion?: Conclusion;
  #replyIsLast = false;
  #worked = false;

  /** The last reply, for as long as it looks like the end of its turn. It becomes a beat once that is certain. */
  get conclusion(): Conclusion | undefined {
    const { reply, requests } = this;
    if (!reply || !this.#replyIsLast || !(reply.final ?? !reply.text.endsWith(':'))) return undefined;
    return { text: spoken(reply.text), source: reply.source, requests, worked: this.#worked };
  }

  follow(event: SessionEvent): Beat[] {
    switch (event.type) {
      case 'user-words':
        return this.#hear(event);
      case 'reply':
      case 'tool-call': {
        const concluded = this.reply?.final ? this.#conclude() : [];
        if (event.type === 'reply') this.reply = event;
        this.#replyIsLast = event.type === 'reply';
        this.begun = true;
        this.brokenBy = undefined;
        return [...concluded, event];
      }
      case 'turn-broken': {
        const concluded = this.reply?.final ? this.#conclude() : [];
        this.#replyIsLast = false;
        if (this.begun || this.requests.length > 0) this.brokenBy = event;
        return [...concluded, event];
      }
      case 'withdrawn':
        this.requests = this.requests.filter(({ words }) => words !== safeText(event.text));
        return [event];
      case 'file-change':
        this.#worked = true;
        return [event];
      case 'job-end':
      case 'injected':
      case 'next-session':
        return [...this.#conclude(), event];
      default:
        return [event];
    }
  }

  #hear(event: EventOf<'user-words'>): Beat[] {
    const opensTurn = event.channel === 'prompt' || event.channel === 'command' || event.channel === 'goal';
    const concluded = opensTurn || this.reply?.final ? this.#conclude() : [];
    const message = messageOf(event, opensTurn ? this.#lastConclusion?.text : undefined);
    if (event.channel === 'focus') return [...concluded, { type: 'message', message }];
    this.#lastConclusion = undefined;
    this.#replyIsLast = false;
    this.brokenBy = undefined;
    // A new request after an interrupt takes the place of the old one; "go on" does not.
    const resumes = message.isAssent && this.requests.length > 0;
    if (event.channel !== 'answer' && !resumes) {
      const standing = opensTurn ? [] : this.requests.filter(({ words }) => words !== message.words);
      this.requests = [...standing, message];
      keepLast(this.requests, MOST_REQUESTS);
      this.begun = false;
      if (opensTurn) this.reply = undefined;
    }
    return [...concluded, { type: 'message', message }];
  }

  #conclude(): Beat[] {
    const { conclusion } = this;
    if (!conclusion) return [];
    this.#lastConclusion = conclusion;
    this.requests = [];
    this.reply = undefined;
    this.begun = false;
    this.#worked = false;
    return [{ type: 'conclusion', conclusion }];
  }
}
