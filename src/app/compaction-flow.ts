import type { AgentInput, CompactionCall, Handover, LinkListener, SessionRef } from '../delivery/agent-link.ts';
import { claimDelivery, withdrawDelivery } from '../delivery/ledger.ts';
import { type Delivery, type Effect, type Event, IDLE, type State, step } from '../delivery/machine.ts';
import { messageOf } from '../failure.ts';
import { CONTINUE_PROMPT } from '../handoff/continue-prompt.ts';
import { LiveHandoff } from './live-handoff.ts';
import { LiveReview } from './live-review.ts';
import { message, problem } from './messages.ts';
import type { SessionContext } from './session-context.ts';

/** The agent shows these, and its model reads them, so they are short. */
const REFUSALS = {
  reviewing: 'handoff-tui has opened the review.',
  cancelled: 'Review closed; the conversation is as it was.',
  clearing: 'Handing off.',
};

/** Runs the compaction state machine: feeds it what the agent and the user do, and performs its effects. */
export class CompactionFlow implements LinkListener {
  readonly #context: SessionContext;
  readonly #intercepts: boolean;
  readonly #review: LiveReview;
  #state: State = IDLE;
  /** Aborts when the machine leaves the state that set something waiting. */
  #stateEnded = new AbortController();

  constructor(context: SessionContext, { intercepts }: { intercepts: boolean }) {
    this.#context = context;
    this.#intercepts = intercepts;
    this.#review = new LiveReview(context, { state: () => this.#state, dispatch: (event) => this.dispatch(event) });
  }

  dispatch(event: Event): void {
    const policy = { intercepts: this.#intercepts, clearingLimit: this.#context.link.clearingLimit };
    const { state, effects } = step(this.#state, event, policy);
    if (state !== this.#state) {
      this.#stateEnded.abort();
      this.#stateEnded = new AbortController();
    }
    this.#state = state;
    for (const effect of effects) this.#perform(effect);
  }

  async openReview(itemId?: string): Promise<void> {
    this.#context.live.requireConversation();
    this.dispatch({ type: 'review-opened' });
    await this.#review.open({ itemId, compacting: false });
  }

  compacting(call: CompactionCall): void {
    // Only an armed handoff can be out of date, and a review should not wait for a needless read.
    const activity = this.#state.name === 'armed' ? this.#context.live.status() : undefined;
    Promise.resolve(activity)
      .then((status) => this.dispatch({ type: 'compacting', call, activity: status?.activity }))
      .catch((error: unknown) => {
        call.allow();
        this.#context.messages.say(problem(error));
      });
  }

  abandoned(call: CompactionCall): void {
    this.dispatch({ type: 'abandoned', call });
  }

  async sessionStarted(session: SessionRef, how: 'cleared' | 'opened'): Promise<Handover | undefined> {
    const { live, messages } = this.#context;
    if (session.id === live.conversation?.session.id) return undefined;
    const armed = how === 'cleared' && this.#state.name === 'armed' ? this.#state.delivery : undefined;
    const delivery = armed && (await this.#upToDate(armed));
    if (delivery) this.#release(delivery);
    else if (live.conversation) messages.say(undefined);
    this.#review.close();
    this.dispatch({ type: 'session-changed' });
    try {
      live.switchTo(session, { continues: delivery !== undefined });
    } catch (error) {
      messages.say(problem(error));
    }
    return delivery;
  }

  /** The conversation has already gone, so a turn that slipped in before the /clear is folded in without asking. */
  async #upToDate(armed: Delivery): Promise<Delivery> {
    try {
      if ((await this.#context.live.status()).activity === armed.activity) return armed;
      const handoff = await LiveHandoff.read(this.#context, armed.focus);
      const { revision } = handoff.document;
      if (revision.rendering.text.length > this.#context.link.clearingLimit) return armed;
      return handoff.arm(revision, armed.continues);
    } catch {
      return armed;
    }
  }

  #perform(effect: Effect): void {
    switch (effect.type) {
      case 'allow':
        effect.call.allow();
        break;
      case 'refuse':
        effect.call.refuse(REFUSALS[effect.why]);
        break;
      case 'replace':
        effect.call.replace(effect.delivery.text);
        this.#release(effect.delivery);
        break;
      case 'open-review':
        void this.#review.open({ ...effect, compacting: true });
        break;
      case 'withdraw':
        withdrawDelivery(effect.delivery.id);
        break;
      case 'send':
        this.#sendCommand(effect.command, effect.args);
        break;
    }
  }

  /** The handoff is now in the agent's hands. */
  #release(delivery: Delivery): void {
    const { messages, receipts } = this.#context;
    claimDelivery(delivery.id);
    messages.say(message('plain', 'Handing off…'));
    receipts.expect(delivery, 'now', () => {
      if (delivery.continues) this.#send({ prompt: CONTINUE_PROMPT }, 'Tell it to continue.');
    });
  }

  #sendCommand(command: 'compact' | 'clear', args: string | undefined): void {
    const { messages, agentName } = this.#context;
    const isHandoff = this.#state.name === 'armed';
    if (isHandoff) messages.say(message('plain', `The handoff is saved, and goes as soon as ${agentName} is free.`));
    this.#send({ command, args }, isHandoff ? 'Type /clear, and the handoff goes with it.' : 'Type /compact.');
  }

  #send(input: AgentInput, advice: string): void {
    const { link, messages } = this.#context;
    const { signal } = this.#stateEnded;
    link.send(input, signal).catch((error: unknown) => {
      if (!signal.aborted) messages.say(message('warning', `${messageOf(error)} ${advice}`));
    });
  }
}
