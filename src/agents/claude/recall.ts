import { existsSync } from 'node:fs';
import type { JsonObject } from '../../platform/json.ts';
import { callingAgent } from '../../platform/processes.ts';
import { MCP_TOOLS, RECALL_SERVER, type RecallRoute, type ServerCommand } from '../recall-tools.ts';
import { readState } from './state-file.ts';

/** Where this is, Claude Code refuses to start with a server of anybody else's. */
const MANAGED_SERVERS =
  process.platform === 'darwin'
    ? '/Library/Application Support/ClaudeCode/managed-mcp.json'
    : '/etc/claude-code/managed-mcp.json';

export const claudeRecall: RecallRoute = {
  tools: MCP_TOOLS,
  isPossible: () => !existsSync(MANAGED_SERVERS),
  // A call does not say whose it is, and the server outlives a /clear. The state file of its process is kept current.
  async callerOf() {
    const id = readState(callingAgent().pid)?.sessionId;
    return id ? [id] : [];
  },
};

/** Without `alwaysLoad`, the model would have to search for the tools before it could call them. */
export function serverEntry({ command, args }: ServerCommand): JsonObject {
  return { type: 'stdio', command, args, alwaysLoad: true };
}

/** Both flags take several values, and but for the `=` would swallow a prompt. The user's own add to them. */
export function recallArguments(server: ServerCommand | undefined): string[] {
  if (!server) return [];
  const config = { mcpServers: { [RECALL_SERVER]: serverEntry(server) } };
  return [`--mcp-config=${JSON.stringify(config)}`, `--allowedTools=${Object.values(MCP_TOOLS).join(',')}`];
}
