/** Starts the turn after a handoff. It is sent as the user's prompt, but never counted as their words. */
export const CONTINUE_PROMPT = 'Continue from the handoff, starting with the first open task in section A.';
