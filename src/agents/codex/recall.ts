import { readFileSync } from 'node:fs';
import { orUndefined } from '../../platform/failure.ts';
import { type JsonObject, objectIn, stringIn } from '../../platform/json.ts';
import {
  INSTALLED_SERVER_NAME,
  MCP_TOOLS,
  RECALL_SERVER,
  type RecallRoute,
  type ServerCommand,
} from '../recall-tools.ts';
import { inCodexHome } from './home.ts';

/** Looked for as text, since a TOML parser would slow every launch. */
const NAMES_OUR_TABLE = /^[ \t]*\[?mcp_servers\.["']?handoff["']?[ \t]*[\].=]/m;

export const codexRecall: RecallRoute = {
  tools: MCP_TOOLS,
  // Codex would merge our keys into a server of the user's that has the same name.
  isPossible() {
    const config = orUndefined(() => readFileSync(inCodexHome('config.toml'), 'utf8')) ?? '';
    return !NAMES_OUR_TABLE.test(config) || config.includes(INSTALLED_SERVER_NAME);
  },
  async callerOf(meta) {
    const { thread_id, session_id } = objectIn(meta['x-codex-turn-metadata']);
    return [thread_id, meta.threadId, session_id].map(stringIn).filter(Boolean);
  },
};

/** Codex gives a server none of its variables but those that are named. */
export function serverEntry({ command, args, variables }: ServerCommand): JsonObject {
  return { command, args, env_vars: variables };
}

export function recallArguments(server: ServerCommand | undefined): string[] {
  const keys = Object.entries(server ? serverEntry(server) : {});
  return keys.flatMap(([key, value]) => ['-c', `mcp_servers.${RECALL_SERVER}.${key}=${JSON.stringify(value)}`]);
}
