import { Failure } from '../../platform/failure.ts';
import type { Entry } from '../../search/entry.ts';
import type { IndexStatus } from '../../search/process/protocol.ts';
import type { Results, SearchRequest } from '../../search/query/searcher.ts';
import type { Input, Terminal } from '../../terminal/terminal.ts';
import { editLine, LONGEST_LINE } from '../drawing/one-line-editor.ts';
import { commandFor } from '../keys.ts';
import { message, problem } from '../messages.ts';
import type { Screen } from '../screen.ts';
import { type Editor, openEditor } from '../text-editor.ts';
import type { Message } from '../view.ts';
import { type Action, type Chosen, Menu } from './menu.ts';
import { PICKER_KEYS } from './picker-keys.ts';
import { type PickerView, pickerLayout, ROW_GUTTER, TARGETS } from './picker-view.ts';
import { Preview, type PreviewSource } from './preview.ts';
import { ResultList } from './result-list.ts';

const WHEEL_ROWS = 3;
/** What is typed waits this long for its results, so that the two usually make one frame. */
const ECHO_WITHIN_MS = 25;

export interface PickerParts {
  terminal: Terminal;
  screen: Screen;
  search(request: SearchRequest): Promise<Results>;
  preview: PreviewSource;
  /** What can be done with these, the likeliest first. */
  actionsFor(chosen: Chosen): Promise<Action[]>;
  canAdd: boolean;
  close(): void;
}

/** Where the user is in the picker, and what their keys and clicks do there. */
export class Picker {
  readonly #parts: PickerParts;
  readonly #list: ResultList;
  readonly #preview: Preview;
  readonly #marked = new Map<string, Entry>();
  #editor: Editor;
  #menu?: Menu;
  #message?: Message;
  #indexing: IndexStatus = { isWorking: true, done: 0, total: 0, skipped: [] };
  #fetching: Promise<void> = Promise.resolve();
  #nextFetch?: Promise<void>;
  #handled: Promise<void> = Promise.resolve();
  #echo?: NodeJS.Timeout;
  #actionsDone = 0;

  /** The cursor starts on the entry `selectedId`, if that is listed. */
  constructor(parts: PickerParts, query: string, selectedId?: string) {
    this.#parts = parts;
    this.#editor = openEditor(query.slice(0, LONGEST_LINE));
    this.#list = new ResultList(parts.search, selectedId);
    this.#preview = new Preview(parts.preview, () => parts.screen.redraw());
  }

