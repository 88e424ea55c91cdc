// What passes between our two plugins, inside OpenCode, and the wrapper.
import type { Numbered } from '../link/orders.ts';

export const PLUGIN_PATH = '/opencode';

/** In the metadata of a part that we add to a message of the user's. */
export const OUR_PART = 'handoff-tui';

/** OpenCode gives its shell none of its own. */
export const SESSION_VARIABLE = 'OPENCODE_SESSION_ID';

/** A call to OpenCode's own HTTP API, which is served in its process and needs no port. */
export interface Order {
  do: 'request';
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  url: string;
  directory: string;
  body?: object;
}

/** Is laid into the user's settings, in memory. */
export interface Additions {
  mcp: Record<string, object>;
  permission: Record<string, 'allow'>;
  agent: Record<string, object>;
  skillFolders: string[];
}

export interface Welcome {
  additions: Additions;
  /** The variables that we set only for OpenCode's start. */
  startVariables: Record<string, string>;
  /** What its shell must see in place of ours. */
  shellVariables: Record<string, string>;
}

export interface ModelLimits {
  context: number;
  input?: number;
  /** The most that a reply is allowed. */
  output: number;
  reserved?: number;
  compactsItself: boolean;
}

/** What OpenCode tells, and does not wait for. */
export type News = { sessionId: string } & (
  | { type: 'created' | 'compaction-asked' | 'compacted' }
  | { type: 'status'; isIdle: boolean }
  | { type: 'asked' | 'answered'; requestId: string }
  | { type: 'request'; limits: ModelLimits }
);

export interface PromptVerdict {
  /** It has waited for a compaction, and must come after that. */
  isLate?: boolean;
  /** It is /compact with some text, which OpenCode would send to the model. */
  compacts?: boolean;
  /** Goes before it. */
  context?: string;
}

/** Each request also has the `pid` of its process. */
export interface Calls {
  hello: { request: object; reply: Welcome };
  orders: { request: object; reply: { orders: Numbered<Order>[] } };
  done: { request: { id: number; text?: string; error?: string }; reply: unknown };
  news: { request: News; reply: unknown };
  /** No session is the start screen. */
  shown: { request: { sessionId?: string }; reply: unknown };
  prompt: { request: { sessionId: string; text: string }; reply: PromptVerdict };
  /** Is answered once the compaction has been stopped, or is to run. */
  compacting: { request: { sessionId: string }; reply: { focus?: string; reportsSummary?: boolean } };
  summarised: { request: { sessionId: string; messageId: string; summary: string }; reply: unknown };
  /** Comes just before a recall tool is run. */
  recalling: { request: { sessionId: string }; reply: unknown };
}

/** Asked by the server of the recall tools. */
export const CALLER_PATH = '/recall-caller';
