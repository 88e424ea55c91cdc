import { homedir } from 'node:os';
import { join } from 'node:path';

export function inCodexHome(name: string): string {
  return join(process.env.CODEX_HOME || join(homedir(), '.codex'), name);
}
