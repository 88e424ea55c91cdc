// A compaction that the user has not asked us to replace: the agent's own, and any that installed hooks hear of.
import type { Trigger } from '../agents/agent-event.ts';
import type { Asked, Compaction } from './events.ts';
import * as say from './notices.ts';
import type { CallId, Delivery, HeldCall } from './state.ts';
import type { Transition } from './transition.ts';

/** How long the review waits for someone, unless the review setting names its own seconds. */
const REVIEW_SECONDS = 30;

function getsHandoff({ policy }: Transition, trigger: Trigger): boolean {
  return trigger === 'auto' ? policy.onAuto !== 'off' : !policy.canReview;
}

export function onAutomaticCompaction(step: Transition, asked: Compaction): void {
  letGo(step);
  dropSupplement(step);
  step.state.isCompacting = true;
  if (!getsHandoff(step, asked.trigger)) step.allow(asked.call);
  else if (asked.doubt) goWithout(step, asked.call, asked.doubt);
  else step.do({ do: 'keep', occasion: asked.trigger, asked });
}

export function onKept(step: Transition, { call, route, trigger }: Compaction): void {
  const { canReview, onAuto, isWindowOpen, review } = step.policy;
  const isSeen = onAuto === 'review' && !isWindowOpen;
  const isUnseen = onAuto === 'replace' && route === 'in-place';
  if (!canReview || !(isSeen || isUnseen)) {
    oweSupplement(step, { call, route, trigger });
    return;
  }
  step.state.automatic = { call, route, trigger, isUnseen };
  step.do({
    do: 'open-review',
    review: 'automatic',
    occasion: route === 'in-place' ? 'replacing' : 'supplementing',
    waits: isUnseen ? 'never' : (typeof review === 'number' && review) || REVIEW_SECONDS,
  });
}

/** Lets the agent's summariser run. */
export function oweSupplement(step: Transition, { call, route }: HeldCall): void {
  step.state.isCompacting = true;
  step.state.owed = route === 'in-place' ? 'with-summary' : 'by-hook';
  step.answer(call, { do: 'allow', wantsSummary: route === 'in-place' });
}

/** What was owed to one compaction is not for the next, nor for another session. */
export function dropSupplement(step: Transition): void {
  const isSupplement = ({ purpose }: Delivery): boolean => purpose === 'supplement';
  step.state.owed = undefined;
  step.state.sent = step.state.sent.filter((delivery) => !isSupplement(delivery));
  step.withdraw(...step.take(isSupplement));
}

export function goWithout(step: Transition, call: CallId, why: string): void {
  step.allow(call);
  step.tell(say.withoutHandoff(why, step.policy));
}

/** Some compactions are only reported afterwards. */
export function onCompacted(step: Transition, { call, trigger }: Asked<'compacted'>): void {
  if (trigger === 'auto') step.do({ do: 'set-undo', wayBack: 'compacted-automatically' });
  if (!step.state.isCompacting && getsHandoff(step, trigger)) {
    dropSupplement(step);
    step.state.owed = 'by-hook';
    step.do({ do: 'keep', occasion: trigger });
  }
  step.state.isCompacting = false;
  step.allow(call);
  // The prompt that sets the agent to work is the one that fetches the supplement.
  const [continuing] = step.take(({ purpose, continues }) => purpose === 'supplement' && continues === true);
  if (!continuing) return;
  step.state.pending = [...step.state.pending, { ...continuing, continues: false }];
  step.setToWork();
}

/** Ends the wait, and returns the call that is then still to be answered. */
function release(step: Transition): HeldCall | undefined {
  const { automatic } = step.state;
  step.state.automatic = undefined;
  if (automatic) step.do({ do: 'close-review', review: 'automatic' });
  return automatic;
}

/** The agent compacts as it would have without us. */
export function letGo(step: Transition, why?: string): void {
  const held = release(step);
  if (held && why) goWithout(step, held.call, why);
  else if (held) step.allow(held.call);
}

export function onAutomaticChoice(step: Transition, asked: Asked<'chosen'>): void {
  const { automatic, session } = step.state;
  const { call, choice } = asked;
  if (automatic && choice.type === 'accept' && choice.delivery.source === session?.id) {
    const purpose = automatic.route === 'in-place' ? 'replace' : 'supplement';
    step.do({ do: 'save', delivery: { ...choice.delivery, purpose, continues: false }, asked });
    return;
  }
  step.allow(call);
  const held = release(step);
  const briefFailure = choice.type === 'native' && choice.briefFailure;
  if (held && (briefFailure || choice.type !== 'native')) oweSupplement(step, held);
  else if (held) step.allow(held.call);
  if (held && briefFailure) step.tell(say.withoutBrief(briefFailure, step.policy));
}

export function onAutomaticSaved(step: Transition, call: CallId, delivery: Delivery): void {
  step.allow(call);
  const held = release(step) as HeldCall;
  if (held.route === 'in-place') step.do({ do: 'verify', delivery, held });
  else {
    step.state.pending = [...step.state.pending, delivery];
    oweSupplement(step, held);
  }
}

/** A hook that has timed out lets the compaction go on. */
export function onAutomaticAbandoned(step: Transition, call: CallId): void {
  const held = step.state.automatic?.call === call && release(step);
  if (held && held.route === 'clear') oweSupplement(step, held);
  else if (held) step.allow(call);
}
