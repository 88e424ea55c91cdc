import type { EventOf, SourcePointer, TaskStatus } from '../../session/events.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import type { Extractor, Scene } from './extractor.ts';
import type { FollowUps } from './follow-ups.ts';
import { brief } from './quoting.ts';

const SUBJECT_LENGTH = 600;
const DETAIL_LENGTH = 500;
const DONE_SHOWN = 8;

interface Task {
  subject: string;
  detail?: string;
  status: TaskStatus;
  source: SourcePointer;
  at?: number;
}

/** The tasks, todos and plan steps that the agent recorded with a tool. */
export class TaskBoard implements Extractor {
  readonly #scene: Scene;
  readonly #followUps: FollowUps;
  #tasks = new Map<string, Task>();
  /** The last session's board. It is usually lost with a /clear, but sessions can be set to share one. */
  #previous = new Map<string, Task>();
  #editedSinceUpdate = false;
  #isStale = false;

  constructor(scene: Scene, followUps: FollowUps) {
    this.#scene = scene;
    this.#followUps = followUps;
  }

  take(beat: Beat): void {
    if (beat.type === 'file-change') this.#editedSinceUpdate = true;
    if (beat.type === 'conclusion') this.#isStale ||= this.#editedSinceUpdate;
    if (beat.type === 'task' || beat.type === 'task-list') this.#isStale = this.#editedSinceUpdate = false;
    if (beat.type === 'task') this.#update(beat);
    if (beat.type === 'task-list') this.#replace(beat);
    if (beat.type === 'next-session') {
      for (const task of this.#open()) this.#followUps.inherit(itemOf(task));
      this.#previous = this.#tasks;
      this.#tasks = new Map();
    }
  }

  openSubjects(): string[] {
    return this.#open().map(({ subject }) => subject);
  }

  openTexts(): string[] {
    return this.#open().map(({ subject, detail = '' }) => `${subject} ${detail}`);
  }

  items(): Item[] {
    const open = this.#open();
    const done = [...this.#tasks.values()].filter(({ status }) => status === 'done');
    const isStale = this.#isStale || (this.#editedSinceUpdate && this.#scene.dialogue.conclusion);
    const warning = 'The agent finished a turn of work without updating its task list, so some of A may be done.';
    return [
      ...open.map(itemOf),
      ...(isStale && open.length > 0 ? [makeItem('state', warning, { source: open[0]?.source })] : []),
      ...(done.length > 0 ? [progressOf(done, open)] : []),
    ];
  }

  #open(): Task[] {
    return [...this.#tasks.values()].filter(({ status }) => isOpen(status));
  }

  #update({ key, created, subject, detail, status, source, at }: EventOf<'task'>): void {
    const old = created ? undefined : (this.#tasks.get(key) ?? this.#previous.get(key));
    if (old?.at && at && at < old.at) return;
    const named = subject ?? old?.subject;
    if (!named) return;
    const task = { subject: named, detail: detail ?? old?.detail, status: status ?? old?.status ?? 'pending', at };
    this.#tasks.set(key, { ...task, source: old?.source ?? source });
    if (!isOpen(task.status) && isOpen(old?.status)) this.#finish(named);
  }

  #replace({ tasks, source }: EventOf<'task-list'>): void {
    const before = new Map([...this.#tasks.values()].map(({ subject, status }) => [subject, status]));
    for (const { subject, status } of tasks) if (!isOpen(status) && isOpen(before.get(subject))) this.#finish(subject);
    this.#tasks = new Map(tasks.map((task, index) => [`step ${index}`, { ...task, source }]));
  }

  #finish(subject: string): void {
    this.#scene.finished.add(makeItem('task', subjectText(subject)).id);
    this.#followUps.close(subject);
  }
}

function isOpen(status: TaskStatus = 'pending'): boolean {
  return status === 'pending' || status === 'active';
}

function subjectText(subject: string): string {
  return brief(subject, SUBJECT_LENGTH);
}

function itemOf({ subject, detail, status, source }: Task): Item {
  const context = detail && detail !== subject ? ` - ${brief(detail, DETAIL_LENGTH)}` : '';
  return { ...makeItem('task', subjectText(subject) + context, { source }), active: status === 'active' };
}

/** The open steps are only counted: if the user drops one from A, it must not live on here. */
function progressOf(done: readonly Task[], open: readonly Task[]): Item {
  const active = open.filter(({ status }) => status === 'active').length;
  const counts = [active > 0 && `▶ ${active}`, open.length > active && `☐ ${open.length - active}`].filter(Boolean);
  const state =
    open.length > 0 ? `${done.length} of ${done.length + open.length} done, ${counts.join(' and ')} in A` : 'all done';
  const steps = done.slice(-DONE_SHOWN).map(({ subject }) => `✓ ${brief(subject, 80)}`);
  return makeItem('plan', `Plan, ${state}: ${steps.join('; ')}`, { key: 'board', source: done.at(-1)?.source });
}
