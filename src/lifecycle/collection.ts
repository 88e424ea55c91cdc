// An agent's call that can carry text back. What is due is made, then claimed, then given out in parts.
import type { Limits } from '../agents/agent-event.ts';
import { splitIntoParts } from '../transcript/parts.ts';
import type { CallId, Delivery, Moment, State } from './state.ts';
import type { Transition } from './transition.ts';

export function collect(step: Transition, call: CallId, moment: Moment, summary?: string): void {
  const { state } = step;
  if (isOwedAt(state, moment)) {
    state.owed = undefined;
    const isReviewed = state.pending.some(({ purpose }) => purpose === 'supplement');
    if (!isReviewed) step.do({ do: 'compose', purpose: 'supplement', summary });
  } else if ((moment === 'prompt' || moment === 'tool') && state.parts.length === 0) {
    for (const { id, text, sentAt } of state.sent.filter(({ isInDoubt }) => isInDoubt)) {
      step.do({ do: 'read-back', id, characters: text.length, sentAt });
    }
  }
  step.next = { name: 'claiming', call, moment };
}

function isOwedAt({ owed, isCompacting }: State, moment: Moment): boolean {
  if (moment === 'summary' || owed !== 'by-hook') return moment === 'summary' && owed === 'with-summary';
  // An older agent starts no session after a compaction, and the next call of any kind must do.
  return moment === 'compaction' || (!isCompacting && moment !== 'turn-end');
}

export function claimDue(step: Transition, call: CallId, moment: Moment): void {
  const isDue = ({ purpose, due = [] }: Delivery): boolean =>
    purpose === 'supplement' ? !step.state.owed : due.includes(moment);
  for (const delivery of step.take(isDue)) step.do({ do: 'claim', delivery, way: { by: 'hook', moment } });
  step.next = { name: 'answering', call, moment };
}

/** Parts are cut by characters. Where an agent counts bytes, they are cut smaller until each fits. */
export function partsOf({ id, text }: Pick<Delivery, 'id' | 'text'>, { allowance, sizeOf }: Limits): string[] {
  for (let limit = allowance; ; limit = Math.floor(limit * 0.95)) {
    const parts = splitIntoParts(text, id, limit);
    if (parts.every((part) => sizeOf(part) <= allowance)) return parts;
  }
}

/** With as many of the next parts as one answer may carry. */
export function answerWithParts(step: Transition, call: CallId): void {
  const { allowance, sizeOf } = step.policy.limits;
  const parts = [...step.state.parts];
  let text = parts.shift();
  while (parts[0] !== undefined && sizeOf(`${text}\n\n${parts[0]}`) <= allowance) text += `\n\n${parts.shift()}`;
  step.state.parts = parts;
  step.answer(call, text === undefined ? { do: 'allow' } : { do: 'add', text });
}
