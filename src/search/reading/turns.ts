// A conversation as it is read back. All of it is plain data, and redacted.
import type { SourcePointer } from '../../transcript/events.ts';
import type { Voice } from '../entry.ts';
import type { Span } from '../query/find-run.ts';

/** By a session's id, or the start of it; by its transcript; or best by both. A session's entry is one. */
export interface ConversationAddress {
  id?: string;
  path?: string;
}

export interface Outline {
  sessionId: string;
  /** Its id, such as `claude`. */
  agent: string;
  title: string;
  directory: string;
  /** The numbers of its turns, which are those of the handoff's log. */
  first: number;
  last: number;
  /** What is missing from it, in words for the user. */
  notices: string[];
}

export interface Turn {
  number: number;
  /** A conversation runs on through our own clears, so it may span several sessions. */
  sessionId: string;
  steps: Step[];
}

/**
 * | Kind | `head` | `text` |
 * |---|---|---|
 * | `user` | What the words answer, if anything | The words |
 * | `reply` | `Plan` or `Question`, if it is one | Markdown |
 * | `command` | The command | Its output |
 * | `tool` | The call | Its result |
 * | `subagent` | Which | Its report, in Markdown |
 * | `read` | What was read or searched | The passage, where the transcript has one |
 * | `edit` | What was done to which file | A diff, or why it failed |
 * | `compaction` | Whether it is the agent's, or a handoff | The summary, or the handoff |
 * | `note` | What happened | |
 */
export type StepKind = 'user' | 'reply' | 'command' | 'tool' | 'subagent' | 'read' | 'edit' | 'compaction' | 'note';

export interface Step {
  kind: StepKind;
  head: string;
  text: string;
  failed?: boolean;
  exitCode?: number;
  source: SourcePointer;
  /** In milliseconds since the epoch. */
  at?: number;
  /** Only the transcript has all of it. */
  isShortened?: boolean;
  /** A rewind or a /clear has taken it back. */
  isUndone?: boolean;
}

/** A turn's number, and a step's place among that turn's steps. */
export interface Place {
  turn: number;
  step: number;
}

export interface Match extends Place {
  part: 'head' | 'text';
  span: Span;
}

/** A passage that matches a query, with enough round it to be understood. */
export interface Excerpt {
  sessionId: string;
  turn: number;
  role: Voice;
  /** For an output, the command or call that gave it. */
  about?: string;
  text: string;
  spans: Span[];
}
