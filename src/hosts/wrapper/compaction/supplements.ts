import type { Moment } from '../../../agents/hooks/outbox.ts';
import type { CompactionCall, Handover } from '../../../agents/link/agent-link.ts';
import { composeHandover } from '../../../lifecycle/compose.ts';
import { message, problem } from '../../../ui/messages.ts';
import type { Message } from '../../../ui/view.ts';
import type { SessionContext } from '../live/session-context.ts';

/** Adds a handoff to the agent's own summary: one that was reviewed, or else what the summary lost. */
export class Supplements {
  readonly #context: SessionContext;
  #owed?: { reviewed?: Handover; takeBack(): boolean };

  constructor(context: SessionContext) {
    this.#context = context;
  }

  /** Lets the compaction run. */
  follow(call: CompactionCall, reviewed?: Handover): void {
    if (call.route === 'in-place') {
      call.allowWith(async (summary) => (await this.#make(reviewed, summary))?.text);
      return;
    }
    this.#owe(reviewed, ['compaction']);
    call.allow();
  }

  /** An older agent starts no session after a compaction, and the next call of any kind must do. */
  compacted({ wasAsked }: { wasAsked: boolean }): void {
    const isOwed = this.#owed?.takeBack();
    if (isOwed || !wasAsked)
      this.#owe(isOwed ? this.#owed?.reviewed : undefined, ['compaction', 'tool', 'prompt', 'notice']);
  }

  /** What was owed to a compaction that never finished is not for the next one, nor for another session. */
  forget(): void {
    this.#owed?.takeBack();
  }

  /** Reads the handoff back, and tells the user how it went. */
  sent(handover: Handover): Handover {
    const { receipts, live, messages } = this.#context;
    receipts.expect(handover, 'now', () => {
      if (live.overview?.session?.status.summary) messages.append('In the pane, d shows what its own summary dropped.');
    });
    return handover;
  }

  #owe(reviewed: Handover | undefined, goesAt: Moment[]): void {
    const takeBack = this.#context.link.outbox.put({ goesAt, release: () => this.#make(reviewed, undefined) });
    this.#owed = { reviewed, takeBack };
  }

  async #make(reviewed: Handover | undefined, summary: string | undefined): Promise<Handover | undefined> {
    try {
      return this.sent(reviewed ?? (await this.#compose(summary)));
    } catch (error) {
      this.#context.messages.say(problem(error));
      return undefined;
    }
  }

  async #compose(given: string | undefined): Promise<Handover> {
    const { live, link, settings } = this.#context;
    const handoff = await live.annotated();
    const summary = given ?? (link.summaryComesFirst ? (await live.status()).summary : undefined);
    const handover = composeHandover(handoff, { purpose: 'supplement', settings, capacity: link.capacity, summary });
    this.#context.receipts.arm(handover, handoff.origin.sessionId);
    return handover;
  }
}

export function withoutBrief(failure: string, agentName: string): Message {
  return message('warning', `${failure} ${agentName} compacts by itself, and the handoff is added to its summary.`);
}
