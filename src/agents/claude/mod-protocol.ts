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
  | { do: 'replace'; text: string }
  | { do: 'skip'; reason: string }
  | { do: 'compact'; reportsSummary?: boolean }
  /** Ask again: one request cannot last as long as a review. */
  | { do: 'wait' };

export interface Calls {
  '/mod/orders': { request: Record<string, never>; reply: { orders: NumberedOrder[] } };
  '/mod/done': { request: { id: number; text?: string; error?: string }; reply: object };
  '/mod/usage': { request: { window?: number; compactsAt?: number; cacheWarmUntil?: number }; reply: object };
  '/mod/compact': {
    request: { trigger: 'manual' | 'auto'; focus?: string; sessionId: string; lastRecord?: string };
    reply: Verdict;
  };
  '/mod/summary': { request: { summary: string }; reply: { supplement?: string } };
  '/mod/verdict': { request: Record<string, never>; reply: Verdict };
}
