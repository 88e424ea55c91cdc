import { isQuestion, sentencesOf } from '../../text/sentences.ts';
import type { SourcePointer } from '../../transcript/events.ts';
import { chosenIn, says } from '../language/cues.ts';
import { closingQuestion, optionsIn } from '../language/questions.ts';
import type { Conclusion, Conversation, EntryOf } from './conversation.ts';
import { intentOf } from './message.ts';
import { reportOf, spoken } from './replies.ts';

/** How far back the request behind a follow-up is looked for. */
const MOST_FOLLOW_UPS = 8;
const LONGEST_STEERING = 40;
const LONGEST_ASIDE = 400;

type Message = EntryOf<'message'>;

/** Some of what the agent said. */
export interface Words {
  text: string;
  source: SourcePointer;
}

/** The work in hand. */
export interface Goal {
  /** The user's last prompt that asked for something, or agreed to it. */
  request: Message;
  /** What the agent had proposed, if the request only agrees. */
  proposal?: Words;
  /** The agent's first words on a request that does not say by itself what it is about. They often do. */
  restated?: Words;
  /** The earlier prompts without which it cannot be understood, the latest first. */
  background: Message[];
}

export interface Aims {
  goal?: Goal;
  opening?: Message;
  /** The user's last instruction, where that is no part of the goal. */
  latest?: Message;
}

export function aimsOf(conversation: Conversation, hasRecordedTasks: boolean): Aims {
  const conclusions = conversation.conclusions.filter(({ reply }) => conversation.isOwn(reply));
  const declared = conversation.all('message').findLast(({ channel }) => channel === 'goal');
  const isMet = declared && conversation.all('goal-ended').some(({ order }) => order > declared.order);
  const instructions = conversation
    .own('message')
    .filter((message) => !['answer', 'refusal', 'focus'].includes(message.channel) && !(isMet && message === declared));
  const prompts = instructions.filter(({ channel }) => channel !== 'mid-turn');
  const goal =
    declared && prompts.includes(declared)
      ? { request: declared, background: [] }
      : goalIn(withoutAsides(prompts, conclusions, hasRecordedTasks), conclusions);
  const latest = instructions.at(-1);
  return {
    goal,
    opening: prompts.find((prompt) => prompt.words !== '' && asksForWork(prompt)),
    latest: latest && latest !== goal?.request && intentOf(latest) !== 'approval' ? latest : undefined,
  };
}

/** While work is left open, whatever the agent has since answered off the cuff, and asked nothing about, was an aside. */
function withoutAsides(prompts: Message[], conclusions: readonly Conclusion[], hasRecordedTasks: boolean): Message[] {
  const lastWork = conclusions.findLastIndex(({ usedTools }) => usedTools);
  const { reply } = conclusions[lastWork] ?? {};
  if (!reply || !(hasRecordedTasks || reportOf(reply).next.length > 0)) return prompts;
  const talk = conclusions.slice(lastWork + 1);
  const isAside = ({ reply }: Conclusion): boolean =>
    reply.text.length <= LONGEST_ASIDE && !closingQuestion(spoken(reply));
  const asides = new Set(talk.every(isAside) ? talk.flatMap(({ requests }) => requests) : []);
  return prompts.filter((prompt) => !asides.has(prompt));
}

function asksForWork(message: Message): boolean {
  return intentOf(message) === 'request' || intentOf(message) === 'follow-up';
}

function goalIn(prompts: readonly Message[], conclusions: readonly Conclusion[]): Goal | undefined {
  const request = prompts.findLast((prompt) => asksForWork(prompt) || proposalFor(prompt, conclusions));
  if (!request) {
    const remark = prompts.findLast((prompt) => intentOf(prompt) === 'remark');
    return remark && { request: remark, background: [] };
  }
  const background: Message[] = [];
  for (let index = prompts.lastIndexOf(request) - 1; index >= 0 && background.length < MOST_FOLLOW_UPS; index--) {
    const earlier = prompts[index] as Message;
    if (standsAlone(background.at(-1) ?? request, conclusions)) break;
    if (asksForWork(earlier)) background.push(earlier);
  }
  const first = request.turn.entries.find((entry) => entry.type === 'reply');
  const isRestated = first && background.length > 0 && !conclusions.some(({ reply }) => reply === first);
  const restated = isRestated
    ? { text: sentencesOf(spoken(first)).slice(0, 2).join(' '), source: first.source }
    : undefined;
  return { request, proposal: proposalFor(request, conclusions), restated, background };
}

/** A few words, while the agent has just said that work is left, only steer that work. */
function standsAlone(prompt: Message, conclusions: readonly Conclusion[]): boolean {
  if (intentOf(prompt) !== 'request') return false;
  const reply =
    prompt.words.length <= LONGEST_STEERING && !says(prompt.words, 'movesOn') && replyBefore(prompt, conclusions);
  return (
    !reply ||
    !sentencesOf(spoken(reply))
      .slice(-2)
      .some((sentence) => !isQuestion(sentence) && says(sentence, 'notDone'))
  );
}

function replyBefore(message: Message, conclusions: readonly Conclusion[]): Conclusion['reply'] | undefined {
  const reply = conclusions.findLast(({ reply }) => reply.order < message.order)?.reply;
  return reply?.turn.number === message.turn.number - 1 ? reply : undefined;
}

/** The option that an approval picks, or the question that it answers. */
export function proposalFor(message: Message, conclusions: readonly Conclusion[]): Words | undefined {
  const reply = intentOf(message) === 'approval' && replyBefore(message, conclusions);
  if (!reply) return undefined;
  const marker = chosenIn(message.words);
  const text = (marker && optionsIn(spoken(reply)).get(marker)) || closingQuestion(spoken(reply));
  return text ? { text, source: reply.source } : undefined;
}
