// What passes between the mod, inside Claude Code, and the wrapper.

export type Order =
  | { do: 'command'; command: string; args?: string }
  | { do: 'submit'; text: string }
  | { do: 'append'; text: string }
  | { do: 'fork'; prompt: string }
  /** Bring back the messages that the last handoff replaced. */
  | { do: 'restore' }
  | { do: 'abort'; order: number };

export type NumberedOrder = Order & { id: number };

export type Verdict =
  | { do: 'replace'; text: string; instructions?: string }
  | { do: 'skip'; reason: string }
  | { do: 'compact'; reportsSummary?: boolean }
  /** Ask again: one request cannot last as long as a review. */
  | { do: 'wait' };

/** The conversation as Claude Code holds it at a compaction. */
export interface Held {
  transcript: string;
  /** The ids of its messages from the last reply or result on, the latest first. */
  lastIds: string[];
  /** And of its replies since the last compaction. */
  replyIds: string[];
}

export interface Measure {
  window?: number;
  /** Absent if it does not compact by itself. */
  threshold?: number;
  /** False while the threshold is only the model's default. */
  isSettled: boolean;
  /** The value of CLAUDE_AUTOCOMPACT_PCT_OVERRIDE. */
  percent?: string;
  cacheWarmUntil?: number;
}

/** Each request also has the `sessionId` of the conversation that it is from. */
export interface Calls {
  '/mod/orders': { request: object; reply: { orders: NumberedOrder[] } };
  '/mod/done': { request: { id: number; text?: string; error?: string }; reply: object };
  '/mod/usage': { request: Measure; reply: object };
  /** Comes first. If it is ours, the PreCompact hooks are run next, and then it is put to us. */
  '/mod/compacting': { request: object; reply: { isOurs: boolean } };
  '/mod/compact': { request: Held & { trigger: 'manual' | 'auto'; focus?: string }; reply: Verdict };
  '/mod/summary': { request: { summary: string }; reply: { supplement?: string } };
  /** A session's first turn has begun without a prompt. The reply has what was waiting for one. */
  '/mod/unprompted': { request: object; reply: { texts: string[] } };
  '/mod/verdict': { request: object; reply: Verdict };
}
