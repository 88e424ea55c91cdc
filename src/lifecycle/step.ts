import type { AgentEvent } from '../agents/agent-event.ts';
import { onAdded } from './additions.ts';
import { onAutomaticAbandoned, onAutomaticChoice, onAutomaticCompaction, onCompacted } from './automatic-compaction.ts';
import { answerWithParts, claimDue, collect, partsOf } from './collection.ts';
import type { Effect, Event, Policy } from './events.ts';
import { onManualAbandoned, onManualChoice, onManualCompaction, onReviewWanted } from './manual-compaction.ts';
import { onDone, onFailed } from './outcomes.ts';
import { onArrived, onMissing, onOverdue } from './receipts.ts';
import { enterSession, leaveSession, onBackgroundComposed, onCleared, onRecovered } from './session-change.ts';
import type { State } from './state.ts';
import { Transition } from './transition.ts';

export interface Step {
  state: State;
  effects: Effect[];
  next?: Event;
}

/** The whole life of a handoff, from a compaction to its receipt. Pure: no clock, no file and no callback. */
export function step(before: State, event: Event, policy: Policy): Step {
  const transition = new Transition(before, policy);
  if ('session' in event) onAgentEvent(transition, event);
  else onOtherEvent(transition, event);
  const { state, effects, next } = transition;
  return { state, effects, next };
}

function onAgentEvent(step: Transition, event: Extract<Event, AgentEvent>): void {
  const { state, policy } = step;
  const { call, session } = event;
  if (session.id !== state.session?.id) {
    // These can come late, in the middle of the next session.
    if (['turn-ended', 'summarised', 'cleared'].includes(event.name)) step.allow(call);
    else leaveSession(step, event);
    return;
  }
  // A rewind in Codex keeps the session and moves its transcript.
  if (session.transcript !== state.session.transcript && event.name !== 'turn-ended') {
    state.session = session;
    step.do({ do: 'follow', session });
  }
  switch (event.name) {
    case 'started':
      collect(step, call, event.how === 'compacted' ? 'compaction' : 'start');
      break;
    case 'found':
      step.allow(call);
      break;
    case 'compacting':
      if (event.trigger === 'manual' && policy.canReview) onManualCompaction(step, event);
      else onAutomaticCompaction(step, event);
      break;
    case 'summarised':
      collect(step, call, 'summary', event.summary);
      break;
    case 'compacted':
      onCompacted(step, event);
      break;
    case 'prompt':
      step.do({ do: 'recall', prompt: event.text });
      collect(step, call, event.byUser ? 'prompt' : 'notice');
      break;
    case 'tool':
      collect(step, call, 'tool');
      break;
    case 'turn-ended':
      collect(step, call, 'turn-end');
      break;
    case 'cleared':
      onCleared(step, event);
      break;
  }
}

function onOtherEvent(step: Transition, event: Exclude<Event, AgentEvent>): void {
  switch (event.name) {
    case 'review-wanted':
      onReviewWanted(step, event.opening);
      break;
    case 'chosen':
      if (event.review === 'manual') onManualChoice(step, event);
      else onAutomaticChoice(step, event);
      break;
    case 'abandoned':
      onManualAbandoned(step, event.call);
      onAutomaticAbandoned(step, event.call);
      break;
    case 'added':
      onAdded(step, event);
      break;
    case 'dropped':
      step.withdraw(...step.take(({ id }) => id === event.id));
      break;
    case 'recovered':
      onRecovered(step, event.delivery);
      break;
    case 'entering':
      enterSession(step, event);
      break;
    case 'claiming':
      claimDue(step, event.call, event.moment);
      break;
    case 'answering':
      answerWithParts(step, event.call);
      break;
    case 'composed':
      if (event.delivery.purpose === 'background') onBackgroundComposed(step, event.delivery);
      else step.do({ do: 'save', delivery: event.delivery });
      break;
    case 'recalled':
      step.state.parts = [...step.state.parts, ...partsOf({ id: 'memory', text: event.text }, step.policy.limits)];
      break;
    case 'overdue':
      onOverdue(step, event.id);
      break;
    case 'arrived':
      onArrived(step, event);
      break;
    case 'missing':
      onMissing(step, event.id, event.isCertain);
      break;
    case 'done':
      onDone(step, event.effect, event.at);
      break;
    case 'failed':
      onFailed(step, event.effect, event.why);
      break;
  }
}
