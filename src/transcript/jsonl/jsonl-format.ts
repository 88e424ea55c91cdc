import type { JsonObject } from '../../platform/json.ts';
import type { EventBody } from '../events.ts';
import type { SessionKind, SessionLabels, SessionSource } from '../session-source.ts';

/** The start of another transcript, which this one continues without copying it. */
export interface HistoryBase {
  /** Absent if that transcript is gone. */
  path?: string;
  endOffset: number;
}

/** What is particular to one agent's JSONL transcripts. */
export interface JsonlFormat extends Pick<SessionSource, 'agent' | 'displayName' | 'list'> {
  /** Whether a `ReadWindow` applies to this agent's transcripts. */
  readonly honoursReadWindow?: boolean;
  /** Whether this is a top-level record that only this agent writes. */
  recognises(record: JsonObject): boolean;
  createReader(transcript: string): RecordReader;
  historyBase?(firstRecord: JsonObject, transcript: string): Promise<HistoryBase | undefined>;
}

/** What a line is skimmed to when it tells us nothing at all. */
export const NOTHING: JsonObject = Object.freeze({});

/** Reads one transcript's records, in order. */
export interface RecordReader {
  /** Known once a record has named them. */
  readonly sessionId: string | undefined;
  readonly directory: string | undefined;
  readonly kind: SessionKind | undefined;
  readonly forkOf?: string;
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
  read(record: JsonObject, offset: number): RecordEvent[];
  subagentTranscripts(): Promise<string[]>;
}

/** `offset` and `at` are set where an earlier record, such as a tool's call, shows the fact better than the one being read. */
export type RecordEvent = EventBody & { offset?: number; at?: number };
