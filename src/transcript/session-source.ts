// Everything that the rest of the program knows of an agent's store. Nothing here is a file, a byte or a row.
// A session's `location` is any text by which its source finds it again; `SourcePointer.transcript` holds it.
import type { KnownSecrets } from '../secrets/known-secrets.ts';
import type { RawEvent } from './events.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface SessionInfo {
  id: string;
  location: string;
  /** In milliseconds since the epoch. */
  modifiedAt: number;
  /** The session's name, where the agent keeps that apart from the conversation. */
  title?: string;
}

/**
 * A `side` session is a subagent's or a reviewer's, and a `headless` one had nobody at a terminal.
 * An `attached` one is a chat that the user held beside the conversation.
 */
export type SessionKind = 'main' | 'headless' | 'attached' | 'side';

export interface SessionDescription {
  kind: SessionKind;
  directory?: string;
  /** The id of the session that it began as a copy of. */
  forkOf?: string;
}

/** Which of a session's branches a conversation is on. */
export interface LastMessage {
  /** Ids of messages or of turns, the latest first. The first that has been recorded counts. */
  ids: string[];
  /** The session's size when the conversation was seen to end there. Up to this offset, no later turn is its own. */
  asOf?: number;
}

/** What tells one session from another in a list. */
export interface SessionLabels {
  title?: string;
  branch?: string;
  /** The time of the last record that has one, as written. */
  activeAt?: string;
  /** One for each prompt, where a session can begin as a copy of another. A copied prompt keeps its key. */
  promptKeys?: string[];
}

/** Reads only the two ends of a huge session. */
export interface ReadWindow {
  headLines: number;
  tailBytes: number;
}

/** From one `SourcePointer.offset` up to, but without, another; or to the end. */
export interface Stretch {
  from: number;
  to?: number;
}

/** A source may ignore any of these. */
export interface ReadOptions {
  window?: ReadWindow;
  /** In a huge session's distant past, commands, look-ups and interim replies may be passed over. */
  maySkim?: boolean;
  /** Every text keeps up to this many characters, in place of the few that a handoff needs. */
  longestText?: number;
  /** Only these parts of the session's own records, in order and apart. Such a reading does not follow growth. */
  only?: readonly Stretch[];
  /** Shared by the sessions of a chain, so that what is a secret in one is masked in the next. */
  secrets?: KnownSecrets;
  /** As the source's method of that name gave them. By default, those that the newest record is not on. */
  otherBranches?: readonly number[];
}

/** After `rewritten`, what was read no longer describes the session: drop it all, and open the session anew. */
export type Growth = 'none' | 'grew' | 'rewritten';

/** A place in one session, and what has been learnt of the session up to there. */
export interface SessionCursor<Event = RawEvent> {
  /** Gives the events that have come since the last call. Calls must not overlap. */
  advance(emit: (event: Event) => void): Promise<Growth>;
  progress(): ReadProgress;
}

export interface ReadProgress {
  /** Both are known once a record has named them. */
  sessionId?: string;
  directory?: string;
  labels: SessionLabels;
  /** The sessions whose records this one builds on. */
  ancestors: string[];
  records: number;
  hasSkimmed: boolean;
  /** What could not be read, in words for the user. */
  notices: string[];
}

export interface SessionSource {
  readonly agent: string;
  readonly displayName: string;
  /** Newest first, and cheaply: side sessions may be among them. */
  list(env: Environment): Promise<SessionInfo[]>;
  /** Whether this agent wrote it, by its content. */
  owns(location: string): Promise<boolean>;
  /** From a look at its start. One that cannot be read is `main`, so that whoever opens it is told why. */
  describe(location: string): Promise<SessionDescription>;
  /** Nothing if it is gone or empty. `size` is in bytes, and only says how long reading it will take. */
  measure(location: string): { size: number; modifiedAt: number } | undefined;
  /** Call `openSession` instead, which redacts. */
  open(location: string, options: ReadOptions): Promise<SessionCursor>;
  /** For a store that keeps several branches in one session: the offsets of the records in turns that this one lacks. */
  otherBranches?(location: string, lastMessage?: LastMessage): Promise<number[]>;
  /** Whether a record holds this text as JSON spells it. Far quicker than reading the session. */
  holds(location: string, text: string): Promise<boolean>;
  /** Returns the way to stop. The session need not exist yet. */
  watch(location: string, changed: () => void): () => void;
}
