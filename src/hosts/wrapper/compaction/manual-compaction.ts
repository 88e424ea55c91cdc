import type { AgentInput, Beginning, CompactionCall } from '../../../agents/link/agent-link.ts';
import { CONTINUE_PROMPT } from '../../../handoff/continue-prompt.ts';
import { claimDelivery, withdrawDelivery } from '../../../lifecycle/ledger.ts';
import {
  type Delivery,
  type Effect,
  type Event,
  IDLE,
  type State,
  step,
  waitingIn,
} from '../../../lifecycle/machine.ts';
import { messageOf } from '../../../platform/failure.ts';
import { debug } from '../../../store/debug-log.ts';
import { message, problem } from '../../../ui/messages.ts';
import type { DialogOptions } from '../../../ui/review/review-dialog.ts';
import { LiveHandoff } from '../live/live-handoff.ts';
import type { SessionContext } from '../live/session-context.ts';
import { LiveReview } from './live-review.ts';
import { ARMED } from './receipts.ts';
import type { Supplements } from './supplements.ts';
import type { Undo } from './undo.ts';

/** The agent shows these, and its model reads them, so they are short. */
const REFUSALS = {
  reviewing: 'handoff-tui has opened the review.',
  cancelled: 'Review closed; the conversation is as it was.',
  clearing: 'Handing off.',
};

/** Runs the state machine of a /compact: feeds it what the agent and the user do, and performs its effects. */
export class ManualCompaction {
  readonly #context: SessionContext;
  readonly #intercepts: boolean;
  readonly #undo: Undo;
  readonly #supplements: Supplements;
  readonly #review: LiveReview;
  #state: State = IDLE;
  /** Aborts when the machine leaves the state that set something waiting. */
  #stateEnded = new AbortController();
  #takeBack?: () => boolean;

  constructor(context: SessionContext, undo: Undo, supplements: Supplements, { intercepts }: { intercepts: boolean }) {
    this.#context = context;
    this.#undo = undo;
    this.#supplements = supplements;
    this.#intercepts = intercepts;
    this.#review = new LiveReview(context, { state: () => this.#state, dispatch: (event) => this.dispatch(event) });
  }

  /** The reviewed handoff that has not gone yet. */
  get armed(): Delivery | undefined {
    return this.#state.name === 'armed' ? this.#state.delivery : waitingIn(this.#state);
  }

  dispatch(event: Event): void {
    const policy = { intercepts: this.#intercepts, clearingLimit: this.#context.link.capacity };
    const { state, effects } = step(this.#state, event, policy);
    debug('step', { on: event.type, from: this.#state.name, to: state.name, effects: effects.map(({ type }) => type) });
    if (state !== this.#state) {
      this.#stateEnded.abort();
      this.#stateEnded = new AbortController();
    }
    this.#state = state;
    if (event.type === 'accepted') this.#takeBack?.();
    this.#context.presence.update({ armed: this.armed?.id });
    for (const effect of effects) this.#perform(effect);
  }

  async openReview(opening: Pick<DialogOptions, 'itemId' | 'reading'> = {}): Promise<void> {
    this.#context.live.requireConversation();
    this.dispatch({ type: 'review-opened' });
    await this.#review.open({ ...opening, compacting: false });
  }

  compacting(call: CompactionCall): void {
    // Only an armed handoff can be out of date, and a review should not wait for a needless read.
    const status = this.#state.name === 'armed' ? this.#context.live.status() : undefined;
    Promise.resolve(status)
      .then((known) => this.dispatch({ type: 'compacting', call, activity: known?.activity }))
      .catch((error: unknown) => {
        call.allow();
        this.#context.messages.say(problem(error));
      });
  }

  abandoned(call: CompactionCall): void {
    this.dispatch({ type: 'abandoned', call });
    this.#review.abandoned();
  }

  /** Call before the live session is switched. True if the new session starts with the armed handoff. */
  async sessionStarting(how: Beginning): Promise<boolean> {
    const isOurs = waitingIn(this.#state) ? how !== 'resumed' : how === 'cleared';
    const delivery = isOurs && this.armed ? await this.#upToDate(this.armed) : undefined;
    if (delivery) {
      claimDelivery(delivery.id);
      this.#undo.allow('clear');
      const release = async (): Promise<Delivery> => this.#released(delivery);
      this.#takeBack = this.#context.link.outbox.put({ goesAt: ['start', 'prompt'], release });
    }
    this.#review.close();
    this.dispatch({ type: 'session-changed' });
    return delivery !== undefined;
  }

  /** The conversation has already gone, so a turn that slipped in before the /clear is folded in without asking. */
  async #upToDate(armed: Delivery): Promise<Delivery> {
    try {
      if ((await this.#context.live.status()).activity === armed.activity) return armed;
      const handoff = await LiveHandoff.read(this.#context, { focus: armed.focus });
      const { revision } = handoff.document;
      if (revision.rendering.text.length > this.#context.link.capacity) return armed;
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
      case 'supplement':
        this.#supplements.follow(effect.call);
        break;
      case 'refuse':
        effect.call.refuse(REFUSALS[effect.why]);
        break;
      case 'replace':
        effect.call.replace(this.#released(effect.delivery).text);
        claimDelivery(effect.delivery.id);
        this.#undo.allow('in-place');
        break;
      case 'open-review':
        void this.#review.open({ ...effect, compacting: true });
        break;
      case 'withdraw':
        withdrawDelivery(effect.delivery.id);
        break;
      case 'stand-aside':
        this.#review.standAside(effect.because);
        break;
      case 'send':
        this.#sendCommand(effect.command, effect.args);
        break;
      case 'await-prompt':
        this.#undo.allow('clear');
        this.#context.messages.say(message('plain', ARMED));
        if (effect.continues) this.#setToWork();
        break;
    }
  }

  /** The handoff is now in the agent's hands. */
  #released(delivery: Delivery): Delivery {
    this.#context.messages.say(message('plain', 'Handing off…'));
    this.#context.receipts.expect(delivery, 'now', () => delivery.continues && this.#setToWork());
    return delivery;
  }

  #setToWork(): void {
    this.#send({ prompt: CONTINUE_PROMPT }, 'Tell it to continue.');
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
