import { STATUS_WORDS } from '../../agents/link/agent-link.ts';
import { newItem } from '../../handoff/edits/marking.ts';
import type { HandoffOrigin, Item } from '../../handoff/model.ts';
import { type LaunchRecord, nameOf, runningSessions } from '../../lifecycle/launches.ts';
import { Failure } from '../../platform/failure.ts';
import { counted, inThousands } from '../../text/wording.ts';
import { message } from '../messages.ts';
import type { Review } from './review.ts';
import type { ReviewDocument } from './review-document.ts';

export type SendTasks = (sending: { origin: HandoffOrigin; tasks: Item[]; to: LaunchRecord }) => Promise<void>;

function describe(session: LaunchRecord): string {
  const { status, contextTokens, title } = session;
  const facts = [nameOf(session), status && STATUS_WORDS[status], contextTokens && inThousands(contextTokens), title];
  return facts.filter(Boolean).join(' · ');
}

/** Asks which running session is to have the ticked tasks, or the one under the cursor, and moves them there. */
export async function sendChosenTasks(review: Review, document: ReviewDocument, send: SendTasks): Promise<void> {
  const tasks = review.chosenTasks;
  if (tasks.length === 0) throw new Failure('Move to a task in section A, or tick several with m.');
  const sessions = runningSessions();
  if (sessions.length === 0) throw new Failure('No other session is running under handoff-tui.');
  const index = await review.choose(`Send ${counted(tasks.length, 'task')} to`, sessions.map(describe), 'send');
  const to = index === undefined ? undefined : sessions[index];
  if (!to) return;
  await send({ origin: document.revision.handoff.origin, tasks, to });
  const delegatedTo = nameOf(to);
  // Out of section A, so that this conversation's successor does not do them too.
  document.mark(
    tasks.flatMap((task) => [
      { ...task, dropped: true, delegatedTo },
      newItem('D', `Delegated to ${delegatedTo}: ${task.text}`),
    ]),
  );
  review.untick();
  review.message = message('good', `Sent to ${delegatedTo}. The pane shows the receipt.`);
}
