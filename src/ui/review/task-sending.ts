import { STATUS_WORDS } from '../../agents/link/agent-link.ts';
import type { Item } from '../../handoff/model.ts';
import { callBack, type Sending } from '../../lifecycle/delegation.ts';
import { type LaunchRecord, nameOf, runningSessions } from '../../lifecycle/launches.ts';
import { asDelegated, asReturned, sentTasks } from '../../lifecycle/sent-tasks.ts';
import { Failure } from '../../platform/failure.ts';
import { counted, inThousands } from '../../text/wording.ts';
import { message } from '../messages.ts';
import type { Review } from './review.ts';
import type { ReviewDocument } from './review-document.ts';

export type SendTasks = (sending: Sending) => Promise<void>;

function describe(session: LaunchRecord): string {
  const { status, contextTokens, title } = session;
  const facts = [nameOf(session), status && STATUS_WORDS[status], contextTokens && inThousands(contextTokens), title];
  return facts.filter(Boolean).join(' · ');
}

/**
 * Asks which running session is to have the ticked tasks, or the one under the cursor, and moves them there.
 * If all of them have been sent, it calls them back.
 */
export async function sendChosenTasks(review: Review, document: ReviewDocument, send: SendTasks): Promise<void> {
  const chosen = review.chosenTasks;
  if (chosen.length === 0) throw new Failure('Move to a task in section A, or tick several with m.');
  const tasks = chosen.filter(({ delegatedTo }) => !delegatedTo);
  if (tasks.length === 0) return callBackTasks(review, document, chosen);
  const sessions = runningSessions();
  if (sessions.length === 0) throw new Failure('No other session is running under handoff-tui.');
  const index = await review.choose(`Send ${counted(tasks.length, 'task')} to`, sessions.map(describe), 'send');
  const to = index === undefined ? undefined : sessions[index];
  if (!to) return;
  await send({ handoff: document.revision.handoff, tasks, to });
  document.mark(asDelegated(tasks, nameOf(to)));
  review.untick();
  review.message = message('good', `Sent to ${nameOf(to)}. Until it is taken, t calls it back.`);
}

/** Tasks that went together come back together. */
async function callBackTasks(review: Review, document: ReviewDocument, chosen: readonly Item[]): Promise<void> {
  const sendings = sentTasks
    .all()
    .filter(({ receiver, tasks }) =>
      chosen.some(({ id, delegatedTo }) => delegatedTo === receiver && tasks.some((task) => task.id === id)),
    );
  if (sendings.length === 0) throw new Failure('It can no longer be called back. Space restores it here.');
  for (const sent of sendings) {
    await callBack(sent);
    document.mark(asReturned(sent, document.revision.handoff.items));
  }
  review.untick();
  review.message = message('good', `Called back ${counted(sendings.flatMap(({ tasks }) => tasks).length, 'task')}.`);
}
