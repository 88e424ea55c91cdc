import type { Journal } from '../../handoff/edits/journal.ts';
import { newItem, withPinToggled } from '../../handoff/edits/marking.ts';
import type { Item, SourcePointer } from '../../handoff/model.ts';
import type { ArchiveEntry } from '../../lifecycle/archive.ts';
import type { Input, Size, Terminal } from '../../terminal/terminal.ts';
import { clamp } from '../geometry.ts';
import type { Keyboard } from '../keyboard.ts';
import { commandFor, PANE_KEYS, type PaneCommand } from '../keys.ts';
import { type Messages, message, problem } from '../messages.ts';
import type { Screen } from '../screen.ts';
import type { PaneView } from '../view.ts';
import type { Overview } from './overview.ts';
import { type PaneDialog, prompt } from './pane-dialog.ts';
import type { PaneLayout } from './pane-layout.ts';
import type { PaneList, PaneListEntry } from './pane-list.ts';

const WIDTH_STEP = 4;

export interface PaneParts {
  layout: PaneLayout;
  terminal: Terminal;
  keyboard: Keyboard;
  screen: Screen;
  live: { overview?: Overview; requireConversation(): { journal: Journal } };
  messages: Messages;
  review(itemId?: string): Promise<void>;
  reviewArchived(entry: ArchiveEntry): Promise<void>;
  search(): Promise<void>;
  read(at?: SourcePointer): Promise<void>;
  showSummaryLoss(): Promise<void>;
  withdraw(): void;
  lists(): PaneList[];
  reviewForExport(): Promise<unknown>;
  pickUp(typed: string): Promise<unknown>;
  undo: { isPossible: boolean; perform(): Promise<void> };
}

/** What the user's keys and clicks do in the side pane. */
export class Pane {
  readonly #parts: PaneParts;
  readonly #owner = (input: Input): void => this.handle(input);
  #selectedId?: string;
  #dialog?: PaneDialog;
  #help = false;

