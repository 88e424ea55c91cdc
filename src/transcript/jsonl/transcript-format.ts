import type { JsonObject } from '../../platform/json.ts';
import type { Happening } from '../events.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface SessionFile {
  id: string;
  path: string;
  /** In milliseconds since the epoch. */
  modifiedAt: number;
  /** The session's name, where the agent keeps that outside the transcript. */
  title?: string;
}

/** What tells one session from another in a list. Text is not yet redacted. */
export interface SessionLabels {
  title?: string;
  branch?: string;
  /** The time of the last record that has one, as written. */
  activeAt?: string;
  /** One for each prompt, where a session can begin as a copy of another. A copied prompt keeps its key. */
  promptKeys?: string[];
}

/** The start of another transcript, which this one continues without copying it. */
export interface HistoryBase {
  /** Absent if that transcript is gone. */
  path?: string;
  endOffset: number;
}

/** Reads only the two ends of a huge transcript. */
export interface ReadWindow {
  headLines: number;
  tailBytes: number;
}

/** Everything that the rest of the program knows about one agent's transcripts. */
export interface TranscriptFormat {
  readonly agent: string;
  readonly displayName: string;
  /** Whether a `ReadWindow` applies to this agent's transcripts. */
  readonly honoursReadWindow?: boolean;
  /** Whether this is a top-level record that only this agent writes. */
  recognises(record: JsonObject): boolean;
  createReader(transcript: string): RecordReader;
  /** Newest first. No file is opened, so some may turn out not to be main threads. */
  listSessions(env: Environment): Promise<SessionFile[]>;
  /** For an agent whose subagents' transcripts can be told from sessions only by their content. */
  isSideThread?(path: string): Promise<boolean>;
  historyBase?(firstRecord: JsonObject, transcript: string): Promise<HistoryBase | undefined>;
}

/** What a line is skimmed to when it tells us nothing at all. */
export const NOTHING: JsonObject = Object.freeze({});

/** Reads one transcript's records, in order. */
export interface RecordReader {
  /** Known once a record has named them. */
  readonly sessionId: string | undefined;
  readonly directory: string | undefined;
  readonly labels: SessionLabels;
  /**
   * Most bytes are tool output that nothing needs. Given such a line, returns a small record that `read` treats
   * exactly as it would the real one, so that the line is never decoded.
   */
  skim(line: Buffer): JsonObject | undefined;
  /**
   * Skims harder, for the distant past of a huge file. It keeps what lasts (the user's words, the replies that end
   * turns, tasks, jobs, which files changed) and passes over commands, look-ups, interim replies and edited code.
   */
  skimDistant(line: Buffer): JsonObject | undefined;
  read(record: JsonObject, offset: number): Reading[];
  subagentTranscripts(): Promise<string[]>;
}

/** `offset` and `at` are set where an earlier record, such as a tool's call, shows the fact better than the one being read. */
export type Reading = Happening & { offset?: number; at?: number };
