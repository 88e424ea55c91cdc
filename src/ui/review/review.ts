import { newHeaderItem, newItem, withText } from '../../handoff/edits/marking.ts';
import type { Item } from '../../handoff/model.ts';
import type { Input, Size } from '../../terminal/terminal.ts';
import { wrapIntoLines } from '../../text/rows.ts';
import { clamp, innerColumns, reviewBodyRows, reviewItemColumns, reviewListRows } from '../geometry.ts';
import { commandFor, REVIEW_KEYS, type ReviewCommand } from '../keys.ts';
import { message } from '../messages.ts';
import { type Editor, edit, openEditor, TOO_LONG } from '../text-editor.ts';
import type { ListingView, Message, ReviewMode } from '../view.ts';
import { describeStep, nextBudget } from './budget-change.ts';
import { helpText } from './help-text.ts';
import { Listing } from './listing.ts';
import type { ReviewDocument } from './review-document.ts';
import { ROW_EDITS } from './row-edits.ts';
import { HEADER_TOPICS, type HeaderTopic } from './rows.ts';

/** What a key asks for that reaches beyond the document. */
export type Request = Extract<
  ReviewCommand,
  | 'accept'
  | 'continue'
  | 'native'
  | 'cancel'
  | 'editAll'
  | 'copy'
  | 'source'
  | 'brief'
  | 'send'
  | 'share'
  | 'receiver'
  | 'mask'
  | 'warning'
>;

interface Line {
  label: string;
  /** What Enter does. */
  verb: string;
  changed?(text: string): void;
  /** With no text, if it was discarded. */
  ended(text?: string): Promise<undefined> | undefined;
}

interface Question extends Pick<Line, 'label' | 'verb'> {
  suggestion: string;
  entered(text: string): Promise<undefined>;
}

type Mode =
  | { name: 'list' }
  /** `returnTo` is where the cursor was, if the key has taken it elsewhere. */
  | { name: 'editing'; editor: Editor; returnTo?: string }
  | ({ name: 'typing'; editor: Editor } & Line)
  | { name: 'choosing'; title: string; options: string[]; verb: string; index: number; answer(index?: number): void }
  | { name: 'reading'; title: string; text: string; top: number };

const WHEEL_ROWS = 3;

/** What the user's keys do in the review. */
export class Review {
  message?: Message;
  readonly #document: ReviewDocument;
  readonly #listing: Listing;
  #mode: Mode = { name: 'list' };

  constructor(document: ReviewDocument) {
    this.#document = document;
    this.#listing = new Listing(document);
  }

  /** The item under the cursor. For a turn, its first. */
  get selected(): Item | undefined {
    return this.#listing.current?.items[0];
  }

  /** The ticked tasks, or else those that are selected, or the one under the cursor. */
  get chosenTasks(): Item[] {
    const { ticked, chosen } = this.#listing;
    const ids = ticked.size > 0 ? ticked : new Set(chosen.map(({ id }) => id));
    return this.#document.revision.handoff.items.filter(({ id, section }) => section === 'A' && ids.has(id));
  }

