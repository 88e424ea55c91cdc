// What is kept of tasks that one session has sent to another. Both read it, so either may be started again meanwhile.
import * as v from 'valibot';
import { newItem } from '../handoff/edits/marking.ts';
import { idOf } from '../handoff/item.ts';
import type { Item } from '../handoff/model.ts';
import { redact } from '../secrets/redact.ts';
import { Records } from '../store/records.ts';
import { isClaimed, isConfirmed } from './ledger.ts';

const StoredTasks = v.object({
  /** The id of the handoff that carries them. */
  id: v.string(),
  /** The session that they were sent from, and the process that sent them. */
  source: v.string(),
  sender: v.number(),
  sentAt: v.number(),
  receiver: v.string(),
  socket: v.string(),
  /** Each by its subject. Only the receiver sets `isDone`. */
  tasks: v.array(v.object({ id: v.string(), text: v.pipe(v.string(), v.transform(redact)), isDone: v.boolean() })),
});

/** Tasks that went together. */
export type SentTasks = v.InferOutput<typeof StoredTasks>;
export type SentTask = SentTasks['tasks'][number];

export const sentTasks = new Records<SentTasks>('sent-tasks', { 1: StoredTasks });

/** `taken` is by the agent, and `delivered` once its transcript shows that. */
export type Stage = 'waiting' | 'taken' | 'delivered';

export function stageOf({ id }: SentTasks): Stage {
  if (isConfirmed(id)) return 'delivered';
  return isClaimed(id) ? 'taken' : 'waiting';
}

/** Section D's line about a task that was sent. */
export function noteOn(task: Pick<Item, 'id' | 'text'>, lead: string): Item {
  return { ...newItem('D', `${lead}: ${task.text}`), id: idOf('added', `sent ${task.id}`) };
}

/** The marks that take tasks out of section A, so that this conversation's successor does not do them too. */
export function asDelegated(tasks: readonly Item[], delegatedTo: string): Item[] {
  return tasks.flatMap((task) => [
    { ...task, dropped: true, delegatedTo },
    noteOn(task, `Delegated to ${delegatedTo}`),
  ]);
}

/** The marks that put those of `items` that were sent back into section A. */
export function asReturned({ tasks, receiver }: SentTasks, items: Iterable<Item>): Item[] {
  return [...items]
    .filter((item) => tasks.some(({ id }) => id === item.id))
    .flatMap((task) => [
      { ...task, dropped: false, delegatedTo: undefined },
      { ...noteOn(task, `Delegated to ${receiver}`), dropped: true },
    ]);
}
