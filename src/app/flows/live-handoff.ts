import { ANOTHER_CONVERSATION } from '../../delivery/doubt.ts';
import type { Trigger } from '../../delivery/hook-event.ts';
import { armDelivery } from '../../delivery/ledger.ts';
import type { Delivery } from '../../delivery/machine.ts';
import { Failure } from '../../failure.ts';
import type { Reading } from '../handoffs/annotate.ts';
import type { DialogOptions } from '../review/review-dialog.ts';
import { type DocumentSource, ReviewDocument, type Revision } from '../review/review-document.ts';
import type { SessionContext } from './session-context.ts';

/** The running conversation's handoff, from the moment it is read for a review until it is armed. */
export class LiveHandoff {
  readonly document: ReviewDocument;
  readonly #context: SessionContext;
  readonly #reading: Reading;

  static async read(context: SessionContext, wording: Pick<DocumentSource, 'focus' | 'purpose'>): Promise<LiveHandoff> {
    const { journal, session } = context.live.requireConversation();
    const reading = await context.live.read();
    const { activity, notices, recordedId = session.id } = reading.status;
    if (recordedId !== session.id) throw new Failure(ANOTHER_CONVERSATION);
    // An empty handoff in place of a conversation that we failed to read would lose all of it.
    if (activity === 0 && notices[0]) throw new Failure(notices[0]);
    const document = new ReviewDocument({
      ...wording,
      reading,
      journal,
      settings: context.settings,
      madeAt: new Date(),
    });
    return new LiveHandoff(context, reading, document);
  }

  private constructor(context: SessionContext, reading: Reading, document: ReviewDocument) {
    this.#context = context;
    this.#reading = reading;
    this.document = document;
  }

  /** Folds in any turn that the agent has taken since. True if there was one. */
  async catchUp(): Promise<boolean> {
    const { live } = this.#context;
    if ((await live.status()).activity === this.document.revision.activity) return false;
    this.document.rebase({ reading: await live.read() });
    return true;
  }

  /** No hidden spend: under `auto` a draft starts by itself only for a /compact, and only from a warm cache. */
  drafting({ compacting }: { compacting: boolean }): DialogOptions['drafting'] {
    const { settings, link, live } = this.#context;
    const { activity, contextTokens } = this.#reading.status;
    if (settings.draft === 'off' || activity === 0) return undefined;
    const { session, journal } = live.requireConversation();
    const isWarm = link.forkSharesCache && (link.usage.cacheWarmUntil ?? 0) > Date.now();
    return {
      fork: (prompt, signal) => link.fork(session, prompt, signal),
      tokens: contextTokens,
      starts: compacting && journal.draft?.activity !== activity && (settings.draft === 'on' || isWarm),
    };
  }

  save(revision: Revision, trigger: Trigger = 'manual'): void {
    this.document.save(revision, this.#context.project, trigger);
    this.#context.live.refreshArchive();
  }

  /** Puts the handoff on the disk, or throws a `Failure`. Only then may any context go. */
  arm(revision: Revision, continues: boolean, trigger?: Trigger): Delivery {
    const { id, rendering, focus, activity, handoff } = revision;
    this.save(revision, trigger);
    const source = handoff.origin.sessionId;
    armDelivery({ id, owner: process.pid, source, purpose: 'replace', characters: rendering.text.length });
    return { id, text: rendering.text, focus, activity, continues };
  }
}
