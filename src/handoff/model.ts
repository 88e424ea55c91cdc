import type { FileChange, SourcePointer } from '../transcript/events.ts';
import type { Steer } from './language/focus.ts';

export type { SourcePointer };

export const SECTION_IDS = ['A', 'B', 'C', 'D', 'E'] as const;
export type SectionId = (typeof SECTION_IDS)[number];

export const SECTION_TITLES: Record<SectionId, string> = {
  A: 'Tasks to absorb',
  B: 'Why',
  C: 'Git state',
  D: 'In-flight',
  E: 'Cold-start map',
};

/** Kinds are stored in journals: add to this list, never rename. */
export const ITEM_KINDS = ['goal', 'task', 'rule', 'note', 'failure', 'job', 'changed-file'] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

/** What an item is about, more finely than its kind. Stored in journals too. */
export type Topic =
  | 'goal'
  | 'standing'
  | 'latest'
  | 'opening'
  | 'task'
  | 'rule'
  | 'decision'
  | 'git'
  | 'dirty-files'
  | 'state'
  | 'job'
  | 'failure'
  | 'check'
  | 'plan'
  | 'insight'
  | 'changed-file'
  | 'lookup'
  | 'aside'
  // These three are only in what was stored before there was a log.
  | 'message'
  | 'reply'
  | 'command'
  | 'log';

/**
 * The user's words are a `request`. The agent's are a `conclusion`, the one that the user `accepted`, or a `remark`
 * between tool calls. An `outcome` is a step that made something, or was refused.
 */
export type LogRole =
  'request' | 'conclusion' | 'accepted' | 'remark' | 'report' | 'outcome' | 'edit' | 'call' | 'look';

export interface LogPlace {
  turn: number;
  role: LogRole;
  /** Who speaks, as it is printed. */
  speaker?: string;
  /** A command that failed. */
  failed?: boolean;
  /** A message that corrects the agent. */
  corrects?: boolean;
  /** The text after an earlier /compact. */
  isFocus?: boolean;
  /** What the text after /compact makes of it. */
  steer?: Steer;
}

/** How far a conversation has got. */
export interface Position {
  turn: number;
  /** Names the record of the last thing that was said or done. */
  record: string;
}

export interface Item {
  /** The same fact has the same id however much the transcript has grown, so that a mark stays on it. */
  id: string;
  section: SectionId;
  kind: ItemKind;
  /** Decides the item's place within its section and its claim on the budget. An item that the user added has none. */
  topic?: Topic;
  /** Plain and redacted, without its list marker. May have several lines. */
  text: string;
  /** How many of its first characters say what it is: a task's subject, a command. The rest is cut first. */
  head?: number;
  /** For where it stands, as inferred: the part that says most, for the few rows of the pane. */
  gist?: string;
  origin: 'extracted' | 'drafted' | 'added';
  source?: SourcePointer;
  /** For an entry of the log. */
  log?: LogPlace;
  /** What it quotes of other records than its own. That goes when the user drops or edits them. */
  quotations?: { words: string; source: SourcePointer }[];
  /** For a changed file. */
  path?: string;
  change?: FileChange;
  /** For the last run of a test, a build or a linter. */
  check?: { command: string; verdict: 'passed' | 'failed' | 'unknown'; filesChangedSince: number };
  /** For git's first line. A detached head has no name. */
  branch?: { name?: string; ahead?: number; behind?: number; dirty: number };
  /** A task that the agent or the user wrote down, as against one that we inferred. */
  recorded?: boolean;
  /** The turn at which the model drafted it, once others have followed. */
  asOf?: number;
  /** A task that is in progress. */
  active?: boolean;
  /** A pinned task that has since been finished. */
  done?: boolean;
  pinned?: boolean;
  edited?: boolean;
  dropped?: boolean;
  /** The running session that a dropped task was sent to. */
  delegatedTo?: string;
}

/** The user's copies of the items that they added, edited, pinned or dropped, by id, in the order first touched. */
export type Marks = ReadonlyMap<string, Item>;

/** A search by the agent for what a handoff left out, or its reading of some turns. */
export type Recall = ({ query: string } | { from: number; to: number }) & { failed: boolean; source: SourcePointer };

export interface HandoffOrigin {
  machine: string;
  agent: string;
  sessionId: string;
  directory: string;
  transcript: string;
  contextTokens?: number;
}

/** Plain data: it crosses threads and is stored as JSON. */
export interface Handoff {
  origin: HandoffOrigin;
  /** In reading order within each section. Dropped items stay, marked, so that they can be restored. */
  items: Item[];
  position?: Position;
  /** The ids of finished tasks, mended failures, ended jobs and lifted rules, which nothing must bring back. */
  finished?: string[];
  /** Recent failures and what mended each, to be offered as lessons. */
  mends?: string[];
  /** The ids of the handoffs that its conversation was given, oldest first, less any that was undone. */
  received?: string[];
  /** For the pane. They are no part of the text. */
  recalls?: Recall[];
}

/**
 * What the receiver is to do with a handoff: carry on from it, or read it beside a summary. The `background` after the
 * user's own /clear, and a `reference` from another conversation, give it no goal and no task.
 */
export type Purpose = 'continue' | 'supplement' | 'background' | 'reference';

export interface Rendering {
  text: string;
  /** As they stand in the text, each with its heading. */
  sections: string[];
  /** How each item fared under the budget. Dropped items are absent. */
  fates: Record<string, 'whole' | 'shortened' | 'left-out'>;
  /** Only pinned and edited items can cause this. */
  overBudget: boolean;
}
