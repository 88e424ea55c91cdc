import type { CompactionCall, Handover } from '../../delivery/agent-link.ts';
import type { Moment } from '../../delivery/outbox.ts';
import { Failure, messageOf } from '../../failure.ts';
import { composeHandover, keepRolling } from '../handoffs/unreviewed.ts';
import type { Choice } from '../review/review-dialog.ts';
import { message, problem } from '../ui/messages.ts';
import { LiveHandoff } from './live-handoff.ts';
import type { SessionContext } from './session-context.ts';

/** How long the review waits for someone, unless the review setting names its own seconds. */
const REVIEW_SECONDS = 30;

type Supplement = (summary: string | undefined) => Promise<Handover>;

/** Sees that each compaction which the agent starts by itself gets its handoff, once. */
export class AutomaticCompaction {
  readonly #context: SessionContext;
  /** Whether we were asked about the compaction that is under way. */
  #asked = false;
  #owed?: { supplement: Supplement; takeBack(): boolean };
  #reviewing?: CompactionCall;

  constructor(context: SessionContext) {
    this.#context = context;
  }

  /** Never rejects: whatever goes wrong, the agent compacts as it would have without us. */
  async compacting(call: CompactionCall): Promise<void> {
    const { settings, window, messages, agentName } = this.#context;
    this.#asked = true;
    if (settings.onAuto === 'off') return call.allow();
    try {
      if (call.doubt) throw new Failure(call.doubt);
      const replaces = call.route === 'in-place' && settings.onAuto !== 'add';
      const handoff = await LiveHandoff.read(this.#context, { purpose: replaces ? 'continue' : 'supplement' });
      const { revision } = handoff.document;
      keepRolling(revision.handoff, settings, 'auto');
      if (settings.onAuto === 'review' && !window.isOpen) await this.#review(call, handoff);
      else if (replaces && settings.onAuto === 'replace')
        call.replace(this.#sent(handoff.arm(revision, false, 'auto')).text);
      else this.#add(call, (summary) => this.#compose(summary));
    } catch (error) {
      call.allow();
      messages.say(message('warning', `${messageOf(error)} ${agentName} compacts without a handoff this time.`));
    }
  }

  async compacted(): Promise<void> {
    const { settings, live } = this.#context;
    const wasAsked = this.#asked;
    this.#asked = false;
    if (settings.onAuto === 'off') return;
    const unasked: Supplement | undefined = wasAsked ? undefined : (summary) => this.#compose(summary);
    const supplement = this.#owed?.takeBack() ? this.#owed.supplement : unasked;
    // An older agent starts no session after a compaction, and the next call of any kind must do.
    if (supplement) this.#owe(supplement, ['compaction', 'tool', 'prompt', 'notice']);
    if (unasked) keepRolling(await live.annotated(), settings, 'auto');
  }

  abandoned(call: CompactionCall): void {
    if (call !== this.#reviewing) return;
    this.#reviewing = undefined;
    this.#context.window.close();
    // A hook that timed out lets the compaction go on.
    if (call.route === 'clear') this.#add(call, (summary) => this.#compose(summary));
  }

  /** What was owed to a compaction that never finished is not for the next one, nor for another session. */
  forget(): void {
    this.#owed?.takeBack();
  }

  async #review(call: CompactionCall, handoff: LiveHandoff): Promise<void> {
    const { settings, window, agentName } = this.#context;
    const choose = async (choice: Choice): Promise<undefined> => {
      if (choice.type === 'native') call.allow();
      else if (choice.type === 'cancel') this.#add(call, (summary) => this.#compose(summary));
      else {
        const delivery = handoff.arm(choice.revision, false);
        if (call.route === 'in-place') call.replace(this.#sent(delivery).text);
        else this.#add(call, async () => delivery);
      }
      this.#reviewing = undefined;
    };
    this.#reviewing = call;
    await window.open({
      ...{ document: handoff.document, budget: settings.budget, choose },
      purpose: call.route === 'in-place' ? 'automatic' : 'supplement',
      subtitle: `${agentName} is about to compact`,
      seconds: (typeof settings.review === 'number' && settings.review) || REVIEW_SECONDS,
    });
  }

  #add(call: CompactionCall, supplement: Supplement): void {
    if (call.route === 'in-place') {
      call.allowWith(async (summary) => (await this.#make(supplement, summary))?.text);
      return;
    }
    this.#owe(supplement, ['compaction']);
    call.allow();
  }

  #owe(supplement: Supplement, goesAt: Moment[]): void {
    const takeBack = this.#context.link.outbox.put({ goesAt, release: () => this.#make(supplement, undefined) });
    this.#owed = { supplement, takeBack };
  }

  async #make(supplement: Supplement, summary: string | undefined): Promise<Handover | undefined> {
    try {
      return this.#sent(await supplement(summary));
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

  #sent(handover: Handover): Handover {
    const { receipts, live, messages } = this.#context;
    receipts.expect(handover, 'now', () => {
      if (live.overview?.session?.status.summary) messages.append('In the pane, d shows what its own summary dropped.');
    });
    return handover;
  }
}
