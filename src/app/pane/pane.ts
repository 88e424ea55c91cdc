import type { Item } from '../../handoff/model.ts';
import { writeSetting } from '../../settings/settings-file.ts';
import type { ArchiveEntry } from '../../store/archive.ts';
import type { Input, Terminal } from '../../terminal/terminal.ts';
import { type Editor, edit, openEditor, TOO_LONG } from '../editor/text-editor.ts';
import type { Undo } from '../flows/undo.ts';
import { clamp, innerColumns } from '../geometry.ts';
import type { Keyboard } from '../keyboard.ts';
import { commandFor, PANE_KEYS, type PaneCommand } from '../keys.ts';
import type { LiveSession } from '../live-session.ts';
import { newItem, withPinToggled } from '../marking.ts';
import { type Messages, message, problem } from '../messages.ts';
import type { Screen } from '../screen.ts';
import type { PaneView } from '../view.ts';
import type { PaneLayout } from './pane-layout.ts';

const WIDTH_STEP = 4;

export interface PaneParts {
  layout: PaneLayout;
  terminal: Terminal;
  keyboard: Keyboard;
  screen: Screen;
  live: LiveSession;
  messages: Messages;
  review(itemId?: string): Promise<void>;
  reviewArchived(entry: ArchiveEntry): Promise<void>;
  search(): Promise<void>;
  showSummaryLoss(): Promise<void>;
  withdraw(): void;
  undo: Pick<Undo, 'isPossible' | 'perform'>;
}

/** What the user's keys and clicks do in the side pane. */
export class Pane {
  readonly #parts: PaneParts;
  readonly #owner = (input: Input): void => this.handle(input);
  #selectedId?: string;
  #newRule?: Editor;
  #help = false;

  constructor(parts: PaneParts) {
    this.#parts = parts;
    parts.keyboard.on('owner', (owner) => this.#setFocused(owner === this.#owner));
  }

  view(): Pick<PaneView, 'focused' | 'selected' | 'newRule' | 'help' | 'canUndo'> {
    const newRule = this.#newRule && { text: this.#newRule.text, cursor: this.#newRule.cursor };
    const { layout, undo } = this.#parts;
    return {
      focused: layout.focused,
      selected: this.#selected()?.id,
      newRule,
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
    if (input.type === 'mouse') return this.#point(input);
    if (this.#newRule) return this.#typeRule(this.#newRule, input);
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
      case 'open':
        return selected && 'path' in selected ? this.#parts.reviewArchived(selected) : this.#parts.review(selected?.id);
      case 'pin':
        if (selected && 'section' in selected) return this.#mark(withPinToggled(selected));
        this.#parts.live.requireConversation();
        this.#newRule = openEditor('');
        return;
      case 'up':
      case 'down':
        return this.#move(command === 'up' ? -1 : 1);
      case 'dismiss':
        return this.#dismiss();
      case 'undo':
        await this.#parts.undo.perform();
        return this.#parts.undo.isPossible ? undefined : keyboard.giveToAgent();
      case 'loss':
        return this.#parts.showSummaryLoss();
      case 'wider':
      case 'narrower':
        layout.widenBy(command === 'wider' ? WIDTH_STEP : -WIDTH_STEP);
        terminal.layOut();
        return writeSetting('paneWidth', layout.width);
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

  #dismiss(): void {
    const { messages, keyboard } = this.#parts;
    const offer = [...messages.offers].at(-1);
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

  #typeRule(editor: Editor, input: Input): void {
    const { layout, terminal, messages } = this.#parts;
    const outcome = edit(editor, input, innerColumns({ ...terminal.size, columns: layout.columns(terminal.size) }));
    if (outcome.type === 'too-long') messages.say(message('warning', TOO_LONG));
    else this.#newRule = outcome.type === 'editing' ? outcome.editor : undefined;
    if (outcome.type === 'saved' && outcome.text !== '') this.#mark({ ...newItem('B', outcome.text), pinned: true });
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

  #rows(): (Item | ArchiveEntry)[] {
    const { session, archive = [] } = this.#parts.live.overview ?? {};
    return [...(session?.groups.flatMap((group) => group.items) ?? []), ...archive];
  }

  #selected(): Item | ArchiveEntry | undefined {
    return this.#rows().find(({ id }) => id === this.#selectedId);
  }

  #setFocused(focused: boolean): void {
    const { layout, terminal, screen } = this.#parts;
    if (layout.focused === focused) return;
    layout.focused = focused;
    if (focused) layout.hidden = false;
    this.#selectedId = undefined;
    this.#help = false;
    terminal.layOut();
    screen.redraw();
  }
}
