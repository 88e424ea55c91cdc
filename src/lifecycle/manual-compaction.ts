// The life of a /compact under review, and of a review that was opened from the pane.
import { ANOTHER_CONVERSATION } from '../agents/link/doubt.ts';
import { dropSupplement, oweSupplement } from './automatic-compaction.ts';
import type { Asked, Choice, Compaction, Opening, OpenReview } from './events.ts';
import * as say from './notices.ts';
import { type CallId, type Delivery, type HeldCall, type Phase, waitingIn } from './state.ts';
import type { Transition } from './transition.ts';

type Reviewing = Extract<Phase, { name: 'reviewing' }>;
type Acceptance = Extract<Choice, { type: 'accept' }>;

const IDLE: Phase = { name: 'idle' };

export function onManualCompaction(step: Transition, asked: Compaction): void {
  const { phase } = step.state;
  const { call, doubt } = asked;
  const { intercepts } = step.policy;
  dropSupplement(step);
  if (phase.name === 'cleared') step.refuse(call, say.REFUSALS.clearing);
  else if (phase.name === 'native' && !(phase.askedInPlace && asked.route === 'in-place')) letRun(step, phase, asked);
  else if (phase.name !== 'armed' && !intercepts) step.allow(call);
  else if (phase.name === 'reviewing' && (phase.held || phase.waiting)) {
    // A queued /compact has arrived while the user was already in the review.
    if (doubt && !phase.waiting) step.allow(call);
    else step.refuse(call, say.REFUSALS.reviewing);
  } else if (doubt) standAside(step, call, doubt);
  else if (phase.name === 'armed') deliver(step, phase.waiting, asked);
  else review(step, asked, phase.name === 'reviewing' ? phase.focus : undefined);
}

function letRun(step: Transition, phase: Extract<Phase, { name: 'native' }>, asked: Compaction): void {
  step.state.phase = asked.route === 'clear' ? IDLE : { ...phase, askedInPlace: true };
  if (asked.route === 'clear' && phase.isSupplemented && !asked.doubt) oweSupplement(step, asked);
  else step.allow(asked.call);
}

/** A conversation that we have not read is never replaced. */
export function standAside(step: Transition, call: CallId, why: string): void {
  step.withdraw(waitingIn(step.state));
  step.state.phase = IDLE;
  step.allow(call);
  step.do({ do: 'close-review', review: 'manual' });
  step.tell(say.standingAside(why, step.policy));
}

function review(step: Transition, asked: Compaction, earlierFocus?: string, because?: string): void {
  const { call, route, trigger, focus = earlierFocus } = asked;
  const waits = step.policy.review === 0 ? 'never' : step.policy.review;
  const isUnseen = waits === 'never' && step.state.phase.name !== 'reviewing';
  // A hook that timed out would let the compaction run, so only the in-place call is held.
  const held = route === 'in-place' ? { call, route, trigger } : undefined;
  step.state.phase = { name: 'reviewing', held, route, focus, isUnseen };
  if (!held) step.refuse(call, say.REFUSALS.reviewing);
  const notice = because === undefined ? undefined : say.warning(because);
  step.do({ do: 'open-review', review: 'manual', occasion: 'replacing', waits, focus, notice });
}

/** The agent compacts only between turns, so its call is the safe moment that an armed handoff waits for. */
function deliver(step: Transition, delivery: Delivery, asked: Compaction): void {
  const { call, route, trigger, activity } = asked;
  const isTooLong = route === 'clear' && delivery.text.length > step.policy.limits.capacity;
  if (activity === undefined) step.do({ do: 'measure', asked });
  else if (isTooLong || activity !== delivery.activity) {
    step.withdraw(delivery);
    review(step, asked, delivery.focus, isTooLong ? say.tooLongToClear(step.policy) : say.grown(step.policy));
  } else if (route === 'in-place') replace(step, delivery, { call, route, trigger });
  else {
    step.refuse(call, say.REFUSALS.clearing);
    arm(step, delivery, 'clear');
  }
}

function replace(step: Transition, delivery: Delivery, held: HeldCall): void {
  step.state.phase = IDLE;
  step.do({ do: 'claim', delivery, way: { by: 'replacing', held } });
}

function arm(step: Transition, waiting: Delivery, command: 'compact' | 'clear'): void {
  step.state.phase = { name: 'armed', waiting };
  step.tell(say.saved(step.policy));
  step.do({ do: 'send', input: { command }, advice: say.ADVICE.clear });
}

/** The prompt that sets the agent to work is then the one that fetches the handoff, so none follows it. */
export function awaitPrompt(step: Transition, delivery: Delivery): void {
  const { session } = step.state;
  step.state.phase = { name: 'cleared', waiting: { ...delivery, continues: false } };
  step.do({ do: 'set-undo', wayBack: session ? { session, route: 'clear' } : 'left-session' });
  step.tell(say.plain(say.ARMED));
  if (delivery.continues) step.setToWork();
}