  constructor(parts: PaneParts) {
    this.#parts = parts;
    parts.keyboard.on('owner', (owner) => this.#setFocused(owner === this.#owner));
  }

  view(): Pick<PaneView, 'focused' | 'selected' | 'lists' | 'dialog' | 'help' | 'canUndo'> {
    const lists = this.#parts.lists().map(({ title, entries }) => ({
      title,
      entries: entries.map(({ id, marker, text, dismiss }) => ({ id, marker, text, dismissible: Boolean(dismiss) })),
    }));
    const { layout, undo } = this.#parts;
    return {
      focused: layout.focused,
      selected: this.#selected()?.id,
      lists,
      dialog: this.#dialog?.view(this.#size()),
      help: this.#help,
      canUndo: undo.isPossible,
    };
  }

  toggleFocus(): void {
    const { layout, keyboard } = this.#parts;
    if (layout.focused) keyboard.giveToAgent();
    else keyboard.giveTo(this.#owner);
  }

  handle(input: Input): void {
    const { messages, screen } = this.#parts;
    this.#handle(input)
      .catch((error: unknown) => messages.say(problem(error)))
      .finally(() => screen.redraw());
  }

  async #handle(input: Input): Promise<void> {
    if (this.#dialog && this.#parts.layout.focused) return this.#passToDialog(this.#dialog, input);
    if (input.type === 'mouse') return this.#point(input);
    const command = input.type === 'key' ? commandFor(PANE_KEYS, input) : undefined;
    const wasHelping = this.#help;
    this.#help = false;
    if (command && !(wasHelping && (command === 'help' || command === 'leave'))) await this.#perform(command);
  }

  async #perform(command: PaneCommand): Promise<void> {
    const { layout, keyboard, terminal } = this.#parts;
    const selected = this.#selected();
    switch (command) {
      case 'review':
        return this.#parts.review();
      case 'search':
        return this.#parts.search();
      case 'read':
        return this.#parts.read(selected && 'section' in selected ? selected.source : undefined);
      case 'open':
        if (selected && 'open' in selected) return this.#show(selected.open());
        return selected && 'savedAt' in selected
          ? this.#parts.reviewArchived(selected)
          : this.#parts.review(selected?.id);
      case 'pin':
        if (selected && 'section' in selected) return this.#mark(withPinToggled(selected));
        this.#parts.live.requireConversation();
        return this.#show(
          prompt({
            title: 'Pin a rule, word for word',
            verb: 'pin',
            answered: (text) => this.#mark({ ...newItem('B', text), pinned: true }),
          }),
        );
      case 'export':
        return void (await this.#parts.reviewForExport());
      case 'pickUp':
        return this.#show(
          prompt({
            title: 'Slug, folder or paste [--apply]',
            verb: 'pick up',
            answered: (typed) => this.#pickUp(typed),
          }),
        );
      case 'up':
      case 'down':
        return this.#move(command === 'up' ? -1 : 1);
      case 'dismiss':
        return selected && 'open' in selected && selected.dismiss ? selected.dismiss() : this.#dismiss();
      case 'undo':
        await this.#parts.undo.perform();
        return this.#parts.undo.isPossible ? undefined : keyboard.giveToAgent();
      case 'loss':
        return this.#parts.showSummaryLoss();
      case 'wider':
      case 'narrower':
        layout.widenBy(command === 'wider' ? WIDTH_STEP : -WIDTH_STEP);
        terminal.layOut();
        return (await import('../../settings/write-setting.ts')).writeSetting('paneWidth', layout.width);
      case 'hide':
        layout.hidden = true;
        return keyboard.giveToAgent();
      case 'help':
        this.#help = true;
        return;
      case 'leave':
        return keyboard.giveToAgent();
    }
  }

  #show(dialog: PaneDialog): void {
    this.#dialog = dialog;
  }

  async #pickUp(typed: string): Promise<void> {
    await this.#parts.pickUp(typed);
    this.#parts.keyboard.giveToAgent((input) => input.type === 'key' && input.name === 'enter');
  }

  #dismiss(): void {
    const { messages, keyboard } = this.#parts;
    const offer = messages.offers.at(-1);
    if (!offer) {
      this.#parts.withdraw();
      messages.say(undefined);
      return;
    }
    offer.drop();
    keyboard.giveToAgent();
    messages.say(message('plain', 'Dropped.'));
  }

  async #point({ action, at }: Extract<Input, { type: 'mouse' }>): Promise<void> {
    const { layout, screen } = this.#parts;
    if (action !== 'click') return layout.focused ? this.#move(action === 'wheel-up' ? -1 : 1) : undefined;
    const clicked = screen.targetAt('pane', at);
    if (clicked !== undefined && clicked === this.#selectedId) return this.#perform('open');
    if (!layout.focused) this.toggleFocus();
    this.#selectedId = clicked;
  }

  async #passToDialog(dialog: PaneDialog, input: Input): Promise<void> {
    if (!(await dialog.handle(input, this.#size()))) this.#dialog = undefined;
  }

  #size(): Size {
    const { layout, terminal } = this.#parts;
    return { ...terminal.size, columns: layout.columns(terminal.size) };
  }

  #mark(item: Item): void {
    this.#parts.live.requireConversation().journal.changeMarks({ set: [item], unset: [] });
  }

  /** Moving up from the first row selects nothing, where `p` types a new rule. */
  #move(distance: number): void {
    const rows = this.#rows();
    const index = rows.findIndex(({ id }) => id === this.#selectedId);
    this.#selectedId = rows[clamp(index + distance, -1, rows.length - 1)]?.id;
  }

  #rows(): (Item | PaneListEntry | ArchiveEntry)[] {
    const { session, archive = [] } = this.#parts.live.overview ?? {};
    const listed = this.#parts.lists().flatMap(({ entries }) => entries);
    return [...(session?.groups.flatMap((group) => group.items) ?? []), ...listed, ...archive];
  }

  #selected(): Item | PaneListEntry | ArchiveEntry | undefined {
    return this.#rows().find(({ id }) => id === this.#selectedId);
  }

  #setFocused(focused: boolean): void {
    const { layout, terminal, screen } = this.#parts;
    if (layout.focused === focused) return;
    layout.focused = focused;
    if (focused) layout.hidden = false;
    this.#selectedId = undefined;
    this.#help = false;
    // What has been typed waits for the user's return.
    if (this.#dialog?.view(this.#size()).type === 'page') this.#dialog = undefined;
    terminal.layOut();
    screen.redraw();
  }
}
