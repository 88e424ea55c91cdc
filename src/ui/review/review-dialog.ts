import { marksFromMarkdown } from '../../handoff/edits/edited-markdown.ts';
import type { HandoffOrigin, Item, SourcePointer } from '../../handoff/model.ts';
import { countMasked } from '../../secrets/redact.ts';
import type { Input, Terminal } from '../../terminal/terminal.ts';
import { counted } from '../../text/wording.ts';
import { copyAndTell } from '../clipboard.ts';
import { message, problem } from '../messages.ts';
import type { Screen } from '../screen.ts';
import type { Message, ReviewView } from '../view.ts';
import { editExternally } from './external-editor.ts';
import { askWhatToMask } from './masking.ts';
import { type Request, Review } from './review.ts';
import { type Briefing, ReviewBrief } from './review-brief.ts';
import type { ReviewDocument, Revision } from './review-document.ts';
import { type SendTasks, sendChosenTasks } from './task-sending.ts';
import { type Warning, warningsOf } from './warnings.ts';

export type ReviewChoice =
  | { type: 'accept'; revision: Revision; continues: boolean }
  /** With `briefFailure`, nobody chose it: the countdown ended, and there is no brief. */
  | { type: 'native'; briefFailure?: string }
  | { type: 'cancel' };

export type Ask = Review['choose'];

/** What every review can do, whatever it is for. */
export interface ReviewActions {
  sendTasks: SendTasks;
  share(item: Item, origin: HandoffOrigin): Promise<Message>;
  /** Opens the conversation at an item's source. What is pinned there goes to `pin`. */
  read(wanted: { origin: HandoffOrigin; at?: SourcePointer | { turn: number }; pin?(item: Item): void }): Promise<void>;
}

export interface DialogOptions extends ReviewActions {
  document: ReviewDocument;
  purpose: ReviewView['purpose'];
  enterDoes?: string;
  subtitle?: string | (() => string);
  /** Acts on the user's choice. A message, or an error, keeps the review open and is shown there. */
  choose(choice: ReviewChoice, ask: Ask): Promise<Message | undefined>;
  changeReceiver?(ask: Ask): Promise<void>;
  briefing?: Briefing;
  /** Accepts by itself after this long, unless the user does anything. */
  seconds?: number;
  message?: Message;
  itemId?: string;
  /** To show before the list. */
  page?: { title: string; text: string };
}

