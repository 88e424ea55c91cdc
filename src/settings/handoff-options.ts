export interface HandoffOptions {
  /** In characters. */
  budget: number;
  /** How many of the user's recent messages are kept in full. */
  maxUserMessages: number;
  /** The most that is kept of one of the agent's replies. */
  maxAssistantChars: number;
  /** The similarity, from 0 to 1, above which two messages are merged. */
  dedupThreshold: number;
  /** With either of these above 0, only the two ends of a Codex rollout are read. */
  tailBytes?: number;
  headLines?: number;
}

export const DEFAULT_HANDOFF_OPTIONS: HandoffOptions = {
  budget: 20_000,
  maxUserMessages: 100,
  maxAssistantChars: 4000,
  dedupThreshold: 0.85,
};

/** For a handoff that only adds to a conversation, unless the budget is set. One hook carries 10,000 characters. */
export const DEFAULT_ADDED_BUDGET = 9500;
