import type { Answer } from '../agents/agent-event.ts';
import { CONTINUE_PROMPT } from '../handoff/continue-prompt.ts';
import type { Effect, Event, Policy } from './events.ts';
import { ADVICE, type Notice } from './notices.ts';
import type { CallId, Delivery, State } from './state.ts';

/** One step in the making. Its state's fields are replaced, never changed, so the state before it stays as it was. */
export class Transition {
  readonly state: State;
  readonly policy: Policy;
  readonly effects: Effect[] = [];
  /** Is put to the machine once the effects, and all that comes of them, are done. */
  next?: Event;

  constructor(before: State, policy: Policy) {
    this.state = { ...before };
    this.policy = policy;
  }

  do(...effects: Effect[]): void {
    this.effects.push(...effects);
  }

  answer(call: CallId, answer: Answer): void {
    this.do({ do: 'answer', call, answer });
  }

  allow(call: CallId): void {
    this.answer(call, { do: 'allow' });
  }

  refuse(call: CallId, reason: string): void {
    this.answer(call, { do: 'refuse', reason });
  }

  tell(notice?: Notice): void {
    this.do({ do: 'tell', notice });
  }

  setToWork(): void {
    this.do({ do: 'send', input: { prompt: CONTINUE_PROMPT }, advice: ADVICE.continue });
  }

  /** Takes the pending deliveries that match out of the state, and returns them. */
  take(matches: (delivery: Delivery) => boolean): Delivery[] {
    const taken = this.state.pending.filter(matches);
    this.state.pending = this.state.pending.filter((delivery) => !taken.includes(delivery));
    return taken;
  }

  withdraw(...deliveries: (Delivery | undefined)[]): void {
    for (const delivery of deliveries) if (delivery) this.do({ do: 'withdraw', id: delivery.id });
  }
}
