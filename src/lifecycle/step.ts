import { onAdded } from './additions.ts';
import { onAutomaticAbandoned, onAutomaticChoice, onAutomaticCompaction, onCompacted } from './automatic-compaction.ts';
import { answerWithParts, claimDue, collect, partsOf } from './collection.ts';
import type { Effect, Event, Policy } from './events.ts';
import { onManualAbandoned, onManualChoice, onManualCompaction, onReviewWanted } from './manual-compaction.ts';
import { onDone, onFailed } from './outcomes.ts';
import { onArrived, onMissing, onOverdue } from './receipts.ts';
import {
  enterSession,
  isOfThisSession,
  onBackgroundComposed,
  onCleared,
  onFound,
  onRecovered,
} from './session-change.ts';
import type { State } from './state.ts';
import { Transition } from './transition.ts';

export interface Step {
  state: State;
  effects: Effect[];
  next?: Event;
}

type Handlers = { [Name in Event['name']]: (step: Transition, event: Event & { name: Name }) => void };

const HANDLERS: Handlers = {
  started: (step, { call, how }) => collect(step, call, how === 'compacted' ? 'compaction' : 'start'),
  found: onFound,
  compacting: (step, event) =>
    (event.trigger === 'manual' && step.policy.canReview ? onManualCompaction : onAutomaticCompaction)(step, event),
  summarised: (step, { call, summary }) => collect(step, call, 'summary', summary),
  compacted: onCompacted,
  prompt(step, { call, text, byUser }) {
    step.do({ do: 'recall', prompt: text });
    collect(step, call, byUser ? 'prompt' : 'notice');
  },
  tool: (step, { call }) => collect(step, call, 'tool'),
  'turn-ended': (step, { call }) => collect(step, call, 'turn-end'),
  cleared: onCleared,
  abandoned(step, { call }) {
    onManualAbandoned(step, call);
    onAutomaticAbandoned(step, call);
  },
  'review-wanted': (step, { opening }) => onReviewWanted(step, opening),
  chosen: (step, event) => (event.review === 'manual' ? onManualChoice : onAutomaticChoice)(step, event),
  added: onAdded,
  dropped: (step, event) => step.withdraw(...step.take(({ id }) => id === event.id)),
  recovered: (step, { delivery }) => onRecovered(step, delivery),
  overdue: (step, { id }) => onOverdue(step, id),
  done: (step, { effect, at }) => onDone(step, effect, at),
  failed: (step, { effect, why }) => onFailed(step, effect, why),
  composed: (step, { delivery }) =>
    delivery.purpose === 'background' ? onBackgroundComposed(step, delivery) : step.do({ do: 'save', delivery }),
  recalled({ state, policy }, { text }) {
    state.parts = [...state.parts, ...partsOf({ id: 'memory', text }, policy.limits)];
  },
  arrived: onArrived,
  missing: (step, { id, isCertain }) => onMissing(step, id, isCertain),
  entering: enterSession,
  claiming: (step, { call, moment }) => claimDue(step, call, moment),
  answering: (step, { call }) => answerWithParts(step, call),
};

/** The whole life of a handoff, from a compaction to its receipt. Pure: no clock, no file and no callback. */
export function step(before: State, event: Event, policy: Policy): Step {
  const transition = new Transition(before, policy);
  const handle = HANDLERS[event.name] as (step: Transition, event: Event) => void;
  if ('session' in event && event.isForeign) transition.allow(event.call);
  else if (!('session' in event) || isOfThisSession(transition, event)) handle(transition, event);
  const { state, effects, next } = transition;
  return { state, effects, next };
}
