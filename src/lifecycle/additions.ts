// A handoff that joins the running conversation, which loses nothing, by the quietest way that the agent offers.
import type { Asked, Effect } from './events.ts';
import * as say from './notices.ts';
import { awaitReceipt } from './receipts.ts';
import type { Transition } from './transition.ts';

type Addition = Asked<'added'>;

/** One that names its moments waits for them, and can be dropped until then. */
function wayOf({ policy }: Transition, { delivery, appendFailed }: Addition): 'append' | 'paste' | 'hook' {
  if (policy.canAppend && !appendFailed && !delivery.due) return 'append';
  return policy.hooksAreOff ? 'paste' : 'hook';
}

export function onAdded(step: Transition, asked: Addition): void {
  const { call, delivery, appendFailed } = asked;
  const isTooLong = wayOf(step, asked) === 'hook' && delivery.text.length > step.policy.limits.capacity;
  if (isTooLong) step.refuse(call, say.tooLongToAdd(step.policy));
  else step.do({ do: 'save', delivery, asked, isAgain: appendFailed });
}

export function onAdditionSaved(step: Transition, asked: Addition): void {
  const { call, delivery, continues } = asked;
  const by = wayOf(step, asked);
  if (by !== 'hook') {
    step.do({ do: 'claim', delivery, way: { by, asked } });
    return;
  }
  step.state.pending = [
    ...step.state.pending,
    { ...delivery, due: delivery.due ?? ['prompt'], offer: delivery.offer ?? `${say.ARMED}.` },
  ];
  step.allow(call);
  if (continues) step.setToWork();
}

export function onGiven(step: Transition, { delivery, way }: Extract<Effect, { do: 'give' }>, at: number): void {
  // The agent writes it down only with its next request, so it is never overdue.
  awaitReceipt(step, delivery, at, 'whenever');
  step.allow(way.asked.call);
  step.tell(way.by === 'paste' ? say.pasted(step.policy) : say.plain(delivery.offer ?? say.ARMED));
  if (way.by === 'append' && way.asked.continues) step.setToWork();
}
