import type { AgentLink, Handover } from '../../../agents/link/agent-link.ts';
import { armDelivery, claimDelivery, confirmDelivery } from '../../../lifecycle/ledger.ts';
import { counted, grouped } from '../../../text/wording.ts';
import { type Messages, message } from '../../../ui/messages.ts';
import type { LiveSession } from '../live/live-session.ts';

export const ARMED = 'armed: goes with your next prompt';

/** The agent writes a handoff to its transcript within a second of taking it. */
const PATIENCE_MS = 8000;
const ADVICE = "It is saved: open it from the pane's archive to add it to the conversation.";

interface Expected {
  characters: number;
  timer?: NodeJS.Timeout;
  takeBackRetry?: () => boolean;
  onConfirmed?: () => unknown;
}

/** Reads each delivery back from the agent's transcript, tells the user what it found, and tries a lost one again. */
export class Receipts {
  readonly #live: LiveSession;
  readonly #link: AgentLink;
  readonly #messages: Messages;
  readonly #awaited = new Map<string, Expected>();

  constructor(live: LiveSession, link: AgentLink, messages: Messages) {
    this.#live = live;
    this.#link = link;
    this.#messages = messages;
    live.on('change', ({ session }) => {
      for (const { id, characters } of session?.status.received ?? []) this.#arrived(id, characters);
    });
  }

  /** Records a handoff that is to join the conversation. Throws a `Failure` if the store cannot be written. */
  arm({ id, text }: Handover, source: string): void {
    armDelivery({ id, owner: process.pid, source, purpose: 'add', characters: text.length });
  }

  /** `whenever` is for a handoff that the agent writes down only with its next request. */
  expect(handover: Handover, due: 'now' | 'whenever', onConfirmed?: () => unknown): void {
    const expected: Expected = { characters: handover.text.length, onConfirmed };
    if (due === 'now') expected.timer = setTimeout(() => this.#overdue(handover, expected), PATIENCE_MS);
    this.#awaited.set(handover.id, expected);
    claimDelivery(handover.id);
  }

  #overdue(handover: Handover, expected: Expected): void {
    const { conversation } = this.#live;
    const release = async (): Promise<Handover | undefined> => {
      const { received, notices } = await this.#live.status();
      // A transcript that we cannot read in full may hold it after all.
      const isMissing = notices.length === 0 && !received.some(({ id }) => id === handover.id);
      return isMissing && this.#live.conversation?.session.id === conversation?.session.id ? handover : undefined;
    };
    expected.takeBackRetry = this.#link.outbox.put({ goesAt: ['prompt'], release });
    const retry = 'If it is still missing, it goes again with your next prompt.';
    this.#messages.say(message('warning', `Could not confirm the handoff. ${retry}`));
  }

  #arrived(id: string, characters: number): void {
    const awaited = this.#awaited.get(id);
    if (!awaited) return;
    this.#awaited.delete(id);
    clearTimeout(awaited.timer);
    awaited.takeBackRetry?.();
    if (characters < awaited.characters) {
      const share = `${grouped(characters)} of ${counted(awaited.characters, 'character')}`;
      this.#messages.say(message('warning', `Only ${share} arrived. ${ADVICE}`));
      return;
    }
    this.#messages.say(message('good', `delivered, ${counted(characters, 'character')}`));
    awaited.onConfirmed?.();
    confirmDelivery(id);
  }
}
