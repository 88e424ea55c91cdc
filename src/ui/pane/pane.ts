import type { Journal } from '../../handoff/edits/journal.ts';
import { newItem, withPinToggled } from '../../handoff/edits/marking.ts';
import type { Item, SourcePointer } from '../../handoff/model.ts';
import type { ArchiveEntry } from '../../lifecycle/archive.ts';
import type { LaunchRecord } from '../../lifecycle/launches.ts';
import type { Input, Point, Size, Terminal } from '../../terminal/terminal.ts';
import { clamp } from '../geometry.ts';
import type { Keyboard } from '../keyboard.ts';
import { commandFor, PANE_KEYS, type PaneCommand } from '../keys.ts';
import { type Messages, message, problem } from '../messages.ts';
import type { Screen } from '../screen.ts';
import type { PaneView } from '../view.ts';
import { type Entry, type List, listsOf, type Subject } from './entries.ts';
import type { Overview } from './overview.ts';
import { type PaneDialog, prompt } from './pane-dialog.ts';
import type { PaneLayout } from './pane-layout.ts';
import type { PaneList } from './pane-list.ts';

const WIDTH_STEP = 4;
/** How long the pane holds still after a click, for the second one. */
const STILL_MS = 10_000;

/** All that decides where the pane's rows are. */
interface Content extends Pick<PaneView, 'gauges' | 'messages' | 'hint'> {
  lists: List[];
}

export interface PaneParts {
  layout: PaneLayout;
  terminal: Terminal;
  keyboard: Keyboard;
  screen: Screen;
  live: { overview?: Overview; requireInView(): { journal: Journal } };
  messages: Messages;
  review(itemId?: string): Promise<void>;
  reviewArchived(entry: ArchiveEntry): Promise<void>;
  /** On a running session's row, if one is given. */
  search(launch?: LaunchRecord): Promise<void>;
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
  #drawn?: Content;
  #still?: { content: Content; timer: NodeJS.Timeout };

