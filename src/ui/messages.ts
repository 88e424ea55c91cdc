import { EventEmitter } from 'node:events';
import { messageOf } from '../platform/failure.ts';
import { debug } from '../store/debug-log.ts';
import { oneLine, plainText } from '../text/plain-text.ts';
import type { Message } from './view.ts';

/** Long enough to read twice. */
const NOTICE_MS = 7000;

export function message(tone: Message['tone'], text: string): Message {
  return { tone, text: oneLine(plainText(text)) };
}

export function problem(error: unknown): Message {
  return message('warning', messageOf(error));
}

/** Something that will happen unless the user drops it. */
export interface Offer {
  text: string;
  drop(): void;
}

/** What we have to tell the user. The pane keeps it in view; with the pane hidden it is a passing notice. */
export class Messages extends EventEmitter<{ change: [] }> {
  /** What happened last. */
  latest?: Message;
  /** A condition that lasts, such as hooks being off. */
  standing?: Message;
  notice?: Message;
  /** In view for as long as they stand, with the pane hidden too. */
  offers: Offer[] = [];
  #timer?: NodeJS.Timeout;

  say(said: Message | undefined): void {
    if (!said && !this.latest && !this.notice) return;
    this.latest = said;
    this.announce(said);
  }

  /** Adds a sentence to what happened last. */
  append(sentence: string): void {
    const { tone = 'plain', text = '' } = this.latest ?? {};
    this.say(message(tone, `${text.replace(/(?<=[^.…])$/, '.')} ${sentence}`));
  }

  /** In place of those before. */
  offer(offers: Offer[]): void {
    const before = this.offers;
    this.offers = offers;
    if (offers.length > before.length) this.announce(undefined);
    else if (offers.length < before.length || offers.at(-1)?.text !== before.at(-1)?.text) this.emit('change');
  }

  stand(said: Message | undefined): void {
    if (said?.text === this.standing?.text) return;
    this.standing = said;
    this.announce(said);
  }

  /** For what the pane, were it shown, would make plain by itself. */
  announce(said: Message | undefined): void {
    clearTimeout(this.#timer);
    this.notice = said;
    if (said) debug('message', said);
    if (said) this.#timer = setTimeout(() => this.announce(undefined), NOTICE_MS);
    this.emit('change');
  }
}
