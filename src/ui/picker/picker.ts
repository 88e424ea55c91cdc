import type { Entry } from '../../search/entry.ts';
import type { IndexStatus } from '../../search/process/protocol.ts';
import type { Results, SearchRequest } from '../../search/query/searcher.ts';
import type { Input, Terminal } from '../../terminal/terminal.ts';
import { grouped } from '../../text/wording.ts';
import { clamp } from '../geometry.ts';
import { commandFor } from '../keys.ts';
import { message, problem } from '../messages.ts';
import type { Screen } from '../screen.ts';
import { type Editor, edit, openEditor } from '../text-editor.ts';
import type { Message } from '../view.ts';
import { PICKER_KEYS, type PickerCommand } from './picker-keys.ts';
import { type PickerView, pickerLayout, ROW_GUTTER, TARGETS } from './picker-view.ts';
import { Preview } from './preview.ts';
import { ResultList } from './result-list.ts';

const LONGEST_QUERY = 20_000;
const WHEEL_ROWS = 3;
/** What is typed waits this long for its results, so that the two usually make one frame. */
const ECHO_WITHIN_MS = 25;

export interface Action {
  label: string;
  command?: PickerCommand;
  /** Asked first, of what cannot be undone. */
  question?: string;
  run(): Promise<Message | undefined>;
}

export interface PickerParts {
  terminal: Terminal;
  screen: Screen;
  search(request: SearchRequest): Promise<Results>;
  preview(entry: Entry): Promise<string>;
  /** What can be done with these, the likeliest first. */
  actionsFor(entries: readonly Entry[]): Promise<Action[]>;
  ownId?: string;
  canAdd: boolean;
  close(): void;
}

interface Menu {
  title: string;
  actions: Action[];
  index: number;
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

  constructor(parts: PickerParts, query: string) {
    this.#parts = parts;
    this.#editor = openEditor(query.slice(0, LONGEST_QUERY));
    this.#list = new ResultList(parts.search);
    this.#preview = new Preview(parts.preview, () => parts.screen.redraw());
  }

  view(): PickerView {
    const { size } = this.#parts.terminal;
    const { rows, index = 0, matching = 0, total = 0 } = this.#list.page ?? {};
    const menu = this.#menu;
    const options = menu?.actions.map(({ label, command }) => ({
      label,
      key: command && PICKER_KEYS[command].keys[0],
    }));
    return {
      ...{ size, rows, index, matching, total, canAdd: this.#parts.canAdd, now: Date.now() },
      query: { text: this.#editor.text, cursor: this.#editor.cursor },
      marked: [...this.#marked.keys()],
      preview: this.#preview.lines(pickerLayout(size).preview),
      menu: menu && { title: menu.title, options: options ?? [], index: menu.index },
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
      const { terminal, screen, ownId } = this.#parts;
      const { pageLength, list } = pickerLayout(terminal.size);
      await this.#list
        .fetch({ query: this.#editor.text, pageLength, snippetLength: list.columns - ROW_GUTTER, ownId })
        .catch((error: unknown) => {
          this.#message = problem(error);
        });
      if (!this.#nextFetch) clearTimeout(this.#echo);
      this.#preview.follow(this.#list.selected?.entry);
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
      case 'accept':
        return this.#perform((await this.#actions())[0]);
      default:
        return this.#perform((await this.#actions()).find((action) => action.command === command));
    }
  }

  #type(input: Exclude<Input, { type: 'mouse' }>): void {
    const outcome = edit(this.#editor, input, LONGEST_QUERY);
    if (outcome.type === 'editing' && outcome.editor.text.length <= LONGEST_QUERY) {
      this.#editor = { ...outcome.editor, text: outcome.editor.text.replace(/[\n\t]/g, ' ') };
    } else {
      this.#message = message('warning', `A query holds at most ${grouped(LONGEST_QUERY)} characters.`);
    }
  }

  async #pressInMenu(menu: Menu, input: Exclude<Input, { type: 'mouse' }>): Promise<void> {
    const command = input.type === 'key' ? commandFor(PICKER_KEYS, input) : undefined;
    if (command === 'up' || command === 'down') this.#moveInMenu(menu, command === 'up' ? -1 : 1);
    else if (command === 'cancel' || command === 'actions') this.#menu = undefined;
    else if (command === 'accept') await this.#perform(menu.actions[menu.index]);
    else if (command) await this.#perform(menu.actions.find((action) => action.command === command));
  }

  #moveInMenu(menu: Menu, distance: number): void {
    menu.index = clamp(menu.index + distance, 0, menu.actions.length - 1);
  }

  /** A click selects a row, and a second one opens its menu. */
  async #point({ action, at }: Extract<Input, { type: 'mouse' }>): Promise<void> {
    const target = this.#parts.screen.targetAt('picker', at) ?? '';
    const place = Number(target.split(' ')[1]);
    if (action !== 'click') {
      const direction = action === 'wheel-up' ? -1 : 1;
      if (this.#menu) this.#moveInMenu(this.#menu, direction);
      else if (target === TARGETS.preview) this.#preview.scrollBy(direction * WHEEL_ROWS);
      else this.#list.moveBy(direction);
    } else if (target.startsWith(TARGETS.option)) {
      await this.#perform(this.#menu?.actions[place]);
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
    const chosen = this.#chosen();
    return chosen.length > 0 ? this.#parts.actionsFor(chosen) : [];
  }

  async #openMenu(): Promise<void> {
    const [first, ...others] = this.#chosen();
    const title = others.length > 0 ? `${others.length + 1} marked, merged into one handoff` : first?.title;
    if (title !== undefined) this.#menu = { title, actions: await this.#actions(), index: 0 };
  }

  async #perform(action: Action | undefined): Promise<void> {
    if (!action) return;
    const { question, label, run } = action;
    if (question) {
      const keep: Action = { label: 'No, keep it', run: async () => undefined };
      const confirmed: Action = { label, run: () => run().finally(() => this.#marked.clear()) };
      this.#menu = { title: question, actions: [keep, confirmed], index: 0 };
      return;
    }
    this.#menu = undefined;
    this.#message = message('plain', 'One moment…');
    this.#parts.screen.redraw();
    this.#message = await run().finally(() => this.#actionsDone++);
  }
}
