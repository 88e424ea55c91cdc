// What passes between the extension, inside pi, and the wrapper; and what it leaves in a session for the reader.
import type { AgentEvent, Answer, SessionRef } from '../agent-event.ts';
import type { AgentStatus, Usage } from '../link/agent-link.ts';
import type { Numbered } from '../link/orders.ts';

export const PI_VARIABLES = {
  /** A `ServerCommand` as JSON, or empty. */
  recallServer: 'HANDOFF_PI_RECALL',
  session: 'PI_SESSION_ID',
  home: 'PI_CODING_AGENT_DIR',
  sessionFolder: 'PI_CODING_AGENT_SESSION_DIR',
} as const;

/** The `customType` of our entries, and the `details.by` of our compactions. */
export const OUR_ENTRY = 'handoff-tui';
/** Stands for the leaf of a conversation that has no entry. */
export const ROOT = 'root';

export const BRIEF_SYSTEM_PROMPT = 'You write briefs of working sessions, and answer in JSON.';

/** The data of an entry of ours that the model never sees. One stands before each handoff, and one after an undo. */
export interface Marker {
  version: 1;
  /** What followed /compact, which pi does not record. */
  focus?: string;
}

export type Order =
  /** Answered with a `Standing`, as JSON. */
  | { do: 'look' }
  | { do: 'compact'; focus?: string }
  | { do: 'submit'; text: string }
  | { do: 'append'; text: string }
  | { do: 'ask'; prompt: string; hasConversation: boolean }
  | { do: 'undo' };

/** The conversation as pi holds it. */
export interface Standing {
  session: SessionRef;
  /** Its last entry, and how many lead up to that. */
  leaf: { id: string; depth: number };
  status: AgentStatus;
  usage: Usage;
}

export type Happening<Event = AgentEvent> = Event extends unknown ? Omit<Event, 'session'> : never;

/** Each request also has the `pid` of the process that it is from. */
export interface Calls {
  '/pi/event': { request: Standing & { happening: Happening }; reply: Answer };
  '/pi/command': { request: { command: 'handoff' | 'pickup'; args: string }; reply: { text: string } };
  '/pi/orders': { request: object; reply: { orders: Numbered<Order>[] } };
  '/pi/done': { request: { id: number; text?: string; error?: string }; reply: object };
}
