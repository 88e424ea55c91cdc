// All that the components draw, as plain data. The main thread holds the state; the screen worker holds none.
import type { Change } from '../handoff/changes.ts';
import type { Rendering, SectionId } from '../handoff/model.ts';
import type { Frame, Point, Size } from '../terminal/terminal.ts';
import type { PickerView } from './picker/picker-view.ts';
import type { Typed } from './text-editor.ts';

export interface Message {
  tone: 'plain' | 'good' | 'warning';
  text: string;
}

export type PaneDialogView =
  | { type: 'page'; title: string; lines: string[] }
  /** `verb` is what Enter does. */
  | { type: 'prompt'; title: string; verb: string; editor: Typed };

export interface PaneEntryView {
  id: string;
  marker: string;
  text: string;
  /** Stands at the right edge, where no cut takes it. */
  note?: string;
  tone?: Message['tone'] | 'bad';
  isPath?: boolean;
}

export interface PaneListView {
  title: string;
  /** Stands at the right of the title. It may be all that the list has to say. */
  aside?: string;
  entries: PaneEntryView[];
  total: number;
  whenEmpty?: string;
  /** Who gets rows first: `prose` and `work` say where the work stands, and the `rest` have what is left. */
  claim: 'prose' | 'work' | 'rest';
}

/** How full the context is, and what a handoff would be. */
export interface GaugesView {
  tokens?: number;
  limit?: number;
  /** Whether the agent compacts by itself at the limit. */
  compacts: boolean;
  characters: number;
  budget: number;
  /** Whether a handoff would lose anything that matters. */
  verdict: Message;
}

/** The one line that can stay under the agent while the pane is hidden. */
export interface StatusView {
  columns: number;
  hotkey: string;
  gauges?: GaugesView;
  tasks: number;
  /** `offered` is a handoff that goes unless the user drops it. */
  waiting?: 'armed' | 'offered';
  /** A condition that lasts. */
  warning?: string;
}

export interface PaneView {
  size: Size;
  hotkey: string;
  focused: boolean;
  /** Absent when the hosted program keeps no conversation that we can read. */
  agentName?: string;
  messages: Message[];
  hint?: string;
  gauges?: GaugesView;
  /** With what Enter and x would do to it. */
  selected?: { id: string; open: string; dismiss?: string };
  lists: PaneListView[];
  dialog?: PaneDialogView;
  help: boolean;
  canUndo: boolean;
  /** In a narrow terminal it is hidden again as soon as it is left. */
  isVisiting: boolean;
  hasStatusLine: boolean;
}

export type BriefStatus = { name: 'unavailable' | 'offered' | 'coming' | 'arrived' } | { name: 'failed'; why: string };

export type ReviewMode =
  | { name: 'list' }
  /** Without a row, a new item is being typed. */
  | { name: 'editing'; rowId?: string; editor: Typed }
  /** One line is being typed under the list. `verb` is what Enter does. */
  | { name: 'typing'; label: string; verb: string; editor: Typed }
  | { name: 'choosing'; title: string; options: string[]; verb: string; index: number }
  | { name: 'reading'; title: string; lines: string[]; top: number };

export interface ReviewRow {
  id: string;
  /** A `turn` stands for all its entries, and what is `gone` was in the last handoff. */
  type: 'header' | 'item' | 'turn' | 'gone';
  /** Stands above the first of the rows that share it. In the header, it leads the text. */
  heading?: string;
  marker: string;
  text: string;
  turn?: number;
  /** How a turn ended. */
  outcome?: string;
  tags: string[];
  change?: Change;
  isPinned: boolean;
  isDropped: boolean;
  isOpen: boolean;
  /** Under its turn's row. */
  isNested: boolean;
  isSelected: boolean;
}

/** What the review lists, and where the user is in it. */
export interface ListingView {
  /** The goal, and where it stands. */
  header: ReviewRow[];
  tabs: Record<SectionId, { count: number; hasChanged: boolean }>;
  section: SectionId;
  rows: ReviewRow[];
  cursor?: string;
  filter: string;
  onlyChanges: boolean;
  /** Absent unless an earlier handoff of the conversation was reviewed. */
  changes?: Record<Change | 'turns', number>;
  /** How many rows are selected. */
  selected: number;
  /** How many tasks are to be sent. */
  ticked: number;
}

export interface ReviewView extends ListingView {
  size: Size;
  /**
   * `replace` is the live conversation's handoff; `add` is another, to join the conversation. When the agent compacts
   * by itself, the handoff can stand in for its summary (`automatic`) or only follow it (`supplement`). An `export` goes elsewhere.
   */
  purpose: 'replace' | 'add' | 'automatic' | 'supplement' | 'export';
  /** For a handoff that goes to no conversation of ours, in place of what the purpose says. */
  enterDoes?: string;
  subtitle?: string;
  warnings: string[];
  /** How many values are masked in the text. */
  masked: number;
  rendering: Rendering;
  budget: number;
  mode: ReviewMode;
  message?: Message;
  brief: BriefStatus;
  /** Enter has been pressed, and takes effect when the brief arrives. */
  waitsForBrief: boolean;
  secondsLeft?: number;
}

export interface View {
  pane?: PaneView;
  review?: ReviewView;
  picker?: PickerView;
  /** Comes drawn, so that its code need not be loaded until it is opened. */
  reader?: Picture;
  status?: StatusView;
  notice?: { message: Message; columns: number };
}

/** A part of a frame that answers to a click. */
export interface Target extends Point, Size {
  id: string;
}

export interface Picture extends Frame {
  targets: Target[];
}

export type Pictures = { [Name in keyof View]?: Picture };

export interface ScreenFunctions {
  draw(view: View): Pictures;
}
