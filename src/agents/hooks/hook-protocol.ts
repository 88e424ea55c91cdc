/** What a launch tells its hooks. It goes in the environment, so that the hook's command never changes. */
export const HOOK_VARIABLES = {
  socket: 'HANDOFF_SOCKET',
  agent: 'HANDOFF_HOSTED_AGENT',
  node: 'HANDOFF_NODE',
  hook: 'HANDOFF_HOOK',
  /** A file that exists while something waits to be collected. */
  due: 'HANDOFF_DUE',
} as const;

/** A launch's own hook, relaying a call. */
export const HOOK_PATH = '/hook';
/** An installed hook, asking whether the wrapper sees to this session. */
export const OWNER_PATH = '/owner';

export interface HookReply {
  /** Printed for the agent, as JSON. */
  output?: object;
}

/** It has an `output` only for an agent whose launches can have no hooks of their own. */
export interface OwnerReply extends HookReply {
  hosted: boolean;
}

/** One entry in an agent's table of hooks. */
export interface HookSpec {
  event: string;
  matcher?: string;
  /** An agent that caps what one hook may say is given several. */
  copies?: number;
  /** Fires often, so a shell check stands in front of Node. */
  onlyWhenDue?: boolean;
  /** The variant of the agent's dialect that the hook is to speak. */
  variant?: string;
  /** The rest goes into the entry as it is. */
  fields: { timeout: number } & Record<string, unknown>;
}

export interface HookGroup {
  matcher?: string;
  hooks: object[];
}

/** The table by event, as the agents store it. */
export function hookTable(
  specs: readonly HookSpec[],
  commandOf: (spec: HookSpec) => string,
): Record<string, HookGroup[]> {
  const table: Record<string, HookGroup[]> = {};
  for (const spec of specs) {
    const { event, matcher, copies = 1, fields } = spec;
    // Claude Code runs identical commands only once, so copies are numbered.
    const hooks = Array.from({ length: copies }, (_, index) => ({
      type: 'command',
      command: commandOf(spec) + (copies > 1 ? ` ${index + 1}` : ''),
      ...fields,
    }));
    table[event] = [...(table[event] ?? []), { ...(matcher && { matcher }), hooks }];
  }
  return table;
}

/** The command of a hook that is loaded for one launch. */
export function launchHookCommand({ onlyWhenDue }: HookSpec): string {
  const { node, hook, due } = HOOK_VARIABLES;
  // An agent takes input that was left unread for a failure of the hook.
  const guard = onlyWhenDue ? `[ -e "$${due}" ] || exec cat >/dev/null; ` : '';
  return `${guard}exec "$${node}" "$${hook}" launch`;
}
