// All that the components draw, as plain data. The main thread holds the state; the screen worker holds none.
import type { Usage } from '../agents/link/agent-link.ts';
import type { Item, Rendering, SectionId } from '../handoff/model.ts';
import type { Frame, Point, Size } from '../terminal/terminal.ts';
import type { Overview } from './pane/overview.ts';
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

export interface PaneListView {
  title: string;
  entries: { id: string; marker: string; text: string; dismissible: boolean }[];
}

export interface PaneView {
  size: Size;
  hotkey: string;
  focused: boolean;
  /** Absent when the hosted program keeps no conversation that we can read. */
  agentName?: string;
  messages: Message[];
  hint?: string;
  overview?: Overview;
  usage: Usage;
  /** The id of an item or of an archived handoff. */
  selected?: string;
  lists: PaneListView[];
  dialog?: PaneDialogView;
  help: boolean;
  canUndo: boolean;
  now: number;
}

export type BriefStatus = { name: 'unavailable' | 'offered' | 'coming' | 'arrived' } | { name: 'failed'; why: string };

export type ReviewMode =
  | { name: 'list' }
  /** Without an item, a new one is being typed. */
  | { name: 'editing'; itemId?: string; editor: Typed }
  | { name: 'choosing'; title: string; options: string[]; verb: string; index: number }
  | { name: 'reading'; title: string; lines: string[]; top: number };

export interface ReviewView {
  size: Size;
  /**
   * `replace` is the live conversation's handoff; `add` is another, to join the conversation. When the agent compacts
   * by itself, the handoff can stand in for its summary (`automatic`) or only follow it (`supplement`). An `export` goes elsewhere.
   */
  purpose: 'replace' | 'add' | 'automatic' | 'supplement' | 'export';
  /** For a handoff that goes to no conversation of ours, in place of what the purpose says. */
  enterDoes?: string;
  subtitle?: string;
  counts: Record<SectionId, number>;
  section: SectionId;
  /** The items of that section. */
  items: Item[];
  index: number;
  /** The ids of the tasks that are to be sent. */
  ticked: string[];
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