  untick(): void {
    this.#listing.ticked.clear();
    this.#listing.endSelection();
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

  /** `entered` is called with the Enter itself, so that the very next key meets what it has done. */
  askFor({ suggestion, entered, ...words }: Question): void {
    const ended = (text?: string): Promise<undefined> | undefined => (text ? entered(text) : undefined);
    this.#mode = { name: 'typing', ...words, editor: openEditor(suggestion), ended };
  }

  /** Takes a section's letter, a row's id or an item's. */
  goTo(id: string): void {
    // A click must not lose what is being typed, nor leave a question that somebody waits on unanswered.
    if (this.#mode.name !== 'list' && this.#mode.name !== 'reading') return;
    this.#mode = { name: 'list' };
    this.#listing.goTo(id);
  }

  /** A click on the turn that has the cursor opens or folds it. */
  click(id: string): void {
    const { current } = this.#listing;
    if (this.#mode.name === 'list' && current?.id === id && current.type === 'turn')
      this.#listing.setTurnOpen(!current.isOpen);
    else this.goTo(id);
  }

  read(title: string, text: string): void {
    this.#mode = { name: 'reading', title, text, top: 0 };
  }

  /** A change that has to read the conversation first gives a promise of its end. */
  handle(input: Input, size: Size): Request | Promise<undefined> | undefined {
    this.message = undefined;
    const mode = this.#mode;
    if (mode.name === 'editing') return void this.#edit(mode, input, size);
    if (mode.name === 'typing') return this.#type(mode, input, size);

    const command = input.type === 'key' ? commandFor(REVIEW_KEYS, input) : undefined;
    const wheel = input.type === 'mouse' && input.action !== 'click' ? (input.action === 'wheel-up' ? -1 : 1) : 0;
    const distance = command && distances(mode.name === 'list' ? reviewListRows(size) : reviewBodyRows(size))[command];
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
    if (distance || wheel) return void this.#listing.moveBy(distance ?? wheel);
    // Esc goes back one step at a time. Ctrl+C leaves from anywhere.
    if (input.type === 'key' && input.name === 'escape' && this.#listing.widen()) return undefined;
    return command && this.#perform(command);
  }

  view(size: Size): ListingView & { mode: ReviewMode; message?: Message } {
    return { ...this.#listing.view(), mode: this.#viewOfMode(size), message: this.message };
  }

  #perform(command: ReviewCommand): ReturnType<Review['handle']> {
    const listing = this.#listing;
    const row = listing.current;
    switch (command) {
      case 'nextSection':
      case 'previousSection':
        return void listing.turnSection(command === 'nextSection' ? 1 : -1);
      case 'openTurn':
      case 'foldTurn':
        return void listing.setTurnOpen(command === 'openTurn' && row?.type === 'turn' && !row.isOpen);
      case 'range':
        return void (listing.isSelecting ? listing.endSelection() : listing.startSelection());
      case 'rangeUp':
      case 'rangeDown':
        listing.startSelection();
        return void listing.moveBy(command === 'rangeUp' ? -1 : 1);
      case 'filter':
        return void this.#startFiltering();
      case 'changes':
        if (this.#document.changes) return void listing.toggleChanges();
        return this.#say('No earlier handoff of this conversation was reviewed, so all of it is new.');
      case 'add':
        this.#mode = { name: 'editing', editor: openEditor('') };
        return undefined;
      case 'edit':
        return row?.type === 'gone'
          ? this.#say('Space brings it back first.')
          : void this.#startEditing(row?.type === 'turn' ? row.items[0]?.id : row?.id);
      case 'goal':
      case 'standing':
        return void this.#startEditing(command, row?.id ?? listing.section);
      case 'drop':
      case 'pin':
      case 'makeTask':
      case 'makeRule':
      case 'moveBack':
      case 'moveOn': {
        const outcome = ROW_EDITS[command](listing, this.#document);
        return typeof outcome === 'string' ? this.#say(outcome) : outcome;
      }
      case 'moreBudget':
      case 'lessBudget':
        return this.#say(this.#changeBudget(command === 'moreBudget' ? 1 : -1));
      case 'tick':
        if (row?.type === 'item' && row.section === 'A' && !listing.ticked.delete(row.id)) listing.ticked.add(row.id);
        return undefined;
      case 'undo':
        return this.#say(this.#document.undo() ? 'Undone.' : 'Nothing to undo.');
      case 'text':
        return void this.read('The exact text', this.#document.revision.rendering.text);
      case 'help':
        return void this.read('Keys', helpText());
      default:
        return command as Request;
    }
  }

  #say(text: string): undefined {
    this.message = message('plain', text);
  }

  #changeBudget(direction: 1 | -1): string {
    const before = this.#document.revision;
    const budget = nextBudget(before, direction);
    if (budget === undefined)
      return direction > 0 ? 'The budget setting can go higher than this key.' : 'It can be no shorter.';
    this.#document.setBudget(budget);
    return describeStep(before, this.#document.revision);
  }

  #startFiltering(): void {
    const changed = (text = ''): void => {
      this.#listing.filter = text;
    };
    const editor = openEditor(this.#listing.filter);
    this.#mode = {
      name: 'typing',
      label: '/',
      verb: 'keep the filter',
      editor,
      changed,
      ended: (text) => void (text || changed()),
    };
  }

  /** With no row, a new item is typed. */
  #startEditing(id: string | undefined, returnTo?: string): void {
    if (id) this.#listing.goTo(id);
    this.#listing.beingEdited = this.#listing.current;
    this.#mode = { name: 'editing', editor: openEditor(this.selected?.text ?? ''), returnTo };
  }

  #edit(mode: Extract<Mode, { name: 'editing' }>, input: Input, size: Size): void {
    const listing = this.#listing;
    const row = listing.beingEdited;
    const outcome = edit(mode.editor, input, reviewItemColumns(size, row));
    if (outcome.type === 'editing') mode.editor = outcome.editor;
    if (outcome.type === 'too-long') this.message = message('warning', TOO_LONG);
    if (outcome.type === 'editing' || outcome.type === 'too-long') return;

    const { section } = listing;
    const [item] = row?.items ?? [];
    listing.beingEdited = undefined;
    this.#mode = { name: 'list' };
    if (mode.returnTo) listing.goTo(mode.returnTo);
    if (outcome.type === 'discarded' || outcome.text === (item?.text ?? '')) return;
    const topic: HeaderTopic | undefined = HEADER_TOPICS.find((name) => name === row?.id);
    const fresh = (): Item => (topic ? newHeaderItem(topic, outcome.text) : newItem(section, outcome.text));
    const changed = item ? (outcome.text === '' ? { ...item, dropped: true } : withText(item, outcome.text)) : fresh();
    try {
      this.#document.mark([changed]);
    } finally {
      if (!mode.returnTo) listing.goTo(changed.id);
    }
  }

  #type(mode: Extract<Mode, { name: 'typing' }>, input: Input, size: Size): Promise<undefined> | undefined {
    // As in fzf, the arrows move in the list while a filter is typed.
    const isArrow = mode.changed && input.type === 'key' && (input.name === 'up' || input.name === 'down');
    if (isArrow) return void this.#listing.moveBy(input.name === 'up' ? -1 : 1);
    const outcome = edit(mode.editor, input, innerColumns(size));
    if (outcome.type === 'too-long') {
      this.message = message('warning', TOO_LONG);
      return undefined;
    }
    if (outcome.type === 'editing') {
      if (outcome.editor.text !== mode.editor.text) mode.changed?.(outcome.editor.text);
      mode.editor = outcome.editor;
      return undefined;
    }
    this.#mode = { name: 'list' };
    return mode.ended(outcome.type === 'saved' ? outcome.text : undefined);
  }

  #viewOfMode(size: Size): ReviewMode {
    const mode = this.#mode;
    const typed = ({ text, cursor }: Editor): { text: string; cursor: number } => ({ text, cursor });
    switch (mode.name) {
      case 'list':
        return mode;
      case 'editing':
        return { name: 'editing', rowId: this.#listing.beingEdited?.id, editor: typed(mode.editor) };
      case 'typing':
        return { name: 'typing', label: mode.label, verb: mode.verb, editor: typed(mode.editor) };
      case 'choosing':
        return { name: 'choosing', title: mode.title, options: mode.options, verb: mode.verb, index: mode.index };
      case 'reading':
        return {
          name: 'reading',
          title: mode.title,
          lines: wrapIntoLines(mode.text, innerColumns(size)),
          top: mode.top,
        };
    }
  }
}

function distances(page: number): Partial<Record<ReviewCommand, number>> {
  const far = Number.MAX_SAFE_INTEGER;
  return { up: -1, down: 1, pageUp: -page, pageDown: page, first: -far, last: far };
}
