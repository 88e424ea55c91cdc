import * as v from 'valibot';
import { taskIdOf } from '../../../handoff/item.ts';
import {
  offerTasks,
  type Receipt,
  type Sending,
  TASK_PATHS,
  TaskOffer,
  TaskQuestion,
} from '../../../lifecycle/delegation.ts';
import { nameOf } from '../../../lifecycle/launches.ts';
import { isClaimed, isConfirmed } from '../../../lifecycle/ledger.ts';
import { sentTasks } from '../../../lifecycle/sent-tasks.ts';
import type { Moment } from '../../../lifecycle/state.ts';
import { Failure } from '../../../platform/failure.ts';
import type { HostSocket } from '../../../platform/socket.ts';
import { message } from '../../../ui/messages.ts';
import type { LiveSession } from '../live/live-session.ts';
import type { SessionContext } from '../live/session-context.ts';
import { addToConversation } from './add-to-conversation.ts';

const ANY_MOMENT: Moment[] = ['prompt', 'notice', 'tool', 'turn-end'];

export function sendTasks(sender: Pick<SessionContext, 'agentName' | 'project'>, sending: Sending): Promise<void> {
  return offerTasks(nameOf(sender), sending);
}

/** Takes tasks from other wrappers. They join the conversation at its next safe moment, and interrupt nothing. */
export function receiveTasks(context: SessionContext, socket: HostSocket): void {
  const { lifecycle, link, live, messages } = context;
  const calledBack = new Set<string>();
  socket.serve(TASK_PATHS.send, async ({ body }) => {
    const { from, ...tasks } = v.parse(TaskOffer, body);
    // The only way in would be a paste, into whatever its user is typing.
    if (link.hooks.name === 'off') throw new Failure('its hooks are off.');
    const offer = `Tasks from ${from} join this conversation at its next turn.`;
    // What is appended cannot be called back, so that is only for a turn that is under way.
    const goesNow = link.canAppend && (await link.status()) === 'busy';
    await addToConversation(context, { ...tasks, offer, due: goesNow ? undefined : ANY_MOMENT });
    return {};
  });
  socket.serve(TASK_PATHS.receipt, async ({ body }): Promise<Receipt> => {
    const { id } = v.parse(TaskQuestion, body);
    await lifecycle.until(({ pending, sent }) => ![...pending, ...sent].some((handoff) => handoff.id === id));
    return { arrived: isConfirmed(id), calledBack: (calledBack.has(id) && !isClaimed(id)) || undefined };
  });
  socket.serve(TASK_PATHS.callBack, async ({ body }) => {
    const { id } = v.parse(TaskQuestion, body);
    calledBack.add(id);
    await lifecycle.hear({ name: 'dropped', id });
    const isInTime = !isClaimed(id) && !isConfirmed(id);
    if (isInTime) messages.say(message('plain', 'The tasks were called back.'));
    return { calledBack: isInTime };
  });

  let seenAt: number | undefined;
  live.on('change', ({ session }) => {
    if (!session || session.status.activity === seenAt) return;
    seenAt = session.status.activity;
    void tickFinished(live, new Set(session.status.received.map(({ id }) => id)));
  });
}

/** For their senders to see. */
async function tickFinished(live: LiveSession, received: ReadonlySet<string>): Promise<void> {
  const open = sentTasks.all().filter(({ id, tasks }) => received.has(id) && tasks.some(({ isDone }) => !isDone));
  if (open.length === 0) return;
  const finished = new Set((await live.annotated()).finished);
  // Read anew, since the sender may have removed one meanwhile.
  for (const sent of open.flatMap(({ id }) => sentTasks.read(id) ?? [])) {
    const ended = sent.tasks.filter(
      ({ id, text, isDone }) => !isDone && (finished.has(id) || finished.has(taskIdOf(text))),
    );
    const tasks = sent.tasks.map((task) => (ended.includes(task) ? { ...task, isDone: true } : task));
    if (ended.length > 0) sentTasks.write(sent.id, { ...sent, tasks });
  }
}
