// Each delivery is read back from the agent's transcript. One that is surely missing goes once more, and is then given up.
import type { Event } from './events.ts';
import * as say from './notices.ts';
import type { Delivery, SentDelivery } from './state.ts';
import type { Transition } from './transition.ts';

export function awaitReceipt(step: Transition, delivery: Delivery, sentAt: number, due: 'now' | 'whenever'): void {
  const { canReview } = step.policy;
  // Without a clock to say that it is overdue, it is in doubt from the start; and nobody waits for a second receipt.
  if (!canReview && delivery.isRepeat) return;
  const to = due === 'now' ? step.state.session?.id : undefined;
  step.state.sent = [...step.state.sent, { ...delivery, to, sentAt, isInDoubt: !canReview }];
  if (canReview && due === 'now') step.do({ do: 'time', id: delivery.id });
}

function takeSent({ state }: Transition, id: string): SentDelivery | undefined {
  const found = state.sent.find((delivery) => delivery.id === id);
  state.sent = state.sent.filter((delivery) => delivery !== found);
  return found;
}

export function setDoubt({ state }: Transition, id: string, isInDoubt: boolean): void {
  state.sent = state.sent.map((delivery) => (delivery.id === id ? { ...delivery, isInDoubt } : delivery));
}

export function onOverdue(step: Transition, id: string): void {
  const delivery = step.state.sent.find((sent) => sent.id === id && sent.to);
  if (!delivery) return;
  setDoubt(step, id, true);
  // A repeat is not sent again, so nothing is gained by waiting for a prompt to look for it.
  if (delivery.isRepeat) step.do({ do: 'read-back', id, characters: delivery.text.length, sentAt: delivery.sentAt });
  else step.tell(say.UNCONFIRMED);
}

export function onArrived(step: Transition, { id, characters, hasSummary }: Extract<Event, { name: 'arrived' }>): void {
  const delivery = takeSent(step, id);
  if (!delivery) return;
  step.tell(say.receipt(characters, delivery.text.length));
  if (characters < delivery.text.length) return;
  step.do({ do: 'confirm', id });
  if (delivery.continues) step.setToWork();
  if (delivery.purpose === 'supplement' && hasSummary) step.do({ do: 'tell', notice: say.SUMMARY_HINT, appends: true });
}

export function onMissing(step: Transition, id: string, isCertain: boolean): void {
  setDoubt(step, id, false);
  const delivery = isCertain && takeSent(step, id);
  if (!delivery) return;
  if (delivery.isRepeat) {
    step.tell(say.LOST_TWICE);
    return;
  }
  const { sentAt, isInDoubt, offer, follows, ...lost } = delivery;
  step.do({ do: 'log', text: `Handoff ${id} did not reach session ${lost.to}, and was sent again` });
  step.do({ do: 'save', delivery: { ...lost, isRepeat: true, due: ['prompt', 'tool'] }, isAgain: true });
}
