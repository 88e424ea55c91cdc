import { homedir } from 'node:os';
import { join } from 'node:path';

export function inClaudeHome(...segments: string[]): string {
  return join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), ...segments);
}
