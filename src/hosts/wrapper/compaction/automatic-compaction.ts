import type { CompactionCall, InPlaceCall } from '../../../agents/link/agent-link.ts';
import { keepRolling } from '../../../lifecycle/compose.ts';
import { Failure, messageOf } from '../../../platform/failure.ts';
import { message } from '../../../ui/messages.ts';
import type { Choice } from '../../../ui/review/review-dialog.ts';
import { LiveHandoff } from '../live/live-handoff.ts';
import type { SessionContext } from '../live/session-context.ts';
import { type Supplements, withoutBrief } from './supplements.ts';

/** How long the review waits for someone, unless the review setting names its own seconds. */
const REVIEW_SECONDS = 30;

/** Sees that each compaction which the agent starts by itself gets its handoff, once. */
export class AutomaticCompaction {
  readonly #context: SessionContext;
  readonly #supplements: Supplements;
  /** Whether we were asked about the compaction that is under way. */
  #asked = false;
  /** A call that waits for the review or the brief, and how to stop either. */
  #held?: { call: CompactionCall; stop(): void };

  constructor(context: SessionContext, supplements: Supplements) {
    this.#context = context;
    this.#supplements = supplements;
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
      keepRolling(handoff.document.revision.handoff, settings, 'auto');
      if (settings.onAuto === 'review' && !window.isOpen) await this.#review(call, handoff);
      else if (replaces && settings.onAuto === 'replace') await this.#replace(call, handoff);
      else this.#supplements.follow(call);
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
    this.#supplements.compacted({ wasAsked });
    if (!wasAsked) keepRolling(await live.annotated(), settings, 'auto');
  }

  abandoned(call: CompactionCall): void {
    if (call !== this.#held?.call) return;
    this.#held.stop();
    this.#held = undefined;
    // A hook that timed out lets the compaction go on.
    if (call.route === 'clear') this.#supplements.follow(call);
  }

  async #replace(call: InPlaceCall, handoff: LiveHandoff): Promise<void> {
    const waiting = new AbortController();
    this.#held = { call, stop: () => waiting.abort() };
    const failure = await handoff.awaitBrief(waiting.signal);
    if (waiting.signal.aborted) return;
    this.#held = undefined;
    if (failure) this.#goWithoutBrief(call, failure);
    else call.replace(this.#supplements.sent(handoff.arm(handoff.document.revision, false, 'auto')).text);
  }

  #goWithoutBrief(call: CompactionCall, failure: string): void {
    this.#supplements.follow(call);
    this.#context.messages.say(withoutBrief(failure, this.#context.agentName));
  }

  async #review(call: CompactionCall, handoff: LiveHandoff): Promise<void> {
    const { settings, window, agentName } = this.#context;
    const choose = async (choice: Choice): Promise<undefined> => {
      if (choice.type === 'native' && choice.briefFailure) this.#goWithoutBrief(call, choice.briefFailure);
      else if (choice.type === 'native') call.allow();
      else if (choice.type === 'cancel') this.#supplements.follow(call);
      else {
        const delivery = handoff.arm(choice.revision, false);
        if (call.route === 'in-place') call.replace(this.#supplements.sent(delivery).text);
        else this.#supplements.follow(call, delivery);
      }
      this.#held = undefined;
    };
    this.#held = { call, stop: () => window.close() };
    await window.open({
      ...{ document: handoff.document, choose },
      briefing: handoff.briefing({ replacesSummary: call.route === 'in-place' }),
      purpose: call.route === 'in-place' ? 'automatic' : 'supplement',
      subtitle: `${agentName} is about to compact`,
      seconds: (typeof settings.review === 'number' && settings.review) || REVIEW_SECONDS,
    });
  }
}
