// The life of a /compact under review, and of a review that was opened from the pane.

import type { Route } from '../agents/agent-event.ts';
import { ANOTHER_CONVERSATION } from '../agents/link/doubt.ts';
import { dropSupplement, oweSupplement } from './automatic-compaction.ts';
import type { Asked, Choice, Compaction, Effect, Opening, OpenReview } from './events.ts';
import * as say from './notices.ts';
import { type CallId, type Delivery, type HeldCall, type Phase, waitingIn } from './state.ts';
import type { Transition } from './transition.ts';

type Reviewing = Extract<Phase, { name: 'reviewing' }>;
type Acceptance = Extract<Choice, { type: 'accept' }>;

type Verification = Extract<Effect, { do: 'verify' }>;

const IDLE: Phase = { name: 'idle' };

export function onManualCompaction(step: Transition, asked: Compaction): void {
  const { phase } = step.state;
  const { call, doubt } = asked;
  const { intercepts } = step.policy;
  dropSupplement(step);
  if (phase.name === 'cleared') step.refuse(call, say.REFUSALS.clearing);
  else if (phase.name === 'native') letRun(step, phase, asked);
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
  step.state.phase = IDLE;
  if (phase.isSupplemented && !asked.doubt) oweSupplement(step, asked);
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

function wouldEndWork({ policy }: Transition, route: Route | undefined): boolean {
  return route === 'clear' && Boolean(policy.clearingEnds?.length);
}

function review(step: Transition, asked: Compaction, earlierFocus?: string, because?: string): void {
  const { call, route, trigger, focus = earlierFocus } = asked;
  const waits = step.policy.review === 0 ? 'never' : step.policy.review;
  const isUnseen = waits === 'never' && step.state.phase.name !== 'reviewing';
  // A hook that timed out would let the compaction run, so only the in-place call is held.
  const held = route === 'in-place' ? { call, route, trigger } : undefined;
  const supplements = wouldEndWork(step, route);
  step.state.phase = { name: 'reviewing', held, route, focus, isUnseen, supplements };
  if (!held) step.refuse(call, say.REFUSALS.reviewing);
  const reason = because ?? (supplements ? say.keepingAlive(step.policy) : undefined);
  const notice = reason === undefined ? undefined : say.warning(reason);
  const occasion = supplements ? 'supplementing' : 'replacing';
  step.do({ do: 'open-review', review: 'manual', occasion, waits, focus, notice });
}

/** Why an armed handoff cannot go as it is. */
function obstacleTo(step: Transition, delivery: Delivery, { route, activity }: Compaction): string | undefined {
  const { policy } = step;
  if (delivery.purpose === 'replace' && wouldEndWork(step, route)) return say.keepingAlive(policy);
  if (route === 'clear' && delivery.text.length > policy.limits.capacity) return say.tooLongToClear(policy);
  return activity === delivery.activity ? undefined : say.grown(policy);
}

/** The agent compacts only between turns, so its call is the safe moment that an armed handoff waits for. */
function deliver(step: Transition, delivery: Delivery, asked: Compaction): void {
  const { call, route, trigger, activity } = asked;
  const obstacle = obstacleTo(step, delivery, asked);
  if (activity === undefined) step.do({ do: 'measure', asked });
  else if (obstacle) {
    step.withdraw(delivery);
    review(step, asked, delivery.focus, obstacle);
  } else if (delivery.purpose === 'supplement') {
    step.state.phase = IDLE;
    step.state.pending = [...step.state.pending, delivery];
    oweSupplement(step, asked);
    step.tell(say.plain(say.ARMED));
  } else if (route === 'in-place') replace(step, delivery, { call, route, trigger });
  else {
    step.refuse(call, say.REFUSALS.clearing);
    arm(step, delivery, 'clear');
  }
}

function replace(step: Transition, delivery: Delivery, held: HeldCall): void {
  step.state.phase = IDLE;
  step.do({ do: 'verify', delivery, held });
}

function arm(step: Transition, waiting: Delivery, command: 'compact' | 'clear'): void {
  step.state.phase = { name: 'armed', waiting };
  step.tell(say.saved(step.policy));
  if (command === 'clear') step.do({ do: 'verify', delivery: waiting });
  else
    step.do({
      do: 'send',
      input: { command },
      advice: waiting.purpose === 'replace' ? say.ADVICE.clear : say.ADVICE.compact,
    });
}

/** The only place from which context is dropped. */
export function onVerified(step: Transition, { delivery, held }: Verification): void {
  if (held) step.do({ do: 'claim', delivery, way: { by: 'replacing', held } });
  else step.do({ do: 'send', input: { command: 'clear' }, advice: say.ADVICE.clear });
}

export function onUnverified(step: Transition, { delivery, held }: Verification, why: string): void {
  step.withdraw(delivery);
  goNative(step, { held, focus: delivery.focus });
  step.tell(say.standingAside(why, step.policy));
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

function goNative(step: Transition, { held, focus }: Pick<Reviewing, 'held' | 'focus'>, briefFailure?: string): void {
  const isSupplemented = briefFailure !== undefined;
  step.state.phase = held ? IDLE : { name: 'native', isSupplemented };
  if (!held) step.do({ do: 'send', input: { command: 'compact', args: focus }, advice: say.ADVICE.compact });
  else if (isSupplemented) oweSupplement(step, held);
  else step.allow(held.call);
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
  const { held, route, waiting, supplements } = step.state.phase as Reviewing;
  if (!route && step.policy.hooksAreOff) {
    step.withdraw(delivery);
    step.refuse(call, say.WITHOUT_HOOKS);
    return;
  }
  step.allow(call);
  step.withdraw(waiting, ...step.take(({ purpose }) => purpose === 'replace'));
  if (waiting) awaitPrompt(step, delivery);
  else if (held) replace(step, delivery, held);
  else if (supplements) arm(step, { ...delivery, purpose: 'supplement' }, 'compact');
  else arm(step, delivery, route === 'clear' && agentIsIdle && !wouldEndWork(step, route) ? 'clear' : 'compact');
}

/** Where the review would not wait for a person, neither does a store that refuses its handoff. */
export function onManualUnsaved(step: Transition, call: CallId, why: string): void {
  const { phase } = step.state;
  if (phase.name !== 'reviewing' || !phase.route || step.policy.review === 'always') step.refuse(call, why);
  else {
    step.allow(call);
    goNative(step, phase);
    step.tell(say.standingAside(why, step.policy));
  }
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
