import { homedir } from 'node:os';
import { join } from 'node:path';

export function codexHome(env: NodeJS.ProcessEnv): string {
  return env.CODEX_HOME || join(env.HOME || homedir(), '.codex');
}

export function inCodexHome(name: string): string {
  return join(codexHome(process.env), name);
}
