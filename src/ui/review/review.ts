import { newItem, withDropToggled, withPinToggled, withText } from '../../handoff/edits/marking.ts';
import { type Item, SECTION_IDS, type SectionId } from '../../handoff/model.ts';
import type { Input, Size } from '../../terminal/terminal.ts';
import { wrapIntoLines } from '../../text/rows.ts';
import { clamp, innerColumns, reviewBodyRows, reviewItemColumns } from '../geometry.ts';
import { commandFor, REVIEW_KEYS, type ReviewCommand } from '../keys.ts';
import { message } from '../messages.ts';
import { type Editor, edit, openEditor, TOO_LONG } from '../text-editor.ts';
import type { Message, ReviewMode, ReviewView } from '../view.ts';
import { helpText } from './help-text.ts';
import type { ReviewDocument } from './review-document.ts';

/** What a key asks for that reaches beyond the document. */
export type Request = Extract<
  ReviewCommand,
  'accept' | 'continue' | 'native' | 'cancel' | 'editAll' | 'copy' | 'source' | 'brief' | 'send' | 'share' | 'receiver'
>;

type Mode =
  | { name: 'list' }
  | { name: 'editing'; item?: Item; editor: Editor }
  | { name: 'choosing'; title: string; options: string[]; verb: string; index: number; answer(index?: number): void }
  | { name: 'reading'; title: string; text: string; top: number };

const WHEEL_ROWS = 3;

/** Where the user is in the review, and what their keys do there. */
export class Review {
  message?: Message;
  readonly #document: ReviewDocument;
  #section: SectionId = 'A';
  /** The id keeps the cursor on its item when others arrive; the index is for when the item has gone. */
  #cursor: { id?: string; index: number } = { index: 0 };
  #mode: Mode = { name: 'list' };
  readonly #ticked = new Set<string>();

  constructor(document: ReviewDocument) {
    this.#document = document;
    this.#moveTo(0);
  }

  get selected(): Item | undefined {
    return this.#items()[this.#index()];
  }

  /** The ticked tasks, or else the one under the cursor. */
  get chosenTasks(): Item[] {
    const isChosen = (item: Item): boolean =>
      this.#ticked.size > 0 ? this.#ticked.has(item.id) : item === this.selected;
    return this.#document.revision.handoff.items.filter((item) => item.section === 'A' && isChosen(item));
  }

  untick(): void {
    this.#ticked.clear();
  }

  get isAsking(): boolean {
    return this.#mode.name === 'choosing';
  }

  /** Resolves to the index of the option that the user takes, if they take one. `verb` is what Enter does. */
  choose(title: string, options: string[], verb: string): Promise<number | undefined> {
    return new Promise((answer) => {
      this.#mode = { name: 'choosing', title, options, verb, index: 0, answer };
    });
  }

