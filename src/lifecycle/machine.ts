import type { CompactionCall, InPlaceCall, Route } from '../agents/link/agent-link.ts';

/** A reviewed handoff on its way to the agent. */
export interface Delivery {
  id: string;
  text: string;
  focus?: string;
  /** The session's activity as the user saw it. More than this means that a turn is missing from the text. */
  activity: number;
  /** Whether the agent is set to work once it has the handoff. */
  continues: boolean;
}

export type State =
  | { name: 'idle' }
  /** `held` is a compaction that the agent waits on. `route` is unknown when the review was opened from the pane. */
  | { name: 'reviewing'; held?: InPlaceCall; route?: Route; focus?: string; waiting?: Delivery }
  /** Saved, and waiting for the agent to compact or to clear. */
  | { name: 'armed'; delivery: Delivery }
  /** The agent has cleared, and fetches the handoff only with the next prompt. */
  | { name: 'cleared'; waiting: Delivery }
  /** The user chose the agent's own compaction, which asks us once on each route. */
  | { name: 'going-native'; askedInPlace: boolean; supplemented?: boolean };

export type Event =
  /** `activity` is needed only while a handoff is armed. */
  | { type: 'compacting'; call: CompactionCall; activity?: number }
  | { type: 'abandoned'; call: CompactionCall }
  | { type: 'review-opened' }
  | { type: 'accepted'; delivery: Delivery; agentIsIdle: boolean }
  /** With `supplemented`, the agent's summary is to get a handoff too. */
  | { type: 'native-chosen'; supplemented?: boolean }
  | { type: 'cancelled' }
  | { type: 'cleared' }
  /** The conversation is now another one: the armed handoff went with it, or no longer applies. */
  | { type: 'session-changed' };

export type Effect =
  | { type: 'allow' | 'supplement'; call: CompactionCall }
  | { type: 'refuse'; call: CompactionCall; why: 'reviewing' | 'cancelled' | 'clearing' }
  | { type: 'replace'; call: InPlaceCall; delivery: Delivery }
  | { type: 'open-review'; focus?: string; because?: 'grown' | 'too-long' }
  | { type: 'withdraw'; delivery: Delivery }
  | { type: 'stand-aside'; because: string }
  | { type: 'send'; command: 'compact' | 'clear'; args?: string }
  | { type: 'await-prompt'; continues: boolean };

export interface Policy {
  /** False under --no-rewrite: only a compaction that we asked for is ours. */
  intercepts: boolean;
  clearingLimit: number;
}

export interface Step {
  state: State;
  effects: Effect[];
}

export const IDLE: State = { name: 'idle' };

const to = (state: State, ...effects: Effect[]): Step => ({ state, effects });

/** The handoff of a conversation that has already been cleared. It stays while the user reviews it again. */
export function waitingIn(state: State): Delivery | undefined {
  return 'waiting' in state ? state.waiting : undefined;
}

/** The life of one /compact. Pure: the caller performs the effects, in order. */
export function step(state: State, event: Event, policy: Policy): Step {
  if (event.type === 'compacting') return onCompacting(state, event.call, event.activity, policy);
  switch (state.name) {
    case 'reviewing':
      return whileReviewing(state, event);
    case 'armed': {
      const withdraw: Effect = { type: 'withdraw', delivery: state.delivery };
      if (event.type === 'review-opened') return to({ name: 'reviewing', focus: state.delivery.focus }, withdraw);
      if (event.type === 'cancelled' || event.type === 'session-changed') return to(IDLE, withdraw);
      return event.type === 'cleared' ? awaitPrompt(state.delivery) : to(state);
    }
    case 'cleared':
      if (event.type === 'review-opened') return to({ ...state, name: 'reviewing', focus: state.waiting.focus });
      if (event.type !== 'cancelled' && event.type !== 'session-changed') return to(state);
      return to(IDLE, { type: 'withdraw', delivery: state.waiting });
    case 'idle':
    case 'going-native':
      if (event.type === 'review-opened') return to({ name: 'reviewing' });
      return to(event.type === 'abandoned' ? state : IDLE);
  }
}

