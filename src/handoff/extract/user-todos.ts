// What a message of the user's puts off for later, and what it calls off.
import { isQuestion } from '../../text/sentences.ts';
import { topicWords } from '../../text/similarity.ts';
import { LONGEST_TYPED, type Message } from './message.ts';
import { partLists } from './reports.ts';

const LONGEST_TODO = 300;

const TODO_LEAD =
  /^(?:(?:and|also|oh|btw|please),? )*(?:to-?do(?: for later)?[:-]|for later:|later,|remind me to|note to self:) */i;
const DEFERRED =
  /\b(?:for later|(?:need|have|want) to .* later|later (?:on )?(?:we|I|you)|at some point|eventually we|(?:we|you)(?:['’]ll| will)? (?:still|also) (?:need|have) to)\b|\bTODO:|稍[後后]|待[辦办]/i;
const REMINDER =
  /^(?:(?:and|also|oh|btw|please),? )*(?:(?:don['’]?t|do not) forget to|remember to|after(?:wards| that| this),?|(?:when|once) (?:you['’]re|you are|that['’]s|that is) done,?) +/i;
const CALLED_OFF =
  /\b(?:never ?mind|forget (?:about|the)|no need|(?:don['’]?t|do not|no longer) (?:need|bother|do|want)|skip|drop|cancel|scrap|already|I(?:['’]ve| have)? (?:did|done|handled|fixed))\b/i;

export interface Todo {
  task: string;
  /** For another time, as against for later in the work at hand. */
  isDeferred: boolean;
}

export function todosIn(message: Message): Todo[] {
  const { words } = message;
  const listed = words.length <= LONGEST_TYPED && words.includes('\n') ? partLists(words).listed : [];
  const said = statementsOf(message).flatMap((sentence) => {
    if (TODO_LEAD.test(sentence) || DEFERRED.test(sentence))
      return { task: sentence.replace(TODO_LEAD, ''), isDeferred: true };
    return REMINDER.test(sentence) ? { task: sentence.replace(REMINDER, ''), isDeferred: false } : [];
  });
  return [...listed.map((task) => ({ task, isDeferred: true })), ...said];
}

/** The words of each thing that the user no longer wants, or has done themselves. */
export function calledOffIn(message: Message): Set<string>[] {
  return statementsOf(message)
    .filter((sentence) => CALLED_OFF.test(sentence))
    .map((sentence) => topicWords(sentence.replace(CALLED_OFF, '')));
}

function statementsOf({ words, sentences }: Message): string[] {
  if (words.length > LONGEST_TYPED) return [];
  return sentences.filter(
    (sentence) => sentence.length <= LONGEST_TODO && !isQuestion(sentence) && !sentence.endsWith(':'),
  );
}
