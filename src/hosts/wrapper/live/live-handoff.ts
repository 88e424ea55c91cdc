import type { Trigger } from '../../../agents/agent-event.ts';
import { ANOTHER_CONVERSATION } from '../../../agents/link/doubt.ts';
import type { Snapshot } from '../../../handoff/edits/annotations.ts';
import type { Handoff } from '../../../handoff/model.ts';
import { type ArchiveEntry, readSavedHandoff } from '../../../lifecycle/archive.ts';
import { Failure } from '../../../platform/failure.ts';
import { message } from '../../../ui/messages.ts';
import { type Briefing, ReviewBrief } from '../../../ui/review/review-brief.ts';
import { type DocumentSource, ReviewDocument, type Revision } from '../../../ui/review/review-document.ts';
import type { SessionContext } from './session-context.ts';

/** The running conversation's handoff, from the moment it is read for a review until it is saved. */
export class LiveHandoff {
  readonly document: ReviewDocument;
  readonly #context: SessionContext;
  readonly #snapshot: Snapshot;

  static async read(context: SessionContext, wording: Pick<DocumentSource, 'focus' | 'purpose'>): Promise<LiveHandoff> {
    const { live, settings, tools } = context;
    const { journal, session } = live.requireConversation();
    const snapshot = await live.read({ focus: wording.focus });
    const { activity, notices, recordedId = session.id } = snapshot.status;
    if (recordedId !== session.id) throw new Failure(ANOTHER_CONVERSATION);
    // An empty handoff in place of a conversation that we failed to read would lose all of it.
    if (activity === 0 && notices[0]) throw new Failure(notices[0]);
    const document = new ReviewDocument({
      ...{ ...wording, snapshot, journal, settings, tools },
      madeAt: new Date(),
      last: await lastReviewed(snapshot.handoff, live.overview?.archive ?? []),
      read: (emphasis) => live.read(emphasis),
    });
    return new LiveHandoff(context, snapshot, document);
  }

  private constructor(context: SessionContext, snapshot: Snapshot, document: ReviewDocument) {
    this.#context = context;
    this.#snapshot = snapshot;
    this.document = document;
  }

  /** No hidden spend: under `auto` the brief starts by itself only where it spares the agent's summariser. */
  briefing({ replacesSummary }: { replacesSummary: boolean }): Briefing | undefined {
    const { settings, link, live } = this.#context;
    const { activity, model, provider } = this.#snapshot.status;
    if (settings.draft === 'off' || activity === 0) return undefined;
    const { directory } = live.requireConversation().session;
    return {
      // A fork has seen the conversation as it is, secrets and all.
      ask: (request, signal) =>
        link.ask(request, { directory, model, provider }, signal).then((reply) => live.redact(reply)),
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

  save(revision: Revision, trigger: Trigger): void {
    this.document.save(revision, this.#context.project, trigger);
    this.#context.live.refreshArchive();
  }
}

/** Of the handoffs that the conversation was given, the latest that went through a review. */
async function lastReviewed(
  { received = [] }: Handoff,
  archive: readonly ArchiveEntry[],
): Promise<Handoff | undefined> {
  for (const { path } of archive.filter(({ id }) => received.includes(id))) {
    const saved = await readSavedHandoff(path).catch(() => undefined);
    if (saved && !saved.unreviewed) return saved.handoff;
  }
  return undefined;
}
