import { isQuestion, sentencesOf } from '../../text/sentences.ts';
import { shorten } from '../../text/shorten.ts';
import type { Channel, EventOf, SourcePointer } from '../../transcript/events.ts';
import { after, chosenIn, isApproval, isCourtesy, says } from '../language/cues.ts';
import { type Statement, statementsIn } from '../language/own-words.ts';
import { memoised } from './memoised.ts';

/** A longer message is mostly pasted: a plan, a review, a log. */
const LONGEST_TYPED = 1200;
/** A longer message says by itself what it is about. */
const LONGEST_DEPENDENT = 160;
const SCHEDULED_RUN = /^Automation ID:|\block[- ]protocol\b.{0,2000}\n.*\n/im;

/** Something that the user said. */
export interface Message {
  type: 'message';
  channel: Channel;
  /** Redacted. */
  words: string;
  about?: string;
  /** A scheduled run's prompt is a headline and then the same pages of protocol. Only the headline is kept. */
  isScheduled: boolean;
  source: SourcePointer;
  at?: number;
}

export function messageFrom({ channel, text, about, source, at }: EventOf<'user-words'>): Message {
  const said = text.trim();
  const isScheduled = SCHEDULED_RUN.test(said);
  const words = isScheduled ? shorten(said.split('\n', 1)[0] ?? '', 300) : said;
  return { type: 'message', channel, words, about, isScheduled, source, at };
}

export function isTyped({ words }: Message): boolean {
  return words.length <= LONGEST_TYPED;
}

export const statementsOf = memoised(({ words, channel }: Message): Statement[] =>
  channel === 'focus' ? [] : statementsIn(words),
);

export function isRule(sentence: string): boolean {
  if (!says(sentence, 'rule') || says(sentence, 'description') || says(sentence, 'forNow')) return false;
  // "From now on you may" gives leave.
  const orders = sentence.split(/(?<=[,;，])/).filter((clause) => !says(clause, 'permits') || says(clause, 'forbids'));
  return says(orders.join('').trim(), 'rule');
}

/** The task that a sentence puts off for later. */
export function todoIn(sentence: string): string | undefined {
  return after(sentence, 'todo') || (says(sentence, 'later') ? sentence : undefined);
}

export function corrects(message: Message): boolean {
  return isTyped(message) && statementsOf(message).some(({ text }) => says(text, 'correction'));
}

/**
 * An `approval` says yes, or picks an option. A `remark` asks for no work now: thanks, a rule, a TODO.
 * A `follow-up` asks for something, but cannot be understood alone.
 */
export type Intent = 'request' | 'follow-up' | 'approval' | 'remark';

export const intentOf = memoised((message: Message): Intent => {
  const { words, channel } = message;
  if (channel === 'command' || channel === 'goal') return words === '' ? 'follow-up' : 'request';
  if (isApproval(words) || chosenIn(words)) return 'approval';
  if (isCourtesy(words)) return 'remark';
  if (words.length > 2 * LONGEST_DEPENDENT) return 'request';
  const sentences = sentencesOf(words).filter((sentence) => !isCourtesy(sentence));
  const asksNothing = (sentence: string): boolean =>
    !isQuestion(sentence) && (isRule(sentence) || todoIn(sentence) !== undefined);
  if (sentences.length > 0 && sentences.every(asksNothing)) return 'remark';
  const [first = ''] = sentences;
  const asked = sentences.find((sentence) => !isApproval(sentence)) ?? first;
  const openings = [first.split(/[,，、.。]/, 1)[0] ?? '', first.split(' ', 1)[0] ?? ''];
  const agrees =
    openings.some((opening) => isApproval(opening) && !/^please$/i.test(opening)) && !says(asked, 'movesOn');
  const refersBack = asked.length <= LONGEST_DEPENDENT && (says(asked, 'refersBack') || says(asked, 'permits'));
  return agrees || refersBack || says(first, 'correction') ? 'follow-up' : 'request';
});
