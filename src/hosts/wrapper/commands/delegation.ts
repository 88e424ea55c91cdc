import * as v from 'valibot';
import type { HandoffOrigin, Item } from '../../../handoff/model.ts';
import { renderHandoff } from '../../../handoff/render/render.ts';
import { newHandoffId } from '../../../lifecycle/compose.ts';
import { type LaunchRecord, nameOf } from '../../../lifecycle/launches.ts';
import { isConfirmed } from '../../../lifecycle/ledger.ts';
import { askSocket } from '../../../platform/ask-socket.ts';
import { Failure, messageOf } from '../../../platform/failure.ts';
import type { HostSocket } from '../../../platform/socket.ts';
import { counted } from '../../../text/wording.ts';
import { message } from '../../../ui/messages.ts';
import type { SessionContext } from '../live/session-context.ts';
import { addToConversation } from './add-to-conversation.ts';

// Between two wrappers, which may be of different releases.
const TASKS_PATH = '/tasks';
const RECEIPT_PATH = '/tasks-receipt';
const Tasks = v.object({ id: v.string(), text: v.string(), source: v.string(), from: v.string() });
const Question = v.object({ id: v.string() });

/** Resolves once the other wrapper has the tasks. Its receipt is told to the user whenever that comes. */
export async function sendTasks(
  context: Pick<SessionContext, 'agentName' | 'project' | 'messages'>,
  { origin, tasks, to }: { origin: HandoffOrigin; tasks: Item[]; to: LaunchRecord },
): Promise<void> {
  const id = newHandoffId();
  const receiver = nameOf(to);
  const items = tasks.map((task) => ({ ...task, active: false, dropped: false }));
  const { text } = renderHandoff(
    { origin, items },
    { budget: Number.POSITIVE_INFINITY, now: new Date(), id, receiver },
  );
  await askSocket(to.socket, TASKS_PATH, { id, text, source: origin.sessionId, from: nameOf(context) }).catch(
    (error) => {
      throw new Failure(`${receiver} did not take the tasks: ${messageOf(error)}`);
    },
  );
  const sent = counted(tasks.length, 'task');
  askSocket<{ arrived: boolean }>(to.socket, RECEIPT_PATH, { id })
    .catch(() => ({ arrived: false }))
    .then(({ arrived }) => {
      const lost = `${sent} did not reach ${receiver}. Space restores a task in the review.`;
      context.messages.say(arrived ? message('good', `${sent} delivered to ${receiver}`) : message('warning', lost));
    });
}

/** Takes tasks from other wrappers. They join the conversation at its next safe moment, and interrupt nothing. */
export function receiveTasks(context: SessionContext, socket: HostSocket): void {
  const { lifecycle, link } = context;
  socket.serve(TASKS_PATH, async ({ body }) => {
    const { from, ...tasks } = v.parse(Tasks, body);
    // The only way in would be a paste, into whatever its user is typing.
    if (link.hooks.name === 'off') throw new Failure('its hooks are off.');
    const offer = `Tasks from ${from} join this conversation at its next turn.`;
    await addToConversation(context, { ...tasks, offer, due: ['prompt', 'notice', 'tool', 'turn-end'] });
    return {};
  });
  socket.serve(RECEIPT_PATH, async ({ body }) => {
    const { id } = v.parse(Question, body);
    const isIt = (handoff: { id: string }): boolean => handoff.id === id;
    await lifecycle.until(({ pending, sent }) => ![...pending, ...sent].some(isIt));
    return { arrived: isConfirmed(id) };
  });
}
