import { type AskModel, requestBrief } from '../../handoff/edits/briefing.ts';
import { messageOf } from '../../platform/failure.ts';
import type { BriefStatus } from '../view.ts';
import type { ReviewDocument } from './review-document.ts';

export interface Briefing {
  ask: AskModel;
  /** Whether it is asked for without a key. */
  starts: boolean;
}

/** The model's brief, for as long as one review is open. */
export class ReviewBrief {
  readonly #document: ReviewDocument;
  readonly #ask?: AskModel;
  readonly #closed: AbortSignal;
  #isComing = false;
  #failure?: string;

  constructor(document: ReviewDocument, ask: AskModel | undefined, closed: AbortSignal) {
    this.#document = document;
    this.#ask = ask;
    this.#closed = closed;
  }

  get status(): BriefStatus {
    if (!this.#ask) return { name: 'unavailable' };
    if (this.#isComing) return { name: 'coming' };
    if (this.#document.isBriefed) return { name: 'arrived' };
    return this.#failure ? { name: 'failed', why: this.#failure } : { name: 'offered' };
  }

  /** Resolves to how it went, or at once if it is coming already. Rejects only if the journal cannot be written. */
  async fetch(): Promise<BriefStatus> {
    if (!this.#ask || this.#isComing) return this.status;
    this.#isComing = true;
    this.#failure = undefined;
    const brief = await requestBrief(this.#ask, this.#document.revision, this.#closed).catch((error: unknown) => {
      this.#failure = messageOf(error);
    });
    this.#isComing = false;
    if (brief && !this.#closed.aborted) this.#document.keepBrief(brief);
    return this.status;
  }
}
