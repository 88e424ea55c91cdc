import { homedir } from 'node:os';
import { join } from 'node:path';

export function claudeHome(env: NodeJS.ProcessEnv): string {
  return env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), '.claude');
}

export function inClaudeHome(...segments: string[]): string {
  return join(claudeHome(process.env), ...segments);
}

export function projectFolderName(directory: string): string {
  return directory.replace(/[^a-zA-Z0-9]/g, '-');
}

export const MANAGED_SETTINGS =
  process.platform === 'darwin'
    ? '/Library/Application Support/ClaudeCode/managed-settings.json'
    : '/etc/claude-code/managed-settings.json';