  /** Takes a section's letter or an item's id. */
  goTo(id: string): void {
    // A click must not lose what is being typed, nor leave a question that somebody waits on unanswered.
    if (this.#mode.name === 'editing' || this.#mode.name === 'choosing') return;
    const item = this.#document.revision.handoff.items.find((candidate) => candidate.id === id);
    this.#section = item?.section ?? SECTION_IDS.find((section) => section === id) ?? this.#section;
    this.#mode = { name: 'list' };
    this.#moveTo(item ? this.#items().indexOf(item) : 0);
  }

  read(title: string, text: string): void {
    this.#mode = { name: 'reading', title, text, top: 0 };
  }

  handle(input: Input, size: Size): Request | undefined {
    this.message = undefined;
    const mode = this.#mode;
    if (mode.name === 'editing') return void this.#edit(mode, input, size);
    const command = input.type === 'key' ? commandFor(REVIEW_KEYS, input) : undefined;
    const wheel = input.type === 'mouse' && input.action !== 'click' ? (input.action === 'wheel-up' ? -1 : 1) : 0;
    const distance = command && distances(reviewBodyRows(size))[command];
    if (mode.name === 'choosing') {
      mode.index = clamp(mode.index + (distance ?? wheel), 0, mode.options.length - 1);
      if (command !== 'accept' && command !== 'cancel') return undefined;
      this.#mode = { name: 'list' };
      return void mode.answer(command === 'accept' ? mode.index : undefined);
    }
    if (mode.name === 'reading') {
      const furthest = wrapIntoLines(mode.text, innerColumns(size)).length - reviewBodyRows(size);
      if (distance || wheel) mode.top = clamp(mode.top + (distance ?? wheel * WHEEL_ROWS), 0, furthest);
      else if (input.type === 'key') this.#mode = { name: 'list' };
      return undefined;
    }
    if (distance || wheel) return void this.#moveTo(this.#index() + (distance ?? wheel));
    return command && this.#perform(command);
  }

  view(size: Size): Pick<ReviewView, 'counts' | 'section' | 'items' | 'index' | 'ticked' | 'mode' | 'message'> {
    const kept = this.#document.revision.handoff.items.filter((item) => !item.dropped);
    const counts = SECTION_IDS.map((id) => [id, kept.filter((item) => item.section === id).length]);
    return {
      counts: Object.fromEntries(counts),
      section: this.#section,
      items: this.#items(),
      index: this.#index(),
      ticked: [...this.#ticked],
      mode: viewOf(this.#mode, size),
      message: this.message,
    };
  }

  #perform(command: ReviewCommand): Request | undefined {
    const item = this.selected;
    switch (command) {
      case 'nextSection':
      case 'previousSection': {
        const next = SECTION_IDS.indexOf(this.#section) + (command === 'nextSection' ? 1 : -1);
        this.goTo(SECTION_IDS.at(next % SECTION_IDS.length) ?? 'A');
        break;
      }
      case 'add':
        this.#mode = { name: 'editing', editor: openEditor('') };
        break;
      case 'edit':
        this.#moveTo(this.#index());
        this.#mode = { name: 'editing', item, editor: openEditor(item?.text ?? '') };
        break;
      case 'drop':
        if (item) this.#document.mark([withDropToggled(item)]);
        break;
      case 'pin':
        if (item) this.#document.mark([withPinToggled(item)]);
        break;
      case 'tick':
        if (item?.section === 'A' && !this.#ticked.delete(item.id)) this.#ticked.add(item.id);
        break;
      case 'undo':
        this.message = message('plain', this.#document.undo() ? 'Undone.' : 'Nothing to undo.');
        break;
      case 'text':
        this.read('The exact text', this.#document.revision.rendering.text);
        break;
      case 'help':
        this.read('Keys', helpText());
        break;
      default:
        return command as Request;
    }
    return undefined;
  }

  #edit(mode: Extract<Mode, { name: 'editing' }>, input: Input, size: Size): void {
    const outcome = edit(mode.editor, input, reviewItemColumns(size));
    if (outcome.type === 'editing') mode.editor = outcome.editor;
    else if (outcome.type === 'too-long') this.message = message('warning', TOO_LONG);
    else this.#mode = { name: 'list' };
    if (outcome.type !== 'saved' || outcome.text === (mode.item?.text ?? '')) return;

    const { item } = mode;
    const emptied = item && outcome.text === '' ? { ...item, dropped: true } : undefined;
    const changed = emptied ?? (item ? withText(item, outcome.text) : newItem(this.#section, outcome.text));
    this.#cursor.id = changed.id;
    this.#document.mark([changed]);
  }

  #items(): Item[] {
    const items = this.#document.revision.handoff.items.filter((item) => item.section === this.#section);
    const edited = this.#mode.name === 'editing' && this.#mode.item;
    // An item that the brief replaces stays in its place for as long as it is being edited.
    return edited && !items.some(({ id }) => id === edited.id) ? items.toSpliced(this.#cursor.index, 0, edited) : items;
  }

  #index(): number {
    const items = this.#items();
    const found = items.findIndex((item) => item.id === this.#cursor.id);
    return found >= 0 ? found : clamp(this.#cursor.index, 0, items.length - 1);
  }

  #moveTo(wanted: number): void {
    const items = this.#items();
    const index = clamp(wanted, 0, items.length - 1);
    this.#cursor = { id: items[index]?.id, index };
  }
}

function distances(page: number): Partial<Record<ReviewCommand, number>> {
  const far = Number.MAX_SAFE_INTEGER;
  return { up: -1, down: 1, pageUp: -page, pageDown: page, first: -far, last: far };
}

function viewOf(mode: Mode, size: Size): ReviewMode {
  switch (mode.name) {
    case 'list':
      return mode;
    case 'editing':
      return { name: 'editing', itemId: mode.item?.id, editor: { text: mode.editor.text, cursor: mode.editor.cursor } };
    case 'choosing':
      return { name: 'choosing', title: mode.title, options: mode.options, verb: mode.verb, index: mode.index };
    case 'reading':
      return { name: 'reading', title: mode.title, lines: wrapIntoLines(mode.text, innerColumns(size)), top: mode.top };
  }
}
