import type { Event, State } from '../../../lifecycle/machine.ts';
import { messageOf } from '../../../platform/failure.ts';
import { grouped } from '../../../text/wording.ts';
import { message, problem } from '../../../ui/messages.ts';
import type { Choice, DialogOptions } from '../../../ui/review/review-dialog.ts';
import type { Message } from '../../../ui/view.ts';
import { LiveHandoff } from '../live/live-handoff.ts';
import type { SessionContext } from '../live/session-context.ts';
import { withoutBrief } from './supplements.ts';

interface Machine {
  state(): State;
  dispatch(event: Event): void;
}

interface Occasion extends Pick<DialogOptions, 'itemId' | 'reading'> {
  /** False when the user opened the review from the pane. */
  compacting: boolean;
  focus?: string;
  because?: 'grown' | 'too-long';
}

/** The review of the running conversation: when it is shown, and what the user's choice means for the machine. */
export class LiveReview {
  readonly #context: SessionContext;
  readonly #machine: Machine;
  #open?: Promise<LiveHandoff>;
  /** Set while a handoff that nobody reviews waits for its brief. */
  #unattended?: AbortController;

  constructor(context: SessionContext, machine: Machine) {
    this.#context = context;
    this.#machine = machine;
  }

  /** Never rejects. If the review cannot be had, the agent compacts as it would have without us. */
  async open(occasion: Occasion): Promise<void> {
    try {
      if (this.#open) {
        (await this.#open).document.rebase({ focus: occasion.focus });
        if (occasion.compacting) this.#context.window.wantBrief();
        return;
      }
      this.#open = LiveHandoff.read(this.#context, { focus: occasion.focus });
      await this.#present(await this.#open, occasion);
    } catch (error) {
      this.#open = undefined;
      this.#machine.dispatch({ type: occasion.compacting ? 'native-chosen' : 'cancelled' });
      if (occasion.compacting) this.standAside(messageOf(error));
      else this.#context.messages.say(problem(error));
    }
  }

  standAside(because: string): void {
    const { messages, agentName } = this.#context;
    this.close();
    messages.say(message('warning', `${because} ${agentName} compacts by itself this time.`));
  }

  /** Esc in the agent calls off a /compact that nobody is reviewing. */
  abandoned(): void {
    if (!this.#unattended) return;
    this.close();
    this.#machine.dispatch({ type: 'cancelled' });
  }

  close(): void {
    this.#unattended?.abort();
    if (this.#open) this.#context.window.close();
    this.#open = undefined;
  }

  async #present(handoff: LiveHandoff, { compacting, because, itemId, reading }: Occasion): Promise<void> {
    const { settings, window, messages } = this.#context;
    const wait = compacting ? settings.review : 'always';
    let said = because && this.#explain(because);
    if (wait === 'never' || wait === 0) {
      const choice = await this.#choiceOfNobody(handoff);
      // What stops a handoff needs a person, so then the review opens after all.
      said = choice && (await this.#choose(handoff, choice).catch(problem));
      if (!said) return;
    }
    await window.open({
      document: handoff.document,
      purpose: 'replace',
      choose: (choice) => this.#choose(handoff, choice),
      briefing: handoff.briefing({ replacesSummary: compacting }),
      seconds: typeof wait === 'number' && wait > 0 ? wait : undefined,
      message: said,
      itemId,
      reading,
    });
    messages.say(undefined);
  }

  /** Nothing if the compaction is called off meanwhile. */
  async #choiceOfNobody(handoff: LiveHandoff): Promise<Choice | undefined> {
    const waiting = new AbortController();
    this.#unattended = waiting;
    const briefFailure = await handoff.awaitBrief(waiting.signal).finally(() => {
      this.#unattended = undefined;
    });
    if (waiting.signal.aborted) return undefined;
    return briefFailure
      ? { type: 'native', briefFailure }
      : { type: 'accept', revision: handoff.document.revision, continues: false };
  }

  async #choose(handoff: LiveHandoff, choice: Choice): Promise<Message | undefined> {
    const event = choice.type === 'accept' ? await this.#accept(handoff, choice) : eventOf(choice);
    if ('tone' in event) return event;
    this.#open = undefined;
    this.#machine.dispatch(event);
    const { messages, agentName } = this.#context;
    if (choice.type === 'native' && choice.briefFailure) messages.say(withoutBrief(choice.briefFailure, agentName));
    return undefined;
  }

  async #accept(
    handoff: LiveHandoff,
    { revision, continues }: Extract<Choice, { type: 'accept' }>,
  ): Promise<Event | Message> {
    const { link } = this.#context;
    const state = this.#machine.state();
    const { held, route } = state.name === 'reviewing' ? state : {};
    if (!route && link.hooks.name === 'off') {
      handoff.save(revision);
      return message('warning', 'Saved, but without hooks it cannot replace the conversation. Press y to copy it.');
    }
    if (route === 'clear' && revision.rendering.text.length > link.capacity) return this.#explain('too-long');
    const agentIsIdle = !held && (await link.status()) === 'idle';
    // While the agent works, each Enter would find more. The handoff waits for the turn's end and asks again there.
    if (agentIsIdle && (await handoff.catchUp())) return this.#explain('grown');
    return { type: 'accepted', delivery: handoff.arm(revision, continues), agentIsIdle };
  }

  #explain(because: 'grown' | 'too-long'): Message {
    const { agentName, link } = this.#context;
    return message(
      'warning',
      because === 'grown'
        ? `${agentName} took a turn meanwhile. It is folded in: look again, then Enter.`
        : `Clearing carries at most ${grouped(link.capacity)} characters. Drop or shorten something.`,
    );
  }
}

function eventOf(choice: Exclude<Choice, { type: 'accept' }>): Event {
  return choice.type === 'cancel'
    ? { type: 'cancelled' }
    : { type: 'native-chosen', supplemented: Boolean(choice.briefFailure) };
}