  constructor(parts: PaneParts) {
    this.#parts = parts;
    parts.keyboard.on('owner', (owner) => this.#setFocused(owner === this.#owner));
  }

  view(said: Omit<Content, 'lists'>): Omit<PaneView, 'size' | 'hotkey' | 'agentName'> {
    const { layout, terminal, undo } = this.#parts;
    this.#drawn = this.#still?.content ?? { ...said, lists: this.#lists() };
    const selected = this.#selected();
    return {
      ...this.#drawn,
      lists: this.#drawn.lists.map((list) => ({
        ...list,
        entries: list.entries.map(({ subject, ...entry }) => entry),
      })),
      selected: selected && { id: selected.id, ...wordsFor(selected.subject) },
      focused: layout.focused,
      dialog: this.#dialog?.view(this.#size()),
      help: this.#help,
      canUndo: undo.isPossible,
      isVisiting: !layout.staysAt(terminal.size),
      hasStatusLine: layout.hasStatusLine,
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
    if (input.type === 'mouse' && input.action === 'click') return this.#click(input.at);
    this.#letMove();
    if (input.type === 'mouse')
      return this.#parts.layout.focused ? this.#move(input.action === 'wheel-up' ? -1 : 1) : undefined;
    const command = input.type === 'key' ? commandFor(PANE_KEYS, input) : undefined;
    const wasHelping = this.#help;
    this.#help = false;
    if (command && !(wasHelping && (command === 'help' || command === 'leave'))) await this.#perform(command);
  }

  async #perform(command: PaneCommand): Promise<void> {
    const { layout, keyboard, terminal } = this.#parts;
    const subject = this.#selected()?.subject;
    switch (command) {
      case 'review':
        return this.#parts.review();
      case 'search':
        return this.#parts.search();
      case 'read':
        return subject?.type === 'recall'
          ? this.#open(subject)
          : this.#parts.read(subject?.type === 'item' ? subject.item.source : undefined);
      case 'open':
        return subject ? this.#open(subject) : this.#parts.review();
      case 'pin':
        if (subject?.type === 'item') return this.#mark(withPinToggled(subject.item));
        this.#parts.live.requireInView();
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
        return subject?.type === 'listed' && subject.entry.dismiss ? subject.entry.dismiss() : this.#dismiss();
      case 'undo':
        await this.#parts.undo.perform();
        return this.#parts.undo.isPossible ? undefined : keyboard.giveToAgent();
      case 'loss':
        return this.#parts.showSummaryLoss();
      case 'wider':
      case 'narrower':
        layout.widenBy(command === 'wider' ? WIDTH_STEP : -WIDTH_STEP);
        terminal.layOut();
        return remember('paneWidth', layout.width);
      case 'statusLine':
        return this.#toggleStatusLine();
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

  async #open(subject: Subject): Promise<void> {
    switch (subject.type) {
      case 'item':
        return this.#parts.review(subject.item.id);
      case 'recall':
        return this.#parts.read(subject.recall.source);
      case 'listed':
        return this.#show(subject.entry.open());
      case 'running':
        return this.#parts.search(subject.launch);
      case 'archived':
        return this.#parts.reviewArchived(subject.entry);
    }
  }

  /** In a narrow terminal, leaving the pane shows what has changed. */
  #toggleStatusLine(): Promise<void> {
    const { layout, terminal, keyboard, messages } = this.#parts;
    layout.hasStatusLine = !layout.hasStatusLine;
    const news = layout.hasStatusLine ? 'A status line will stay when z hides the pane.' : 'No status line.';
    if (layout.staysAt(terminal.size)) messages.say(message('plain', news));
    else keyboard.giveToAgent();
    return remember('statusLine', layout.hasStatusLine ? 'on' : 'off');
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

  async #click(at: Point): Promise<void> {
    const { layout, screen } = this.#parts;
    const clicked = screen.targetAt('pane', at);
    const subject = clicked === this.#selectedId ? this.#selected()?.subject : undefined;
    const content = this.#drawn;
    this.#letMove();
    if (subject) return this.#open(subject);
    if (!layout.focused) this.toggleFocus();
    this.#selectedId = clicked;
    if (clicked !== undefined && content) this.#still = { content, timer: setTimeout(() => this.#letMove(), STILL_MS) };
  }

  #letMove(): void {
    if (!this.#still) return;
    clearTimeout(this.#still.timer);
    this.#still = undefined;
    this.#parts.screen.redraw();
  }

  async #passToDialog(dialog: PaneDialog, input: Input): Promise<void> {
    if (!(await dialog.handle(input, this.#size()))) this.#dialog = undefined;
  }

  #size(): Size {
    const { layout, terminal } = this.#parts;
    return { ...terminal.size, columns: layout.columns(terminal.size) };
  }

  #mark(item: Item): void {
    this.#parts.live.requireInView().journal.changeMarks({ set: [item], unset: [] });
  }

  /** Moving up from the first row selects nothing, where `p` types a new rule. */
  #move(distance: number): void {
    const rows = this.#rows();
    const index = rows.findIndex(({ id }) => id === this.#selectedId);
    this.#selectedId = rows[clamp(index + distance, -1, rows.length - 1)]?.id;
  }

  #lists(): List[] {
    const { live, lists } = this.#parts;
    return this.#still?.content.lists ?? (live.overview ? listsOf(live.overview, lists(), Date.now()) : []);
  }

  #rows(): Entry[] {
    return this.#lists().flatMap(({ entries }) => entries);
  }

  #selected(): Entry | undefined {
    return this.#selectedId === undefined ? undefined : this.#rows().find(({ id }) => id === this.#selectedId);
  }

  #setFocused(focused: boolean): void {
    const { layout, terminal, screen } = this.#parts;
    if (layout.focused === focused) return;
    layout.focused = focused;
    if (focused) layout.hidden = false;
    this.#selectedId = undefined;
    this.#letMove();
    this.#help = false;
    // What has been typed waits for the user's return.
    if (this.#dialog?.view(this.#size()).type === 'page') this.#dialog = undefined;
    terminal.layOut();
    screen.redraw();
  }
}

function wordsFor(subject: Subject): { open: string; dismiss?: string } {
  if (subject.type !== 'listed' || !subject.entry.dismiss) return { open: 'open' };
  const { dismissWords } = subject.entry;
  return dismissWords ? { open: 'open', dismiss: dismissWords } : { open: 'keep', dismiss: 'dismiss' };
}

async function remember(setting: 'paneWidth' | 'statusLine', value: number | string): Promise<void> {
  await (await import('../../settings/write-setting.ts')).writeSetting(setting, value);
}
