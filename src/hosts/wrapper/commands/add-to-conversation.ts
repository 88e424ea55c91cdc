import type { Delivery } from '../../../lifecycle/state.ts';
import { Failure } from '../../../platform/failure.ts';
import type { SessionContext } from '../live/session-context.ts';

/** Throws a `Failure` that says why, if it cannot go. With `continues`, the agent is then set to work. */
export async function addToConversation(
  { lifecycle }: SessionContext,
  { continues, ...delivery }: Omit<Delivery, 'purpose'>,
): Promise<void> {
  const answer = await lifecycle.ask({ name: 'added', delivery: { ...delivery, purpose: 'addition' }, continues });
  if (answer.do === 'refuse') throw new Failure(answer.reason);
}
