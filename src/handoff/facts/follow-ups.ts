// Open work that no task tool holds: the user's TODOs, steps that the agent announced, an earlier session's tasks.
import type { SourcePointer } from '../../transcript/events.ts';
import { taskIdOf } from '../item.ts';
import { says } from '../language/cues.ts';
import { coverage, isAbout, isSameSubject, mayMention, type Subject, subjectOf } from '../language/words.ts';
import type { Item } from '../model.ts';
import type { Conclusion, Conversation } from './conversation.ts';
import { memoised } from './memoised.ts';
import { intentOf, isTyped, type Message, statementsOf, todoIn } from './message.ts';
import { reportOf, subjectsReported } from './replies.ts';
import type { RecordedTask, TaskBoard } from './task-board.ts';

const MOST_TODOS = 30;
const LONGEST_TODO = 300;
/** Work can do a step without saying so, so one that was only announced lapses after this many turns of other work. */
const TURNS_OF_WORK = 3;
const TURNS_OF_TALK = 12;

export type FollowUp = { text: string; source?: SourcePointer; order: number } & (
  | { from: 'user' | 'agent' }
  | { from: 'board'; task: RecordedTask }
  /** One that the journal or the transcript also gives is only watched for its end. */
  | { from: 'handoff'; item: Item; isWatched: boolean }
);

/** What merely lapsed is in neither list: nothing says that it was done. */
export interface FollowUps {
  open: FollowUp[];
  finished: FollowUp[];
}

const todosIn = memoised((message: Message): string[] =>
  (isTyped(message) ? statementsOf(message) : [])
    .flatMap(({ text, entries }) => (entries.length > 0 && says(text, 'next') ? entries : (todoIn(text) ?? [])))
    .filter((task) => task.length <= LONGEST_TODO),
);

const calledOffIn = memoised((message: Message): Subject[] =>
  (isTyped(message) ? statementsOf(message) : [])
    .filter(({ text }) => says(text, 'callsOff') && todoIn(text) === undefined)
    .map(({ text }) => subjectOf(text)),
);

const askedIn = memoised(({ words }: Message): Subject => subjectOf(words));
const inLowerCase = memoised(({ text }: { text: string }): string => text.toLowerCase());

export function followUpsOf(conversation: Conversation, board: TaskBoard): FollowUps {
  const { conclusions } = conversation;
  const messages = conversation.all('message');
  const todos = messages.flatMap((message) =>
    todosIn(message).map((text): FollowUp => ({ from: 'user', text, source: message.source, order: message.order })),
  );
  const candidates = [
    ...board.leftBehind.map(({ task, order }): FollowUp => ({ from: 'board', text: task.subject, task, order })),
    ...handedOver(conversation),
    ...todos.slice(-MOST_TODOS),
    ...announced(conversation),
  ].filter((followUp) => conversation.isOwn(followUp));
  const result: FollowUps = { open: [], finished: [] };

  const closed = board.closed.slice(-100).map(({ subject, order }) => ({ subject: subjectOf(subject), order }));
  const listed = board.open.map(({ subject }) => subjectOf(subject));
  for (const followUp of candidates) {
    const subject = subjectOf(followUp.text);
    const later = conclusions.filter(({ reply }) => reply.order > followUp.order);
    const isCalledOff = (message: Message): boolean =>
      calledOffIn(message).some((said) => isAbout(said, subject) || coverage(said, subject) === 1);
    const isOver =
      closed.some((task) => task.order > followUp.order && isSameSubject(task.subject, subject)) ||
      messages.some((message) => message.order > followUp.order && isCalledOff(message)) ||
      later.some((conclusion) => finishes(conclusion, subject, followUp.order));
    if (isOver) result.finished.push(followUp);
    if (isOver || (followUp.from === 'handoff' && followUp.isWatched)) continue;
    const isAgents = followUp.from === 'agent' || (followUp.from === 'handoff' && followUp.item.origin === 'drafted');
    if (isAgents && hasLapsed(subject, later)) continue;
    if (listed.some((other) => isSameSubject(other, subject))) continue;
    result.open.push(followUp);
    listed.push(subject);
  }
  return result;
}

