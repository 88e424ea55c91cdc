import { homedir } from 'node:os';
import { join } from 'node:path';

export function claudeHome(env: NodeJS.ProcessEnv): string {
  return env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), '.claude');
}

export function inClaudeHome(...segments: string[]): string {
  return join(claudeHome(process.env), ...segments);
}