function onCompacting(state: State, call: CompactionCall, activity: number | undefined, policy: Policy): Step {
  const wouldReplace = state.name === 'armed' || (policy.intercepts && state.name !== 'going-native');
  if (call.doubt && wouldReplace && !waitingIn(state)) return standAside(state, call, call.doubt);
  switch (state.name) {
    case 'idle':
      return policy.intercepts ? review(call, call.focus) : to(state, { type: 'allow', call });
    case 'reviewing':
      // A queued /compact has arrived while the user was already in the review.
      if (!policy.intercepts) return to(state, { type: 'allow', call });
      if (state.held || state.waiting) return to(state, { type: 'refuse', call, why: 'reviewing' });
      return review(call, call.focus ?? state.focus);
    case 'cleared':
      return to(state, { type: 'refuse', call, why: 'clearing' });
    case 'armed':
      return deliver(state.delivery, call, activity, policy);
    case 'going-native':
      if (call.route === 'clear')
        return to(IDLE, { type: state.supplemented && !call.doubt ? 'supplement' : 'allow', call });
      if (state.askedInPlace) return onCompacting(IDLE, call, activity, policy);
      return to({ ...state, askedInPlace: true }, { type: 'allow', call });
  }
}

/** A conversation that we have not read is never replaced. A call that we hold is not this one, and goes on waiting. */
function standAside(state: State, call: CompactionCall, because: string): Step {
  if (state.name === 'reviewing' && state.held) return to(state, { type: 'allow', call });
  const withdrawn: Effect[] = state.name === 'armed' ? [{ type: 'withdraw', delivery: state.delivery }] : [];
  return to(IDLE, ...withdrawn, { type: 'allow', call }, { type: 'stand-aside', because });
}

/** The prompt that sets the agent to work is then the one that fetches the handoff, so none follows it. */
function awaitPrompt(delivery: Delivery, ...before: Effect[]): Step {
  const waiting = { ...delivery, continues: false };
  return to({ name: 'cleared', waiting }, ...before, { type: 'await-prompt', continues: delivery.continues });
}

function review(call: CompactionCall, focus: string | undefined, because?: 'grown' | 'too-long'): Step {
  const open: Effect = { type: 'open-review', focus, because };
  return call.route === 'in-place'
    ? to({ name: 'reviewing', held: call, route: call.route, focus }, open)
    : to({ name: 'reviewing', route: call.route, focus }, { type: 'refuse', call, why: 'reviewing' }, open);
}

/** The agent compacts only between turns, so its call is the safe moment that an armed handoff waits for. */
function deliver(delivery: Delivery, call: CompactionCall, activity: number | undefined, policy: Policy): Step {
  const tooLong = call.route === 'clear' && delivery.text.length > policy.clearingLimit;
  if (tooLong || activity !== delivery.activity) {
    const { state, effects } = review(call, call.focus ?? delivery.focus, tooLong ? 'too-long' : 'grown');
    return to(state, { type: 'withdraw', delivery }, ...effects);
  }
  return call.route === 'in-place'
    ? to(IDLE, { type: 'replace', call, delivery })
    : to({ name: 'armed', delivery }, { type: 'refuse', call, why: 'clearing' }, { type: 'send', command: 'clear' });
}

function whileReviewing(state: Extract<State, { name: 'reviewing' }>, event: Event): Step {
  const { held, route, focus, waiting } = state;
  if (waiting) {
    const withdraw: Effect = { type: 'withdraw', delivery: waiting };
    if (event.type === 'accepted') return awaitPrompt(event.delivery, withdraw);
    if (event.type === 'session-changed') return to(IDLE, withdraw);
    return event.type === 'cancelled' || event.type === 'native-chosen' ? awaitPrompt(waiting) : to(state);
  }
  switch (event.type) {
    case 'accepted': {
      const { delivery, agentIsIdle } = event;
      if (held) return to(IDLE, { type: 'replace', call: held, delivery });
      const command = route === 'clear' && agentIsIdle ? 'clear' : 'compact';
      return to({ name: 'armed', delivery }, { type: 'send', command });
    }
    case 'native-chosen':
      return to(
        { name: 'going-native', askedInPlace: held !== undefined, supplemented: event.supplemented },
        held ? { type: 'allow', call: held } : { type: 'send', command: 'compact', args: focus },
      );
    case 'cancelled':
    case 'session-changed':
      return held ? to(IDLE, { type: 'refuse', call: held, why: 'cancelled' }) : to(IDLE);
    case 'abandoned':
      return to(event.call === held ? { name: 'reviewing', focus } : state);
    default:
      return to(state);
  }
}
