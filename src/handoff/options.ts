export interface HandoffOptions {
  /** In characters. */
  budget: number;
  /** How many of the user's recent messages are kept in full. */
  maxUserMessages: number;
  /** The length kept of each of the agent's recent replies. */
  maxAssistantChars: number;
  /** The similarity, from 0 to 1, above which two messages are merged. */
  dedupThreshold: number;
  /** With either of these above 0, only the two ends of a Codex rollout are read. */
  tailBytes?: number;
  headLines?: number;
}

export const DEFAULT_HANDOFF_OPTIONS: HandoffOptions = {
  // Under the 10,000 characters that one hook can carry.
  budget: 9500,
  maxUserMessages: 15,
  maxAssistantChars: 800,
  dedupThreshold: 0.85,
};