/** Each task once, from the first handoff that held it. */
function handedOver(conversation: Conversation): FollowUp[] {
  const byId = new Map<string, FollowUp>();
  const handoffs = conversation.own('carried');
  const last = handoffs.findLast(({ isRead, purpose }) => isRead && purpose === 'continue');
  for (const { tasks, isRead, order, turn } of handoffs) {
    for (const task of tasks.filter(({ id }) => !byId.has(id))) {
      // Only the handoff says which tasks the model drafted. A later one that lacks them is the later word.
      const isDrafted =
        task.origin === 'drafted' && (!last || order > last.order || last.tasks.some(({ id }) => id === task.id));
      const item = isDrafted ? { ...task, active: false, asOf: task.asOf ?? turn.number } : task;
      byId.set(item.id, {
        from: 'handoff',
        text: item.text.slice(0, item.head),
        item,
        isWatched: isRead && !isDrafted,
        order,
      });
    }
  }
  return [...byId.values()];
}

/** The agent's last word on what comes next, unless it has since put its plans into a tool. */
function announced(conversation: Conversation): FollowUp[] {
  const { reply } =
    conversation.conclusions.slice(-TURNS_OF_TALK).findLast(({ reply }) => reportOf(reply).next.length > 0) ?? {};
  const recorded = [conversation.all('task-list').at(-1), conversation.all('task').findLast(({ created }) => created)];
  if (!reply || recorded.some((entry) => entry && !entry.isAside && entry.order > reply.order)) return [];
  // A handoff that took the place of the conversation has said which of them stand.
  const later = conversation
    .all('carried')
    .filter(({ order, isRead, purpose }) => order > reply.order && isRead && purpose === 'continue');
  const stands = (text: string): boolean =>
    later.every(({ tasks }) => tasks.some(({ id, origin }) => id === taskIdOf(text) && origin !== 'drafted'));
  return reportOf(reply)
    .next.filter(stands)
    .map((text) => ({ from: 'agent', text, source: reply.source, order: reply.order }));
}

function finishes({ reply, requests, worked }: Conclusion, subject: Subject, notedAt: number): boolean {
  const isAsked = (request: Conclusion['requests'][number]): boolean =>
    request.order > notedAt && mayMention(request.words.toLowerCase(), subject) && names(askedIn(request), subject);
  const wasWorkedOn = worked && requests.some(isAsked);
  if (!wasWorkedOn && !mayMention(inLowerCase(reply), subject)) return false;
  const wasJustNoted = !worked && requests.some(({ order }) => order === notedAt);
  if (wasJustNoted || isLeftOpen(reply, subject)) return false;
  return wasWorkedOn || subjectsReported(reply).done.some((words) => names(words, subject));
}

/** Work on the same thing is not the same work: words that lack some of the task's must say little else. */
function names(words: Subject, task: Subject): boolean {
  return coverage(task, words) >= 0.75 || (isAbout(words, task) && coverage(words, task) >= 0.5);
}

function isLeftOpen(reply: Conclusion['reply'], subject: Subject): boolean {
  return subjectsReported(reply).notDone.some((words) => coverage(subject, words) >= 0.5);
}

/** After "go on" and some work, a step is in doubt unless the agent says that it is still open. */
function hasLapsed(subject: Subject, later: readonly Conclusion[]): boolean {
  const work = later.filter(({ worked }) => worked);
  const wentOn = later.filter(
    ({ requests, usedTools }) => usedTools && requests.every((request) => intentOf(request) === 'approval'),
  );
  return work.length >= TURNS_OF_WORK || wentOn.some(({ reply }) => !isLeftOpen(reply, subject));
}
