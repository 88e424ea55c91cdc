import type { Agent } from '../../../agents/agent.ts';
import type { RecallTools } from '../../../agents/recall-tools.ts';
import type { Handoff } from '../../../handoff/model.ts';
import type { OpeningHandoff } from '../../../lifecycle/openings.ts';
import type { SearchProcess } from '../../../search/process/search-process.ts';
import type { Settings } from '../../../settings/definitions.ts';
import type { Terminal } from '../../../terminal/terminal.ts';
import type { Revision } from '../../../ui/review/review-document.ts';
import type { ReviewWindow } from '../../../ui/review/review-window.ts';
import type { SendTasks } from '../../../ui/review/task-sending.ts';
import type { Message } from '../../../ui/view.ts';
import type { Conversation } from '../live/live-session.ts';
import type { ReaderWindow } from './reader-window.ts';

/** The session that the picker was opened from. */
export interface OwnSession {
  /** Those with which its model can read the turns of this project's sessions. */
  tools?: RecallTools;
  /** Nothing, until its first has begun. */
  conversation(): Conversation | undefined;
  handoff(): Promise<Handoff>;
  /** Adds to its conversation, and closes the picker. */
  add(revision: Revision, continues: boolean): Promise<void>;
}

export interface AgentToStart {
  agent: Agent;
  directory: string;
  args?: string[];
  /** Waits there for the user's first prompt. */
  opening?: OpeningHandoff;
}

/** What the picker's actions work with. */
export interface ActionParts {
  project: string;
  settings: Settings;
  terminal: Terminal;
  window: ReviewWindow;
  reader: ReaderWindow;
  search: SearchProcess['remote'];
  own?: OwnSession;
  sendTasks: SendTasks;
  say(said: Message): void;
  /** Closes the picker, and gives the terminal to another agent. */
  start(wanted: AgentToStart): void;
}
