import { isQuestion } from '../../text/sentences.ts';
import type { SourcePointer } from '../../transcript/events.ts';
import { closingQuestion } from '../language/questions.ts';
import { isAbout, subjectOf } from '../language/words.ts';
import type { Conclusion, Conversation, Entry, EntryOf } from './conversation.ts';
import { proposalFor } from './goal.ts';
import { intentOf } from './message.ts';
import { reportOf, spoken } from './replies.ts';

/** Something that the user asked, and that the agent has not come back on. */
export interface OpenRequest {
  message: EntryOf<'message'>;
  state: 'new' | 'begun' | 'question' | 'agreed' | 'interrupted';
  proposal?: string;
  isActive: boolean;
  /** The agent has since turned it into a plan or into tasks. */
  isPlanned: boolean;
}

/** How the conversation stands at its end. */
export interface Standing {
  turn: number;
  latest?: Entry;
  conclusion?: Conclusion;
  /** The step that the conclusion named as the next. */
  next?: string;
  /** What the agent has done since. */
  since: EntryOf<'file-change' | 'command' | 'reply'>[];
  pendingCall?: EntryOf<'tool-call'>;
  isWaiting: boolean;
  requests: OpenRequest[];
  /** Those that the last few conclusions answered. */
  answered: EntryOf<'message'>[];
  questions: { text: string; source: SourcePointer }[];
  brokenBy?: EntryOf<'turn-broken'>;
  mode?: EntryOf<'mode'>;
}

const ANSWERED_KEPT = 50;

export function standingOf(conversation: Conversation): Standing {
  const { conclusions, openWork } = conversation;
  const latest = conversation.latest && conversation.isOwn(conversation.latest) ? conversation.latest : undefined;
  const conclusion = conclusions.findLast(({ reply }) => conversation.isOwn(reply));
  const reply = conclusion?.reply;
  const isWaiting = reply !== undefined && reply === latest;
  const since = [...conversation.own('file-change'), ...conversation.own('command'), ...conversation.own('reply')]
    .filter(({ order, isAside }) => order > (reply?.order ?? 0) && !isAside)
    .sort((a, b) => a.order - b.order);
  const closing = isWaiting && closingQuestion(spoken(reply));
  const lastWords = Math.max(
    conversation.all('message').at(-1)?.order ?? 0,
    conversation.all('reply').at(-1)?.order ?? 0,
  );
  return {
    ...{ latest, conclusion, since, isWaiting, brokenBy: openWork.brokenBy },
    turn: conversation.current.number,
    pendingCall: conversation.pendingCall,
    next: reply && reportOf(reply).next[0],
    requests: openRequestsOf(conversation),
    answered: conclusions.slice(-ANSWERED_KEPT).flatMap(({ requests }) => requests),
    questions: closing
      ? [{ text: closing, source: reply.source }]
      : conversation.own('question').filter(({ order }) => order > lastWords),
    mode: conversation.all('mode').at(-1),
  };
}

function openRequestsOf(conversation: Conversation): OpenRequest[] {
  const { openWork, conclusions } = conversation;
  const { begun, brokenBy } = openWork;
  const requests = openWork.requests.filter((request) => conversation.isOwn(request));
  const plans = [
    conversation.all('plan').findLast(({ approved }) => approved),
    conversation.all('task-list').at(-1),
    conversation.all('task').findLast(({ created, isAside }) => created && !isAside),
  ];
  return requests.flatMap((message, index): OpenRequest[] => {
    const isNew = !begun && index === requests.length - 1;
    const intent = intentOf(message);
    const proposal = proposalFor(message, conclusions)?.text;
    // Once the agent has gone on, a refusal or a short word in mid-turn has steered the work, and is none of its own.
    const hasSteered = index > 0 && !isNew && (message.channel === 'refusal' || intent !== 'request');
    const isRepeat = requests.slice(0, index).some(({ words }) => isRestated(words, message.words));
    if (hasSteered || isRepeat || intent === 'remark' || (intent === 'approval' && !proposal)) return [];
    const asks = isQuestion(message.words) && !begun;
    const state =
      brokenBy?.cause === 'interrupt'
        ? 'interrupted'
        : proposal
          ? 'agreed'
          : asks
            ? 'question'
            : isNew
              ? 'new'
              : 'begun';
    const isPlanned = plans.some((plan) => plan && plan.order > message.order);
    return [{ message, proposal, state, isPlanned, isActive: index === 0 && !isNew && state !== 'interrupted' }];
  });
}

function isRestated(first: string, again: string): boolean {
  return isAbout(subjectOf(first), subjectOf(again));
}
