/** One of OpenCode's agents, which we define for the brief: it has no tools, and is in no list. */
export const BRIEF_AGENT = 'handoff-brief';

export const BRIEF_AGENTS = {
  [BRIEF_AGENT]: {
    mode: 'primary',
    hidden: true,
    prompt: 'Write the brief that is asked of you, as JSON.',
    permission: { '*': 'deny' },
  },
};
