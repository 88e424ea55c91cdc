// The two tools with which a model looks up what a handoff left out, and what an agent must do to offer them.
import { installedPath } from '../platform/installation.ts';
import { type JsonObject, objectIn, parseObject } from '../platform/json.ts';

export const RECALL_SERVER = 'handoff';
/** The shell file that an installed server runs, by which it is known for ours. */
export const INSTALLED_SERVER_NAME = 'handoff-tui-recall.sh';

export interface RecallTools {
  recall: string;
  readTurns: string;
}

/** As the server names them. */
export const SERVED_TOOLS: RecallTools = { recall: 'recall', readTurns: 'read_turns' };

/** As Claude Code and Codex name them to the model. */
export const MCP_TOOLS: RecallTools = {
  recall: `mcp__${RECALL_SERVER}__${SERVED_TOOLS.recall}`,
  readTurns: `mcp__${RECALL_SERVER}__${SERVED_TOOLS.readTurns}`,
};

/** An MCP server on standard input and output. */
export interface ServerCommand {
  command: string;
  args: string[];
  /** Those that it must be given, where an agent passes on only the ones that are named. */
  variables: string[];
}

/** How an agent's model is given the tools. */
export interface RecallRoute {
  /** As the model calls them. */
  tools: RecallTools;
  /** Whether a launch can have them. */
  isPossible(): boolean;
  /** The ids that the calling conversation may have, the likeliest first. Asked in the server's process, at each call. */
  callerOf(meta: JsonObject): Promise<string[]>;
}

/** For one launch. */
export function recallServer(agentId: string, variables: readonly string[]): ServerCommand {
  return {
    command: process.execPath,
    args: [installedPath('bin.cjs'), 'recall', '--mcp', '--agent', agentId],
    variables: variables.filter((name) => name in process.env),
  };
}

/** `name` is a `service-call`'s. */
export function recallToolCalled(name: string): keyof RecallTools | undefined {
  return (['recall', 'readTurns'] as const).find((tool) => name === `${RECALL_SERVER}.${SERVED_TOOLS[tool]}`);
}

export function lookUpIn(call: {
  name: string;
  input: string;
}): { tool: keyof RecallTools; input: JsonObject } | undefined {
  const tool = recallToolCalled(call.name);
  return tool && { tool, input: objectIn(parseObject(call.input)) };
}
