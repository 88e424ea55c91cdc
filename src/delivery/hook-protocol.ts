/** What a launch tells its hooks. It goes in the environment, so that the hook's command never changes. */
export const HOOK_VARIABLES = { socket: 'HANDOFF_SOCKET', node: 'HANDOFF_NODE', hook: 'HANDOFF_HOOK' } as const;

export const HOOK_PATH = '/hook';

export interface HookCall {
  /** The hook command's own arguments. */
  args: string[];
  /** The agent's JSON, unparsed. */
  input: string;
}

export interface HookReply {
  /** Printed for the agent, as JSON. */
  output?: object;
}
