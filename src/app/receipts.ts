import type { Handover } from '../delivery/agent-link.ts';
import { confirmDelivery } from '../delivery/ledger.ts';
import { counted, grouped } from '../text/wording.ts';
import type { LiveSession } from './live-session.ts';
import { type Messages, message } from './messages.ts';

/** The agent writes a handoff to its transcript within a second of taking it. */
const PATIENCE_MS = 8000;
const ADVICE = "It is saved: open it from the pane's archive to add it to the conversation.";

interface Expected {
  characters: number;
  timer?: NodeJS.Timeout;
  onConfirmed?: () => void;
}

/** Reads each delivery back from the agent's transcript, and tells the user what it found. */
export class Receipts {
  readonly #messages: Messages;
  readonly #awaited = new Map<string, Expected>();

  constructor(live: LiveSession, messages: Messages) {
    this.#messages = messages;
    live.on('change', ({ session }) => {
      for (const { id, characters } of session?.status.received ?? []) this.#arrived(id, characters);
    });
  }

  /** `whenever` is for a handoff that goes only when the user sends their next prompt. */
  expect({ id, text }: Handover, due: 'now' | 'whenever', onConfirmed?: () => void): void {
    const overdue = (): void => this.#messages.say(message('warning', `Could not confirm the handoff. ${ADVICE}`));
    const timer = due === 'now' ? setTimeout(overdue, PATIENCE_MS) : undefined;
    this.#awaited.set(id, { characters: text.length, timer, onConfirmed });
  }

  #arrived(id: string, characters: number): void {
    const awaited = this.#awaited.get(id);
    if (!awaited) return;
    this.#awaited.delete(id);
    clearTimeout(awaited.timer);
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
