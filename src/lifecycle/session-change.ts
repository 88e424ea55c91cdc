// What goes along when the agent moves to another conversation, and what does not.
import type { AgentEvent, Beginning } from '../agents/agent-event.ts';
import { dropSupplement, letGo } from './automatic-compaction.ts';
import type { Asked, Event } from './events.ts';
import { awaitPrompt, cancel } from './manual-compaction.ts';
import * as say from './notices.ts';
import { type CallId, type Delivery, waitingIn } from './state.ts';
import type { Transition } from './transition.ts';

/** Only one of these waits at a time. */
const isRestoration = ({ purpose }: Delivery): boolean => purpose === 'background' || purpose === 'left-over';

const isTakenUp = (how: Beginning): boolean => how === 'resumed' || how === 'forked';

/** If it is of another, the event is put to the machine again once the session has changed. */
export function isOfThisSession(step: Transition, event: AgentEvent & { call: CallId }): boolean {
  const { session } = event;
  // These can come late, in the middle of the next session.
  const mayBeLate = ['turn-ended', 'summarised', 'cleared'].includes(event.name);
  if (session.id !== step.state.session?.id) {
    if (mayBeLate) step.allow(event.call);
    else leaveSession(step, event);
    return false;
  }
  // A rewind in Codex, and a change of directory in Claude Code, keep the session and move its transcript.
  if (session.transcript !== step.state.session.transcript && event.name !== 'cleared') {
    step.state.session = session;
    step.do({ do: 'follow', session });
  }
  return true;
}

/** While the old conversation is still the one that is followed. */
function leaveSession(step: Transition, event: AgentEvent & { call: CallId }): void {
  const { phase, session } = step.state;
  const how: Beginning = 'how' in event && event.how !== 'compacted' ? event.how : 'noticed';
  const stale = waitingIn(step.state);
  // Once it has cleared, the agent may call its next session new. In any doubt the handoff stays in the archive.
  const continues = stale?.purpose === 'replace' && (how === 'cleared' || (how === 'new' && phase.name !== 'armed'));
  letGo(step);
  dropSupplement(step);
  if (session) step.tell();
  if (stale && continues) {
    // The conversation has already gone, so a turn that slipped in before the /clear is folded in without asking.
    step.do({ do: 'close-review', review: 'manual' }, { do: 'compose', purpose: 'replace', stale });
  } else {
    cancel(step);
    step.do({ do: 'set-undo', wayBack: 'left-session' });
    if (how === 'cleared') restoreCleared(step);
    else
      step.withdraw(
        ...step.take(({ purpose }) => purpose === 'background' || (purpose === 'left-over' && isTakenUp(how))),
      );
    step.do({ do: 'remember' });
  }
  step.next = { name: 'entering', how, continues, event };
}

export function enterSession(step: Transition, { how, continues, event }: Extract<Event, { name: 'entering' }>): void {
  const { state } = step;
  const [previous, waiting] = [state.session, waitingIn(state)];
  const { session } = event;
  step.withdraw(...step.take(({ to }) => to !== undefined));
  state.sent = state.sent.filter(({ to }) => to === undefined);
  state.parts = [];
  state.session = session;
  state.phase = { name: 'idle' };
  state.isCompacting = false;
  state.lastCleared = undefined;
  state.wasResumed ||= isTakenUp(how);
  step.do({ do: 'follow', session });
  if (continues && waiting && previous) {
    state.pending = [...state.pending, { ...waiting, to: session.id, due: ['start', 'prompt'] }];
    step.do({ do: 'continue-from', session: previous });
    step.do({ do: 'set-undo', wayBack: { session: previous, route: 'clear' } });
  } else if (how === 'new') step.do({ do: 'recall' });
  else if (how === 'forked' && previous) step.do({ do: 'copy-from', session: previous });
  step.next = event;
}

/** An agent may go back to the conversation that it has just cleared, which needs no background of itself. */
export function onFound(step: Transition, { call, session, how }: Asked<'found'>): void {
  step.allow(call);
  if (how !== 'resumed' || step.state.lastCleared !== session.id) return;
  step.state.lastCleared = undefined;
  step.withdraw(...step.take(({ purpose }) => purpose === 'background'));
}

export function onCleared(step: Transition, { call, lost }: Asked<'cleared'>): void {
  step.allow(call);
  step.tell();
  if (waitingIn(step.state)?.purpose === 'supplement') cancel(step);
  const { phase } = step.state;
  if (phase.name === 'armed') awaitPrompt(step, phase.waiting);
  else if (!waitingIn(step.state)) restoreCleared(step);
  if (lost.length > 0) step.do({ do: 'tell', notice: say.reset(lost), appends: true });
}

/** After the user's own /clear. Installed hooks do not know which session it left, and their host finds that out. */
function restoreCleared(step: Transition): void {
  const { session, lastCleared } = step.state;
  if (session ? session.id === lastCleared : step.policy.canReview) return;
  step.state.lastCleared = session?.id;
  step.do({ do: 'compose', purpose: 'background' });
}

/** Where the user can drop it, it waits for their prompt. */
export function onBackgroundComposed(step: Transition, delivery: Delivery): void {
  const { onClear, canReview } = step.policy;
  const timing: Partial<Delivery> = canReview
    ? { due: ['prompt'], offer: say.OFFERS.background }
    : { due: ['start', 'prompt'] };
  if (onClear === 'restore') step.do({ do: 'save', delivery: { ...delivery, ...timing } });
}

export function offerRestoration(step: Transition, delivery: Delivery): void {
  step.withdraw(...step.take(isRestoration).filter(({ id }) => id !== delivery.id));
  step.state.pending = [...step.state.pending, delivery];
}

/** A handoff that an earlier launch left armed is for a new conversation, not for one that is taken up again. */
export function onRecovered(step: Transition, delivery: Delivery): void {
  if (step.state.wasResumed) step.tell(say.CUT_SHORT);
  else offerRestoration(step, { ...delivery, due: ['prompt'], offer: say.OFFERS.leftOver });
}