  view(): PickerView {
    const { size } = this.#parts.terminal;
    const { rows, index = 0, matching = 0, total = 0 } = this.#list.page ?? {};
    return {
      ...{ size, rows, index, matching, total, canAdd: this.#parts.canAdd, now: Date.now() },
      query: { text: this.#editor.text, cursor: this.#editor.cursor },
      marked: [...this.#marked.keys()],
      preview: this.#preview.lines(pickerLayout(size).preview),
      menu: this.#menu?.view(),
      indexing: this.#indexing,
      message: this.#message,
    };
  }

  say(said: Message): void {
    this.#message = said;
    this.#parts.screen.redraw();
  }

  indexChanged(status: IndexStatus): void {
    this.#indexing = status;
    void this.update();
  }

  /** For coming back from a review, which may have changed the handoff. */
  reload(): void {
    this.#preview.expire();
    void this.update();
  }

  /** Resolves once the list is that of this moment's query. Keys typed during a search share the next one. */
  update(): Promise<void> {
    this.#nextFetch ??= this.#fetching.then(async () => {
      this.#nextFetch = undefined;
      const { terminal, screen } = this.#parts;
      const query = this.#editor.text;
      const { pageLength, list } = pickerLayout(terminal.size);
      await this.#list
        .fetch({ query, pageLength, snippetLength: list.columns - ROW_GUTTER })
        .catch((error: unknown) => {
          this.#message = problem(error);
        });
      if (!this.#nextFetch) clearTimeout(this.#echo);
      this.#preview.follow(this.#list.selected, query);
      screen.redraw();
    });
    this.#fetching = this.#nextFetch;
    return this.#nextFetch;
  }

  /** Inputs take their turns, so that "word, Enter" typed in one burst acts on that word's first result. */
  handle(input: Input): void {
    const actionsDone = this.#actionsDone;
    this.#handled = this.#handled.then(async () => {
      // A key that came before an action had shown its outcome, such as a second Enter, was not meant for that.
      if (actionsDone !== this.#actionsDone) return;
      this.#message = undefined;
      try {
        if (input.type === 'mouse') await this.#point(input);
        else await (this.#menu ? this.#pressInMenu(this.#menu, input) : this.#press(input));
      } catch (error) {
        this.#message = problem(error);
      }
      clearTimeout(this.#echo);
      this.#echo = setTimeout(() => this.#parts.screen.redraw(), ECHO_WITHIN_MS);
      void this.update();
    });
  }

  async #press(input: Exclude<Input, { type: 'mouse' }>): Promise<void> {
    const command = input.type === 'key' ? commandFor(PICKER_KEYS, input) : undefined;
    if (!command) return this.#type(input);
    if (command === 'cancel') return this.#parts.close();
    await this.#fetching;
    const { pageLength } = pickerLayout(this.#parts.terminal.size);
    switch (command) {
      case 'up':
      case 'down':
        return this.#list.moveBy(command === 'up' ? -1 : 1);
      case 'pageUp':
      case 'pageDown':
        return this.#list.moveBy(command === 'pageUp' ? -pageLength : pageLength);
      case 'previewUp':
      case 'previewDown':
        return this.#preview.scrollBy(command === 'previewUp' ? -WHEEL_ROWS : WHEEL_ROWS);
      case 'mark':
        return this.#toggleMark();
      case 'actions':
        return this.#openMenu();
      case 'read':
        return this.#read();
      case 'accept':
        return this.#perform((await this.#actions())[0]);
      default:
        return this.#perform((await this.#actions()).find((action) => action.command === command));
    }
  }

  #type(input: Input): void {
    const outcome = editLine(this.#editor, input, 'query');
    if (outcome.type === 'editing') this.#editor = outcome.editor;
  }

  async #pressInMenu(menu: Menu, input: Exclude<Input, { type: 'mouse' }>): Promise<void> {
    const command = input.type === 'key' ? commandFor(PICKER_KEYS, input) : undefined;
    if (command === 'up' || command === 'down') menu.moveBy(command === 'up' ? -1 : 1);
    else if (command === 'cancel' || command === 'actions') this.#menu = undefined;
    else if (command === 'accept') await this.#perform(menu.chosen);
    else if (menu.takesText) menu.type(input);
    else if (command) await this.#perform(menu.options.find((action) => action.command === command));
  }

  /** A click selects a row, and a second one opens its menu. One on a passage opens the reader there. */
  async #point({ action, at }: Extract<Input, { type: 'mouse' }>): Promise<void> {
    const target = this.#parts.screen.targetAt('picker', at) ?? '';
    const place = Number(target.split(' ')[1]);
    if (action !== 'click') {
      const direction = action === 'wheel-up' ? -1 : 1;
      if (this.#menu) this.#menu.moveBy(direction);
      else if (target === TARGETS.preview || target.startsWith(TARGETS.passage))
        this.#preview.scrollBy(direction * WHEEL_ROWS);
      else this.#list.moveBy(direction);
    } else if (target.startsWith(TARGETS.option)) {
      await this.#perform(this.#menu?.options[place]);
    } else if (target.startsWith(TARGETS.passage)) {
      if (this.#preview.isCurrent) await this.#read(place);
    } else if (target.startsWith(TARGETS.row)) {
      await this.#fetching;
      const distance = place - (this.#list.page?.index ?? 0);
      if (distance === 0) await this.#openMenu();
      else this.#list.moveBy(distance);
    }
  }

  #toggleMark(): void {
    const entry = this.#list.selected?.entry;
    if (entry && !this.#marked.delete(entry.id)) this.#marked.set(entry.id, entry);
    this.#list.moveBy(1);
  }

  #chosen(): Entry[] {
    const selected = this.#list.selected?.entry;
    return this.#marked.size > 0 || !selected ? [...this.#marked.values()] : [selected];
  }

  async #actions(): Promise<Action[]> {
    const [first, ...others] = this.#chosen();
    return first ? this.#parts.actionsFor({ entries: [first, ...others], query: this.#editor.text }) : [];
  }

  /** The row under the cursor, whichever are marked. */
  async #read(passage?: number): Promise<void> {
    const entry = this.#list.selected?.entry;
    if (!entry) return;
    const actions = await this.#parts.actionsFor({ entries: [entry], query: this.#editor.text, passage });
    const read = actions.find(({ command }) => command === 'read');
    if (!read) throw new Failure(`This ${entry.kind} has no conversation to read.`);
    await this.#perform(read);
  }

  async #openMenu(): Promise<void> {
    const [first, ...others] = this.#chosen();
    const title = others.length > 0 ? `${others.length + 1} marked, merged into one handoff` : first?.title;
    if (title !== undefined) this.#menu = new Menu(title, await this.#actions());
  }

  async #perform(action: Action | undefined): Promise<void> {
    if (!action) return;
    const { question, label, run } = action;
    if (question) {
      const keep: Action = { label: 'No, keep it', run: async () => undefined };
      const confirmed: Action = { label, run: () => run().finally(() => this.#marked.clear()) };
      this.#menu = new Menu(question, [keep, confirmed]);
      return;
    }
    this.#menu = undefined;
    this.#message = message('plain', 'One moment…');
    this.#parts.screen.redraw();
    const outcome = await run().finally(() => this.#actionsDone++);
    [this.#menu, this.#message] = outcome instanceof Menu ? [outcome, undefined] : [undefined, outcome];
  }
}
