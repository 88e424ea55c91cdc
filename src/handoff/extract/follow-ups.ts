import { coverage, topicWords } from '../../text/similarity.ts';
import { makeItem, subjectOf } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat, Conclusion } from './dialogue.ts';
import type { Extractor, Scene } from './extractor.ts';
import { isFixTask } from './failures.ts';
import type { Message } from './message.ts';
import { isOpenRequest } from './open-turn.ts';
import { isOwedGit } from './owed-git.ts';
import { announcedSteps, mentions, reportedDone, SAME_TASK } from './reports.ts';
import { calledOffIn, todosIn } from './user-todos.ts';

const MOST_FOLLOW_UPS = 200;
const REQUEST_LENGTH = 300;
/** Work can do a step without saying so, so one that was only mentioned lapses after this many turns of work. */
const SHELF_LIFE = 3;
/** A turn in which no file changed counts for this much of one. */
const TALK_WEIGHT = 0.25;
const FOR_GOOD = Number.POSITIVE_INFINITY;

interface FollowUp {
  item: Item;
  topic: Set<string>;
  turnsLeft: number;
  /** Announced by the agent and by nobody else, so that its next plan takes the place of this. */
  isAgents?: boolean;
  /** The journal or another extractor shows this one; we only look out for its end. */
  unseen?: boolean;
}

/** What lapsed or was superseded is in neither list: nothing says that it was done. */
interface Standing {
  open: FollowUp[];
  finished: FollowUp[];
}

/** Open work that no task tool holds: the user's TODOs, steps that the agent announced, an earlier session's tasks. */
export class FollowUps implements Extractor {
  readonly #scene: Scene;
  readonly #recordedTasks: () => string[];
  #open: FollowUp[] = [];

  constructor(scene: Scene, recordedTasks: () => string[]) {
    this.#scene = scene;
    this.#recordedTasks = recordedTasks;
  }

  take(beat: Beat): void {
    if (beat.type === 'message' && beat.message.channel !== 'focus') this.#hear(beat.message);
    if (beat.type === 'conclusion') this.#settle(after(beat.conclusion, this.#open, this.#scene.isDistant));
    // An agent that plans with a tool has put there what it still means to do.
    if (beat.type === 'task-list' || (beat.type === 'task' && beat.created)) {
      this.#open = this.#open.filter(({ isAgents }) => !isAgents);
    }
  }

  inherit(item: Item): void {
    // Those two sorts end with a command, which their own extractors look out for.
    if (item.kind !== 'task' || item.done || isFixTask(item.text) || isOwedGit(item.text)) return;
    this.#add(followUpOf(item, item.origin === 'drafted' ? SHELF_LIFE : FOR_GOOD));
  }

  /** Takes the items of this session's own handoff. A task that the user has handed off stays until it is done. */
  watch(items: readonly Item[]): void {
    for (const item of items.filter(({ kind, done }) => kind === 'task' && !done)) {
      const known = this.#open.find((open) => open.item.id === item.id);
      if (item.origin === 'drafted') this.#add(known ?? followUpOf(item, SHELF_LIFE));
      else if (known) Object.assign(known, { isAgents: false, turnsLeft: FOR_GOOD });
      else this.#add({ ...followUpOf(item, FOR_GOOD), unseen: true });
    }
  }

  /** A recorded task with this subject has been finished. */
  close(subject: string): void {
    const words = topicWords(subject);
    this.#settle(parted(this.#open, ({ topic }) => isSameTask(topic, words)));
  }

  items(): Item[] {
    const { conclusion } = this.#scene.dialogue;
    const { open, finished } = conclusion ? after(conclusion, this.#open) : { open: this.#open, finished: [] };
    const recorded = this.#recordedTasks().map(topicWords);
    const shown = open.filter(({ topic, unseen }) => !unseen && !recorded.some((words) => isSameTask(topic, words)));
    return [...shown.map(({ item }) => item), ...finished.map(({ item }) => ({ ...item, done: true }))];
  }

  #hear(message: Message): void {
    for (const said of this.#open.length > 0 ? calledOffIn(message) : []) {
      this.#settle(
        parted(this.#open, ({ topic }) => Math.max(coverage(topic, said), coverage(said, topic)) >= SAME_TASK),
      );
    }
    for (const { task, isDeferred } of todosIn(message)) {
      const item = makeItem('task', `${task.replace(/\.$/, '')} - noted by the user`, { source: message.source });
      this.#add(followUpOf(item, isDeferred ? FOR_GOOD : SHELF_LIFE));
    }
  }

  #add(followUp: FollowUp): void {
    const known = this.#open.findIndex(({ item }) => item.id === followUp.item.id);
    this.#open = known < 0 ? [...this.#open, followUp].slice(-MOST_FOLLOW_UPS) : this.#open.with(known, followUp);
  }

  #settle({ open, finished }: Standing): void {
    for (const { item } of finished) this.#scene.finished.add(item.id);
    this.#open = open;
  }
}

/** How things stand once the agent has ended a turn with these words. */
function after(conclusion: Conclusion, before: readonly FollowUp[], isDistant = false): Standing {
  const { source, requests, worked } = conclusion;
  const announced = (isDistant ? [] : announcedSteps(conclusion)).map((step) => ({
    ...followUpOf(makeItem('task', `${step} - announced by the agent`, { source }), SHELF_LIFE),
    isAgents: true,
  }));
  if (before.length === 0) return { open: announced, finished: [] };

  const done = conclusion.mayMention(before.map(({ topic }) => topic)) ? reportedDone(conclusion.text) : [];
  const asked = worked ? requests.map(({ words }) => topicWords(words.slice(0, REQUEST_LENGTH))) : [];
  const isRestated = ({ topic }: FollowUp): boolean => announced.some((step) => isSameTask(topic, step.topic));
  const { open, finished } = parted(before, (followUp) => {
    const { item, topic } = followUp;
    if (isOpenRequest(item.text)) return true;
    const wasJustNoted = requests.some((request) => request.source === item.source);
    return !isRestated(followUp) && (mentions(done, topic) || (!wasJustNoted && mentions(asked, topic)));
  });
  const kept = open
    .map((followUp) => ({ ...followUp, turnsLeft: followUp.turnsLeft - (worked ? 1 : TALK_WEIGHT) }))
    .filter(
      (followUp) => followUp.turnsLeft > 0 && !(followUp.isAgents && (isRestated(followUp) || announced.length > 1)),
    );
  const fresh = announced.filter((step) => !kept.some(({ topic, unseen }) => !unseen && isSameTask(topic, step.topic)));
  return { open: [...kept, ...fresh], finished };
}

function parted(followUps: readonly FollowUp[], isFinished: (followUp: FollowUp) => boolean): Standing {
  const finished = followUps.filter(isFinished);
  return { open: followUps.filter((followUp) => !finished.includes(followUp)), finished };
}

function followUpOf(item: Item, turnsLeft: number): FollowUp {
  return { item, topic: topicWords(subjectOf(item.text)), turnsLeft };
}

function isSameTask(first: ReadonlySet<string>, second: ReadonlySet<string>): boolean {
  return coverage(first, second) >= SAME_TASK && coverage(second, first) >= SAME_TASK;
}
