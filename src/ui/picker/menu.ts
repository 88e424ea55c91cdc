import type { Entry } from '../../search/entry.ts';
import type { Input } from '../../terminal/terminal.ts';
import { editLine } from '../drawing/one-line-editor.ts';
import { clamp } from '../geometry.ts';
import { openEditor } from '../text-editor.ts';
import type { Message } from '../view.ts';
import { PICKER_KEYS, type PickerCommand } from './picker-keys.ts';
import type { MenuView } from './picker-view.ts';

export interface Action {
  label: string;
  command?: PickerCommand;
  /** Asked first, of what cannot be undone. */
  question?: string;
  /** A menu is a further question. */
  run(): Promise<Message | Menu | undefined>;
}

/** The entries that the user has chosen, and what led them there. */
export interface Chosen {
  entries: readonly [Entry, ...Entry[]];
  query: string;
  /** The rank of a passage that they have clicked on. */
  passage?: number;
}

/** A question that takes the list's place. With `answered`, the user may also type an answer of their own. */
export class Menu {
  readonly #actions: readonly Action[];
  readonly #title: string;
  readonly #answered?: (text: string) => Action;
  #editor = openEditor('');
  #index = 0;

  constructor(title: string, actions: readonly Action[], answered?: (text: string) => Action) {
    this.#title = title;
    this.#actions = actions;
    this.#answered = answered;
  }

  get takesText(): boolean {
    return this.#answered !== undefined;
  }

  /** What Enter does. */
  get chosen(): Action | undefined {
    return this.options[this.#index];
  }

  /** What has been typed takes the place of the others. */
  get options(): readonly Action[] {
    const typed = this.#editor.text.trim();
    return typed && this.#answered ? [this.#answered(typed)] : this.#actions;
  }

  moveBy(distance: number): void {
    this.#index = clamp(this.#index + distance, 0, this.options.length - 1);
  }

  type(input: Input): void {
    const outcome = editLine(this.#editor, input, 'line');
    if (outcome.type === 'editing') this.#editor = outcome.editor;
    this.moveBy(0);
  }

  view(): MenuView {
    const options = this.options.map(({ label, command }) => ({ label, key: command && PICKER_KEYS[command].keys[0] }));
    return { title: this.#title, options, index: this.#index, typed: this.takesText ? this.#editor : undefined };
  }
}