/** One opening of the review: carries out what its keys ask for, and runs the countdown and the brief beside it. */
export class ReviewDialog {
  readonly #options: DialogOptions;
  readonly #terminal: Terminal;
  readonly #screen: Screen;
  readonly #onClose: (lastInput: Input | undefined) => void;
  readonly #review: Review;
  readonly #closed = new AbortController();
  readonly #ask: Ask = (...question) => {
    this.#screen.redraw();
    return this.#review.choose(...question);
  };
  readonly #brief: ReviewBrief;
  #wantsBrief = false;
  /** An Enter that waits for the brief. Until the footer has said so, another is a repeat of the same key. */
  #waiting?: { continues: boolean; isShown: boolean };
  #secondsLeft?: number;
  #lastInput?: Input;
  #choosing = false;

  constructor(options: DialogOptions, terminal: Terminal, screen: Screen, onClose: (lastInput?: Input) => void) {
    this.#options = options;
    this.#terminal = terminal;
    this.#screen = screen;
    this.#onClose = onClose;
    this.#review = new Review(options.document);
    this.#review.message = options.message;
    if (options.itemId) this.#review.goTo(options.itemId);
    if (options.page) this.#review.read(options.page.title, options.page.text);
    this.#brief = new ReviewBrief(options.document, options.briefing?.ask, this.#closed.signal);
    this.#secondsLeft = options.seconds;
    if (options.briefing?.starts) this.wantBrief();
  }

  /** From now on the brief is asked for whenever the handoff has none that is current. */
  wantBrief(): void {
    this.#wantsBrief = true;
    if (this.#brief.status.name === 'offered') this.#attempt(() => this.#fetchBrief());
  }

  view(): ReviewView {
    const { document, purpose, enterDoes, subtitle } = this.#options;
    const { size } = this.#terminal;
    const { rendering, budget, focus } = document.revision;
    return {
      ...this.#review.view(size),
      ...{ size, purpose, enterDoes, rendering, budget, secondsLeft: this.#secondsLeft },
      warnings: this.#warnings().map(({ text }) => text),
      masked: countMasked(rendering.text),
      brief: this.#brief.status,
      waitsForBrief: this.#waiting !== undefined,
      subtitle: typeof subtitle === 'function' ? subtitle() : (subtitle ?? (focus && `focus: ${focus}`)),
    };
  }

  /** Call once the review is on show. */
  startCountdown(): void {
    const timer = setInterval(() => {
      if (this.#secondsLeft === undefined || this.#closed.signal.aborted) return clearInterval(timer);
      if (--this.#secondsLeft > 0) return this.#screen.redraw();
      this.#secondsLeft = undefined;
      this.#attempt(() => this.#serve('accept'));
    }, 1000);
  }

  handle(input: Input): void {
    if (this.#choosing && !this.#review.isAsking) return;
    this.#lastInput = input;
    this.#secondsLeft = undefined;
    this.#attempt(async () => {
      const clicked = input.type === 'mouse' && input.action === 'click' && this.#screen.targetAt('review', input.at);
      const request = clicked ? void this.#review.click(clicked) : this.#review.handle(input, this.#terminal.size);
      // Whoever goes back to the text is no longer done with it.
      if (request !== 'accept' && request !== 'continue') this.#waiting = undefined;
      if (typeof request === 'string') await this.#serve(request);
      else await request;
    });
  }

  async cancel(): Promise<void> {
    await this.#choose({ type: 'cancel' }).finally(() => this.close());
  }

  close(): void {
    if (this.#closed.signal.aborted) return;
    this.#closed.abort();
    this.#onClose(this.#lastInput);
  }

  #attempt(action: () => Promise<void>): void {
    action()
      .catch((error: unknown) => {
        this.#review.message = problem(error);
      })
      .finally(() => this.#screen.redraw());
    this.#screen.redraw();
  }

  async #serve(request: Request): Promise<void> {
    const { revision } = this.#options.document;
    switch (request) {
      case 'accept':
      case 'continue':
        return this.#accept(request === 'continue');
      case 'native':
        return ['add', 'export'].includes(this.#options.purpose) ? undefined : this.#choose({ type: 'native' });
      case 'cancel':
        return this.#choose({ type: 'cancel' });
      case 'editAll':
        return this.#editAll(revision);
      case 'copy':
        this.#review.message = await copyAndTell(revision.rendering.text, this.#terminal);
        return;
      case 'source':
        return this.#showSource();
      case 'send':
        return sendChosenTasks(this.#review, this.#options.document, this.#options.sendTasks);
      case 'share':
        return this.#share(revision);
      case 'receiver':
        return this.#options.changeReceiver?.(this.#ask);
      case 'brief':
        return this.#fetchBrief();
      case 'mask':
        return askWhatToMask(this.#review, this.#options.document);
      case 'warning':
        return this.#goToWarning();
    }
  }

  #warnings(): Warning[] {
    const { revision, briefOutdatedSince } = this.#options.document;
    return warningsOf(revision, { status: this.#brief.status, outdatedSince: briefOutdatedSince });
  }

  #goToWarning(): void {
    const ids = [...new Set(this.#warnings().flatMap(({ items }) => items.map(({ id }) => id)))];
    const next = ids[(ids.indexOf(this.#review.selected?.id ?? '') + 1) % ids.length];
    if (next) this.#review.goTo(next);
    else this.#review.message = message('plain', 'No item has a warning.');
  }

  async #accept(continues: boolean): Promise<void> {
    const { status } = this.#brief;
    if (status.name === 'coming' && !this.#waiting?.isShown) {
      const waiting = this.#waiting ?? { continues, isShown: false };
      this.#waiting = waiting;
      await this.#screen.painted();
      waiting.isShown = true;
      return;
    }
    this.#waiting = undefined;
    if (status.name === 'failed' && !this.#lastInput && this.#options.purpose !== 'supplement') {
      return this.#choose({ type: 'native', briefFailure: status.why });
    }
    await this.#choose({ type: 'accept', revision: this.#options.document.revision, continues });
    // A turn has been folded in, or the like.
    if (this.#wantsBrief && !this.#closed.signal.aborted) this.wantBrief();
  }

  async #choose(choice: ReviewChoice): Promise<void> {
    this.#choosing = true;
    try {
      this.#review.message = await this.#options.choose(choice, this.#ask);
      if (!this.#review.message) this.close();
    } finally {
      this.#choosing = false;
    }
  }

  async #editAll({ handoff, rendering }: Revision): Promise<void> {
    const marks = marksFromMarkdown(handoff, rendering, await editExternally(rendering.text, this.#terminal));
    this.#review.message = message(
      'plain',
      marks.length > 0 ? `${counted(marks.length, 'item')} changed.` : 'No change.',
    );
    if (marks.length > 0) this.#options.document.mark(marks);
  }

  async #share({ handoff }: Revision): Promise<void> {
    const item = this.#review.selected;
    if (item) this.#review.message = await this.#options.share(item, handoff.origin);
  }

  /** At the item's source, or at the end if it has none. */
  #showSource(): Promise<void> {
    const { document, purpose, read } = this.#options;
    const { source, log } = this.#review.selected ?? {};
    const pin = purpose === 'add' ? undefined : (item: Item): void => document.mark([item]);
    return read({ origin: document.revision.handoff.origin, at: source ?? (log && { turn: log.turn }), pin });
  }

  async #fetchBrief(): Promise<void> {
    const { name } = await this.#brief.fetch();
    if (name === 'coming' || this.#closed.signal.aborted || this.#choosing) return;
    // The conversation has moved on while the model wrote.
    if (name === 'offered' && this.#wantsBrief) return this.#fetchBrief();
    const waiting = this.#waiting;
    this.#waiting = undefined;
    if (waiting && (name === 'arrived' || !this.#lastInput)) await this.#accept(waiting.continues);
  }
}
