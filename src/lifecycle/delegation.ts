// Tasks on their way between two wrappers, which may be of different releases: add to these calls, and alter none.
import * as v from 'valibot';
import type { Handoff, Item } from '../handoff/model.ts';
import { renderHandoff } from '../handoff/render/render.ts';
import { topicOf } from '../handoff/topics.ts';
import { askSocket } from '../platform/ask-socket.ts';
import { Failure, messageOf } from '../platform/failure.ts';
import { newHandoffId } from './compose.ts';
import { type LaunchRecord, nameOf } from './launches.ts';
import { isConfirmed } from './ledger.ts';
import { type SentTasks, sentTasks, stageOf } from './sent-tasks.ts';

/** The first release does not serve `callBack`. */
export const TASK_PATHS = { send: '/tasks', receipt: '/tasks-receipt', callBack: '/tasks-call-back' } as const;
export const TaskOffer = v.object({ id: v.string(), text: v.string(), source: v.string(), from: v.string() });
export const TaskQuestion = v.object({ id: v.string() });

export interface Receipt {
  arrived: boolean;
  calledBack?: boolean;
}

export interface Sending {
  /** The sender's, for the goal and the rules that the tasks stand under. */
  handoff: Handoff;
  tasks: Item[];
  to: LaunchRecord;
}

const BRIEFING =
  'Another session hands you the tasks in A: add them to your own list. Its goal, and the rules in B, hold for them.';

/** Resolves once the other wrapper has the tasks. `from` is what its user is told. */
export async function offerTasks(from: string, { handoff, tasks, to }: Sending): Promise<void> {
  const { origin } = handoff;
  const [id, receiver, source] = [newHandoffId(), nameOf(to), origin.sessionId];
  const grounds = handoff.items.filter((item) => ['goal', 'rule'].includes(topicOf(item)));
  const items = [...grounds, ...tasks.map((task) => ({ ...task, active: false, dropped: false }))];
  const wording = { budget: Number.POSITIVE_INFINITY, now: new Date(), id, receiver, briefing: BRIEFING };
  const { text } = renderHandoff({ origin, items }, wording);
  await askSocket(to.socket, TASK_PATHS.send, { id, text, source, from }).catch((error) => {
    throw new Failure(`${receiver} did not take the tasks: ${messageOf(error)}`);
  });
  sentTasks.write(id, {
    ...{ id, source, receiver, sender: process.pid, sentAt: Date.now(), socket: to.socket },
    tasks: tasks.map((task) => ({
      id: task.id,
      text: task.edited ? task.text : task.text.slice(0, task.head),
      isDone: false,
    })),
  });
}

/** Waits until the tasks have arrived, or never will. */
export async function receiptFor({ id, socket }: SentTasks): Promise<Receipt> {
  const receipt = await askSocket<Receipt>(socket, TASK_PATHS.receipt, { id }).catch(() => ({ arrived: false }));
  // The receiver may have ended since they arrived, and the first release answers only once.
  return { ...receipt, arrived: receipt.arrived || isConfirmed(id) };
}

/** Throws a `Failure` that says why, unless the other agent will never see them. */
export async function callBack(sent: SentTasks): Promise<void> {
  const { id, socket, receiver } = sent;
  const tooLate = new Failure(`Too late to call back: ${receiver} has taken it.`);
  if (stageOf(sent) !== 'waiting') throw tooLate;
  const { calledBack } = await askSocket<Pick<Receipt, 'calledBack'>>(socket, TASK_PATHS.callBack, { id }).catch(() => {
    throw new Failure(
      `${receiver} takes no call back, as under an older handoff-tui. Drop it there, with x in its pane.`,
    );
  });
  if (!calledBack) throw tooLate;
  sentTasks.take(id);
}
