import type { EventOf, SessionEvent, SourcePointer } from '../../session/events.ts';
import { safeText } from '../../text/redact.ts';
import { keepLast } from './extractor.ts';
import { type Message, messageOf } from './message.ts';
import { spoken } from './quoting.ts';

const MOST_REQUESTS = 4;

/** The reply with which the agent ended a turn. */
export class Conclusion {
  readonly source: SourcePointer;
  readonly requests: readonly Message[];
  /** Whether files changed in the turn. */
  readonly worked: boolean;
  readonly #written: string;
  #spoken?: string;

  constructor({ text, source }: EventOf<'reply'>, requests: readonly Message[], worked: boolean) {
    this.#written = text;
    this.source = source;
    this.requests = requests;
    this.worked = worked;
  }

  /** A quick look, which spares most replies a reading: false if it lacks half the words of every one of the topics. */
  mayMention(topics: readonly ReadonlySet<string>[]): boolean {
    const text = this.#written.toLowerCase();
    return topics.some((topic) => [...topic].filter((word) => text.includes(word)).length >= topic.size / 2);
  }

  /** Redacted only when it is needed, which for most old turns is never. */
  get text(): string {
    this.#spoken ??= spoken(this.#written);
    return this.#spoken;
  }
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
    return new Conclusion(reply, requests, this.#worked);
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
    const message = messageOf(event, opensTurn ? this.#lastConclusion : undefined);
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
