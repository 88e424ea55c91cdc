// What follows from an effect that has worked, and from one that has not. No call is left without its answer.
import { onAdded, onAdditionSaved, onGiven } from './additions.ts';
import { goWithout, letGo, onAutomaticSaved, onKept } from './automatic-compaction.ts';
import { partsOf } from './collection.ts';
import type { Effect } from './events.ts';
import {
  onManualReviewFailed,
  onManualSaved,
  onManualUnsaved,
  onUnverified,
  onVerified,
  standAside,
} from './manual-compaction.ts';
import * as say from './notices.ts';
import { awaitReceipt, setDoubt } from './receipts.ts';
import { offerRestoration } from './session-change.ts';
import type { Transition } from './transition.ts';

type Doing<What extends Effect['do']> = Extract<Effect, { do: What }>;

export function onDone(step: Transition, effect: Effect, at: number): void {
  if (effect.do === 'keep' && effect.asked) onKept(step, effect.asked);
  else if (effect.do === 'save') onSaved(step, effect);
  else if (effect.do === 'verify') onVerified(step, effect);
  else if (effect.do === 'claim') onClaimed(step, effect, at);
  else if (effect.do === 'give') onGiven(step, effect, at);
}

function onSaved(step: Transition, { delivery, asked }: Doing<'save'>): void {
  const { state } = step;
  if (asked?.name === 'added') onAdditionSaved(step, asked);
  else if (asked?.review === 'automatic') onAutomaticSaved(step, asked.call, delivery);
  else if (asked?.choice.type === 'accept') onManualSaved(step, asked.call, asked.choice);
  else if (delivery.isRepeat || delivery.purpose === 'supplement') state.pending = [...state.pending, delivery];
  else if (delivery.purpose === 'background') offerRestoration(step, delivery);
  else if ('waiting' in state.phase) {
    step.withdraw(state.phase.waiting);
    state.phase = { ...state.phase, waiting: delivery };
  }
}

/** The only place from which a delivery's text goes out. */
function onClaimed(step: Transition, { delivery, way }: Doing<'claim'>, at: number): void {
  const { state, policy } = step;
  if ('asked' in way) {
    step.do({ do: 'give', delivery, way });
    return;
  }
  const { text, instructions } = delivery;
  if (way.by === 'replacing') step.answer(way.held.call, { do: 'replace', text, instructions });
  else if (way.moment === 'summary') state.parts = [text, ...state.parts];
  else {
    const following = instructions ? partsOf({ id: 'instructions', text: instructions }, policy.limits) : [];
    state.parts = [...state.parts, ...partsOf(delivery, policy.limits), ...following];
  }
  if (delivery.follows) step.do({ do: 'continue-from', session: delivery.follows, isBackground: true });
  const trigger = way.by === 'replacing' ? way.held.trigger : undefined;
  if (delivery.purpose === 'replace' && !delivery.isRepeat && trigger !== 'auto') step.tell(say.HANDING_OFF);
  if (trigger === 'manual' && state.session) {
    step.do({ do: 'set-undo', wayBack: { session: state.session, route: 'in-place' } });
  }
  awaitReceipt(step, delivery, at, 'now');
}

export function onFailed(step: Transition, effect: Effect, why: string): void {
  if (effect.do === 'keep' && effect.asked) goWithout(step, effect.asked.call, why);
  else if (effect.do === 'measure') standAside(step, effect.asked.call, why);
  else if (effect.do === 'verify') onUnverified(step, effect, why);
  else if (effect.do === 'open-review' && effect.review === 'manual') onManualReviewFailed(step, effect, why);
  else if (effect.do === 'open-review') letGo(step, why);
  else if (effect.do === 'save' && effect.asked) onUnsaved(step, effect.asked, why);
  else if (effect.do === 'claim' || effect.do === 'give') onUnsent(step, effect, why);
  else if (effect.do === 'read-back') setDoubt(step, effect.id, false);
  // The handoff that was armed still goes, and a failed `tell` cannot be told.
  else if (effect.do !== 'tell' && !(effect.do === 'compose' && effect.purpose === 'replace')) {
    step.tell(say.warning(why));
  }
}

function onUnsaved(step: Transition, asked: NonNullable<Doing<'save'>['asked']>, why: string): void {
  if (asked.name === 'added') step.refuse(asked.call, why);
  else if (asked.review === 'manual') onManualUnsaved(step, asked.call, why);
  else {
    letGo(step, why);
    step.allow(asked.call);
  }
}

function onUnsent(step: Transition, effect: Doing<'claim' | 'give'>, why: string): void {
  const { way } = effect;
  if (way.by === 'hook') step.tell(say.unsent(why));
  else if (way.by === 'append' && effect.do === 'give') onAdded(step, { ...way.asked, appendFailed: true });
  else if ('asked' in way) step.refuse(way.asked.call, why);
  else goWithout(step, way.held.call, why);
}
