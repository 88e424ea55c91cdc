import type { RecallTools } from '../../../agents/recall-tools.ts';
import type { Annotations, Snapshot } from '../../../handoff/edits/annotations.ts';
import type { Emphasis } from '../../../handoff/facts/emphasis.ts';
import type { Handoff } from '../../../handoff/model.ts';
import type { Settings } from '../../../settings/definitions.ts';
import type { LastMessage } from '../../../transcript/session-source.ts';
import type { SessionStatus } from '../../../transcript/session-stats.ts';
import type { Overview } from '../../../ui/pane/overview.ts';
import type { Subject } from './session-watcher.ts';

export interface DataWorkerSetup {
  project: string;
  options: Settings;
  tools?: RecallTools;
}

export interface DataFunctions {
  follow(subject: Subject, annotations: Annotations): void;
  followBranch(lastMessage: LastMessage): Promise<void>;
  annotate(annotations: Annotations): void;
  /** Both read to the transcript's end first. */
  read(emphasis?: Emphasis): Promise<Snapshot>;
  status(): Promise<SessionStatus>;
  /** As far as the transcript has been read. */
  instructions(): Promise<string | undefined>;
  readPast(transcript: string): Promise<Handoff | undefined>;
  redact(text: string): Promise<string>;
  refreshArchive(): Promise<void>;
}

export interface DataListener {
  overviewChanged(overview: Overview): void;
}
