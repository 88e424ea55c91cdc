import type { Choice, OpenReview, ReviewKind } from '../../../lifecycle/events.ts';
import { messageOf } from '../../../platform/failure.ts';
import { message } from '../../../ui/messages.ts';
import type { ReviewChoice } from '../../../ui/review/review-dialog.ts';
import { deliveryOf, type Revision } from '../../../ui/review/review-document.ts';
import type { Message } from '../../../ui/view.ts';
import { LiveHandoff } from '../live/live-handoff.ts';
import type { SessionContext } from '../live/session-context.ts';

interface LiveReview {
  wanted: OpenReview;
  handoff: LiveHandoff;
  closing: AbortController;
  /** What was on show at the last Enter. */
  accepted?: Revision;
}

/** Shows the running conversation's reviews, and tells the lifecycle what was chosen in them. */
export class LiveReviews {
  readonly #context: SessionContext;
  readonly #open = new Map<ReviewKind, LiveReview>();

  constructor(context: SessionContext) {
    this.#context = context;
  }

  /** Resolves once the handoff has been read, which is before it is on show. */
  async open(wanted: OpenReview): Promise<void> {
    const { live, window, lifecycle } = this.#context;
    const { review: kind, occasion, focus } = wanted;
    const open = this.#open.get(kind);
    const isOfOtherUse =
      occasion !== 'pane' && (open?.wanted.occasion === 'supplementing') !== (occasion === 'supplementing');
    if (open && isOfOtherUse) this.close(kind);
    else if (open) {
      open.handoff.document.rebase({ snapshot: await live.read({ focus }), focus });
      window.refresh({ wantsBrief: occasion === 'replacing' });
      return;
    }
    const purpose = occasion === 'supplementing' ? 'supplement' : 'continue';
    const handoff = await LiveHandoff.read(this.#context, { focus, purpose });
    const review = { wanted, handoff, closing: new AbortController() };
    this.#open.set(kind, review);
    this.#present(review).catch((error) => lifecycle.hear({ name: 'failed', effect: wanted, why: messageOf(error) }));
  }

  close(kind: ReviewKind): void {
    this.#open.get(kind)?.closing.abort();
    this.#open.delete(kind);
  }

  /** If a review has just accepted this handoff, puts it and every edit behind it on the disk, or throws. */
  archive(id: string): void {
    for (const { wanted, handoff, accepted } of this.#open.values()) {
      const isUnseen = wanted.review === 'automatic' && wanted.waits === 'never';
      if (accepted?.id === id) handoff.save(accepted, isUnseen ? 'auto' : 'manual');
    }
  }

  async #present(review: LiveReview): Promise<void> {
    const { window, messages, agentName } = this.#context;
    const { wanted, handoff, closing } = review;
    const { occasion, waits, opening } = wanted;
    let said: Message | undefined = wanted.notice;
    if (waits === 'never') {
      const briefFailure = await handoff.awaitBrief(closing.signal);
      if (closing.signal.aborted) return;
      const { revision } = handoff.document;
      said = await this.#choose(
        review,
        briefFailure ? { type: 'native', briefFailure } : { type: 'accept', revision, continues: false },
      );
      if (!said) return;
    }
    const isManual = wanted.review === 'manual';
    await window.open({
      ...{ ...opening, document: handoff.document, message: said, closed: closing.signal },
      purpose: isManual ? 'replace' : occasion === 'replacing' ? 'automatic' : 'supplement',
      enterDoes: isManual && occasion === 'supplementing' ? 'compact, and add this' : undefined,
      subtitle: isManual ? undefined : `${agentName} is compacting`,
      choose: (choice) => this.#choose(review, choice),
      briefing: handoff.briefing({ replacesSummary: occasion === 'replacing' }),
      seconds: typeof waits === 'number' ? waits : undefined,
    });
    if (isManual && !closing.signal.aborted) messages.say(undefined);
  }

  /** Resolves to why the review stays open, if it does. */
  async #choose(review: LiveReview, made: ReviewChoice): Promise<Message | undefined> {
    const choice = made.type === 'accept' ? await this.#acceptance(review, made) : made;
    if (review.closing.signal.aborted) return undefined;
    const answer = await this.#context.lifecycle.ask({ name: 'chosen', review: review.wanted.review, choice });
    if (answer.do === 'refuse') return message('warning', answer.reason);
    if (this.#open.get(review.wanted.review) === review) this.#open.delete(review.wanted.review);
    return undefined;
  }

  async #acceptance(
    review: LiveReview,
    { revision, continues }: Extract<ReviewChoice, { type: 'accept' }>,
  ): Promise<Choice> {
    const { link, live } = this.#context;
    const [status, { activity }] = await Promise.all([link.status(), live.status()]);
    const instructions = review.wanted.occasion === 'supplementing' ? undefined : await live.instructions();
    review.accepted = revision;
    return {
      type: 'accept',
      delivery: { ...deliveryOf(revision, 'replace', continues), instructions },
      agentIsIdle: status === 'idle',
      activity,
    };
  }
}
