import { isQuestion } from '../../text/sentences.ts';
import { coverage, topicWords } from '../../text/similarity.ts';
import { makeItem, subjectOf } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat, Conclusion } from './dialogue.ts';
import type { Extractor, Scene } from './extractor.ts';
import { isFixTask } from './failures.ts';
import { LONGEST_TYPED, type Message } from './message.ts';
import { isOpenRequest } from './open-turn.ts';
import { isOwedGit } from './owed-git.ts';
import { announcedSteps, mentions, partLists, reportedDone, SAME_TASK } from './reports.ts';

const MOST_FOLLOW_UPS = 200;
const LONGEST_TODO = 300;
/** Work can do a step without saying so in its words, so one that was only mentioned lapses after this many turns of work. */
const SHELF_LIFE = 3;
/** A turn in which no file changed counts for this much of one. */
const TALK_WEIGHT = 0.25;
const FOR_GOOD = Number.POSITIVE_INFINITY;

const TODO_LEAD =
  /^(?:(?:and|also|oh|btw|please),? )*(?:to-?do(?: for later)?[:-]|for later:|later,|remind me to|note to self:) */i;
const DEFERRED =
  /\b(?:for later|(?:need|have|want) to .* later|later (?:on )?(?:we|I|you)|at some point|eventually we|(?:we|you)(?:['’]ll| will)? (?:still|also) (?:need|have) to)\b|\bTODO:|稍[後后]|待[辦办]/i;
const REMINDER =
  /^(?:(?:and|also|oh|btw|please),? )*(?:(?:don['’]?t|do not) forget to|remember to|after(?:wards| that| this),?|(?:when|once) (?:you['’]re|you are|that['’]s|that is) done,?) +/i;
const CALLED_OFF =
  /\b(?:never ?mind|forget (?:about|the)|no need|(?:don['’]?t|do not|no longer) (?:need|bother|do|want)|skip|drop|cancel|scrap|already|I(?:['’]ve| have)? (?:did|done|handled|fixed))\b/i;

type Author = 'user' | 'agent' | 'handoff';

interface FollowUp {
  item: Item;
  topic: Set<string>;
  author: Author;
  turnsLeft: number;
  /** The journal shows this one; we only look out for its end. */
  unseen?: boolean;
}

/** Open work that no task tool holds: the user's TODOs, steps that the agent announced, tasks from an earlier session. */
export class FollowUps implements Extractor {
  readonly #scene: Scene;
  readonly #recordedTasks: () => string[];
  #open: FollowUp[] = [];

  constructor(scene: Scene, recordedTasks: () => string[]) {
    this.#scene = scene;
    this.#recordedTasks = recordedTasks;
  }

  take(beat: Beat): void {
    if (beat.type === 'message') this.#hear(beat.message);
    // An agent that plans with a tool has put there what it still means to do.
    if (beat.type === 'task-list' || (beat.type === 'task' && beat.created))
      this.#keepOnly(this.#open.filter(({ author }) => author !== 'agent'));
    if (beat.type === 'conclusion') this.#keepOnly(after(beat.conclusion, this.#open, this.#scene.isDistant));
  }

  inherit(item: Item): void {
    // Those two sorts end with a command, which their own extractors look out for.
    if (isFixTask(item.text) || isOwedGit(item.text)) return;
    if (item.kind === 'task' && !item.done) this.#add(followUpOf(item, 'handoff', FOR_GOOD));
  }

  /** Once the user has handed a task off, it no longer lapses: it stays until it is done. */
  watch(items: readonly Item[]): void {
    for (const item of items.filter(({ kind, done }) => kind === 'task' && !done)) {
      const known = this.#open.find((open) => open.item.id === item.id);
      if (known) Object.assign(known, { author: 'handoff', turnsLeft: FOR_GOOD });
      else this.#add({ ...followUpOf(item, 'handoff', FOR_GOOD), unseen: true });
    }
  }

  /** A recorded task with this subject has been finished. */
  close(subject: string): void {
    const words = topicWords(subject);
    this.#keepOnly(this.#open.filter(({ topic }) => !isSameTask(topic, words)));
  }

  items(): Item[] {
    const { conclusion } = this.#scene.dialogue;
    const open = conclusion ? after(conclusion, this.#open) : this.#open;
    const recorded = this.#recordedTasks().map(topicWords);
    const shown = open.filter(({ topic, unseen }) => !unseen && !recorded.some((words) => isSameTask(topic, words)));
    return [...shown.map(({ item }) => item), ...missing(this.#open, open).map((item) => ({ ...item, done: true }))];
  }

  #hear({ words, sentences, source, channel }: Message): void {
    if (channel === 'focus') return;
    const isTyped = words.length <= LONGEST_TYPED;
    const statements = isTyped
      ? sentences.filter((sentence) => !isQuestion(sentence) && sentence.length <= LONGEST_TODO)
      : [];
    const calledOff = statements
      .filter((sentence) => CALLED_OFF.test(sentence))
      .map((sentence) => topicWords(sentence.replace(CALLED_OFF, '')));
    if (calledOff.length > 0) {
      const isCalledOff = ({ topic }: FollowUp): boolean =>
        calledOff.some((said) => coverage(topic, said) >= SAME_TASK || coverage(said, topic) >= SAME_TASK);
      this.#keepOnly(this.#open.filter((followUp) => !isCalledOff(followUp)));
    }
    const note = (task: string, turnsLeft: number): void =>
      this.#add(
        followUpOf(makeItem('task', `${task.replace(/\.$/, '')} - noted by the user`, { source }), 'user', turnsLeft),
      );
    for (const task of isTyped && words.includes('\n') ? partLists(words).listed : []) note(task, FOR_GOOD);
    for (const sentence of statements.filter((statement) => !statement.endsWith(':'))) {
      if (TODO_LEAD.test(sentence) || DEFERRED.test(sentence)) note(sentence.replace(TODO_LEAD, ''), FOR_GOOD);
      else if (REMINDER.test(sentence)) note(sentence.replace(REMINDER, ''), SHELF_LIFE);
    }
  }

  #add(followUp: FollowUp): void {
    this.#open = [...this.#open.filter(({ item }) => item.id !== followUp.item.id), followUp].slice(-MOST_FOLLOW_UPS);
  }

  #keepOnly(open: FollowUp[]): void {
    for (const { id } of missing(this.#open, open)) this.#scene.finished.add(id);
    this.#open = open;
  }
}

/** What is open once the agent has ended a turn with these words. */
function after(conclusion: Conclusion, before: readonly FollowUp[], isDistant = false): FollowUp[] {
  const { source, requests, worked } = conclusion;
  const announced = (isDistant ? [] : announcedSteps(conclusion)).map((step) =>
    followUpOf(makeItem('task', `${step} - the agent's words`, { source }), 'agent', SHELF_LIFE),
  );
  if (before.length === 0) return announced;
  const done = conclusion.mayMention(before.map(({ topic }) => topic)) ? reportedDone(conclusion.text) : [];
  const asked = worked ? requests.map(({ words }) => topicWords(words.slice(0, LONGEST_TODO))) : [];
  const isRestated = ({ topic }: FollowUp): boolean => announced.some((step) => isSameTask(topic, step.topic));
  const isOver = (followUp: FollowUp): boolean => {
    const { item, topic, author, turnsLeft } = followUp;
    if (isOpenRequest(item.text)) return true;
    // The agent's newer list takes the place of its older one.
    if (author === 'agent' && (isRestated(followUp) || announced.length > 1)) return true;
    if (isRestated(followUp)) return false;
    const wasJustNoted = requests.some((request) => request.source === item.source);
    return turnsLeft <= 0 || mentions(done, topic) || (!wasJustNoted && mentions(asked, topic));
  };
  const aged = before.map((followUp) => ({ ...followUp, turnsLeft: followUp.turnsLeft - (worked ? 1 : TALK_WEIGHT) }));
  const kept = aged.filter((followUp) => !isOver(followUp));
  return [
    ...kept,
    ...announced.filter((step) => !kept.some(({ topic, unseen }) => !unseen && isSameTask(topic, step.topic))),
  ];
}

function followUpOf(item: Item, author: Author, turnsLeft: number): FollowUp {
  return { item, topic: topicWords(subjectOf(item.text)), author, turnsLeft };
}

function isSameTask(first: ReadonlySet<string>, second: ReadonlySet<string>): boolean {
  return coverage(first, second) >= SAME_TASK && coverage(second, first) >= SAME_TASK;
}

function missing(before: readonly FollowUp[], now: readonly FollowUp[]): Item[] {
  const ids = new Set(now.map(({ item }) => item.id));
  return before.map(({ item }) => item).filter(({ id }) => !ids.has(id));
}
