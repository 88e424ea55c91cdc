// What any agent tells us and how it is answered, whether it comes by a hook, a plugin or its screen.

export interface SessionRef {
  id: string;
  /** Its location in the agent's source. */
  transcript: string;
  directory: string;
}

/** `in-place` swaps the conversation for the handoff; `clear` starts a new one with it. */
export type Route = 'in-place' | 'clear';
export type Trigger = 'manual' | 'auto';
/** A session is `noticed` when we first hear of it in mid-course. One that is `forked` is a copy of the one before. */
export type Beginning = 'new' | 'resumed' | 'forked' | 'cleared' | 'noticed';

/** The agent waits for each one's answer. One that `isForeign` is from a conversation that our terminal does not show. */
export type AgentEvent = { session: SessionRef; isForeign?: boolean } & (
  | { name: 'started'; how: Exclude<Beginning, 'noticed'> | 'compacted' }
  /** As `started`, but learnt in some way that can carry no text back. */
  | { name: 'found'; how: Beginning }
  /** `focus` is what followed /compact. `doubt` says why we cannot be sure of having read this conversation. */
  | { name: 'compacting'; route: Route; trigger: Trigger; focus?: string; doubt?: string }
  /** Follows an `allow` that wants the summary. */
  | { name: 'summarised'; summary: string }
  | { name: 'compacted'; trigger: Trigger }
  | { name: 'prompt'; text: string; byUser: boolean }
  | { name: 'tool' }
  /** From an agent whose turn can be prolonged by giving it more to read. */
  | { name: 'turn-ended' }
  /** From an agent whose next session starts only with its first prompt. `lost` names the modes that were reset. */
  | { name: 'cleared'; lost: string[] }
);

export type Answer =
  /** Carry on as without us. */
  | { do: 'allow'; wantsSummary?: boolean }
  | { do: 'refuse'; reason: string }
  /** Put the text in place of the conversation, with the `instructions` that were loaded in it; or add it. */
  | { do: 'replace' | 'add'; text: string; instructions?: string };

/** How much text an agent takes in answer to its calls. */
export interface Limits {
  /** The most in one answer, as `sizeOf` counts it. */
  allowance: number;
  sizeOf(text: string): number;
  /** The most characters in the answers to one occasion together. */
  capacity: number;
  /** Whether the agent's own summary is in the transcript by the time that text can be added to it. */
  summaryComesFirst: boolean;
}