export function onReviewWanted(step: Transition, opening?: Opening): void {
  const { phase } = step.state;
  const waiting = waitingIn(step.state);
  if (phase.name === 'armed') step.withdraw(waiting);
  if (phase.name !== 'reviewing') {
    step.state.phase = { name: 'reviewing', focus: waiting?.focus, ...(phase.name === 'cleared' && { waiting }) };
  }
  const { focus } = step.state.phase as Reviewing;
  step.do({ do: 'open-review', review: 'manual', occasion: 'pane', waits: 'always', focus, opening });
}

export function onManualChoice(step: Transition, asked: Asked<'chosen'>): void {
  const { phase } = step.state;
  const { call, choice } = asked;
  if (phase.name === 'reviewing' && choice.type === 'accept') accept(step, phase, asked, choice);
  else {
    step.allow(call);
    if (phase.name === 'reviewing' && phase.waiting) awaitPrompt(step, phase.waiting);
    else if (choice.type === 'cancel') cancel(step);
    else if (choice.type === 'native' && phase.name === 'reviewing') goNative(step, phase, choice.briefFailure);
  }
}

/** The conversation stays as it is, and a handoff that was armed is withdrawn. */
export function cancel(step: Transition): void {
  const { phase } = step.state;
  if (phase.name === 'reviewing' && phase.held) step.refuse(phase.held.call, say.REFUSALS.cancelled);
  step.withdraw(waitingIn(step.state));
  step.state.phase = IDLE;
  step.do({ do: 'close-review', review: 'manual' });
}

function goNative(step: Transition, { held, focus }: Reviewing, briefFailure?: string): void {
  step.state.phase = { name: 'native', askedInPlace: held !== undefined, isSupplemented: briefFailure !== undefined };
  if (held) step.allow(held.call);
  else step.do({ do: 'send', input: { command: 'compact', args: focus }, advice: say.ADVICE.compact });
  if (briefFailure) step.tell(say.withoutBrief(briefFailure, step.policy));
}

function accept(step: Transition, phase: Reviewing, asked: Asked<'chosen'>, choice: Acceptance): void {
  const { delivery, agentIsIdle, activity } = choice;
  const { held, route, focus } = phase;
  const { policy } = step;
  // What stops a handoff needs a person, so the review is then shown after all.
  step.state.phase = { ...phase, isUnseen: false };
  if (delivery.source !== step.state.session?.id) step.refuse(asked.call, ANOTHER_CONVERSATION);
  else if (route === 'clear' && delivery.text.length > policy.limits.capacity) {
    step.refuse(asked.call, say.tooLongToClear(policy));
  } else if (!held && agentIsIdle && activity !== delivery.activity) {
    // While the agent works, each Enter would find more. The handoff then waits for the turn's end, and asks there.
    step.do({ do: 'open-review', review: 'manual', occasion: 'pane', waits: 'always', focus });
    step.refuse(asked.call, say.grown(policy));
  } else step.do({ do: 'save', delivery, asked });
}

export function onManualSaved(step: Transition, call: CallId, { delivery, agentIsIdle }: Acceptance): void {
  const { held, route, waiting } = step.state.phase as Reviewing;
  if (!route && step.policy.hooksAreOff) {
    step.withdraw(delivery);
    step.refuse(call, say.WITHOUT_HOOKS);
    return;
  }
  step.allow(call);
  step.withdraw(waiting, ...step.take(({ purpose }) => purpose === 'replace'));
  if (waiting) awaitPrompt(step, delivery);
  else if (held) replace(step, delivery, held);
  else arm(step, delivery, route === 'clear' && agentIsIdle ? 'clear' : 'compact');
}

/** Esc in the agent. It calls off a /compact that nobody is reviewing. */
export function onManualAbandoned(step: Transition, call: CallId): void {
  const { phase } = step.state;
  if (phase.name !== 'reviewing' || phase.held?.call !== call) return;
  step.allow(call);
  step.state.phase = { name: 'reviewing', focus: phase.focus };
  if (phase.isUnseen) cancel(step);
}

/** If the review cannot be had, the agent compacts as it would have without us. */
export function onManualReviewFailed(step: Transition, { occasion }: OpenReview, why: string): void {
  const { phase } = step.state;
  if (phase.name !== 'reviewing') return;
  step.do({ do: 'close-review', review: 'manual' });
  if (phase.waiting) awaitPrompt(step, phase.waiting);
  else if (occasion === 'pane') cancel(step);
  else goNative(step, phase);
  step.tell(occasion === 'pane' ? say.warning(why) : say.standingAside(why, step.policy));
}
