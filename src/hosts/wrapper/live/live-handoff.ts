import type { Trigger } from '../../../agents/hooks/hook-event.ts';
import { ANOTHER_CONVERSATION } from '../../../agents/link/doubt.ts';
import type { Snapshot } from '../../../handoff/edits/annotate.ts';
import { armDelivery } from '../../../lifecycle/ledger.ts';
import type { Delivery } from '../../../lifecycle/machine.ts';
import { Failure } from '../../../platform/failure.ts';
import { message } from '../../../ui/messages.ts';
import { type Briefing, ReviewBrief } from '../../../ui/review/review-brief.ts';
import { type DocumentSource, ReviewDocument, type Revision } from '../../../ui/review/review-document.ts';
import type { SessionContext } from './session-context.ts';

/** The running conversation's handoff, from the moment it is read for a review until it is armed. */
export class LiveHandoff {
  readonly document: ReviewDocument;
  readonly #context: SessionContext;
  readonly #reading: Snapshot;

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

  private constructor(context: SessionContext, reading: Snapshot, document: ReviewDocument) {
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

  /** No hidden spend: under `auto` the brief starts by itself only where it spares the agent's summariser. */
  briefing({ replacesSummary }: { replacesSummary: boolean }): Briefing | undefined {
    const { settings, link, live } = this.#context;
    const { activity, model, provider } = this.#reading.status;
    if (settings.draft === 'off' || activity === 0) return undefined;
    const { directory } = live.requireConversation().session;
    return {
      ask: (request, signal) => link.ask(request, { directory, model, provider }, signal),
      starts: replacesSummary || settings.draft === 'on',
    };
  }

  /** For a handoff that nobody reviews. Resolves to why there is no brief, if one was due. */
  async awaitBrief(signal: AbortSignal): Promise<string | undefined> {
    const brief = new ReviewBrief(this.document, this.briefing({ replacesSummary: true })?.ask, signal);
    if (brief.status.name !== 'offered') return undefined;
    const { messages } = this.#context;
    messages.say(message('plain', 'The model is writing the brief…'));
    const status = await brief.fetch().finally(() => messages.say(undefined));
    return status.name === 'failed' ? status.why : undefined;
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
