import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { directories } from '../../platform/directories.ts';
import { orUndefined } from '../../platform/failure.ts';
import { objectIn } from '../../platform/json.ts';
import { parseUserJson } from '../../text/json-text.ts';
import type { Environment } from '../../transcript/session-source.ts';

/** The project in which briefs are asked for. Its sessions are nobody's conversations. */
export const BRIEF_PROJECT = join(directories.cache, 'handoff-tui-brief');

const homeOf = (env: Environment): string => env.GEMINI_CLI_HOME || env.HOME || homedir();

export function inGeminiHome(...path: string[]): string {
  return join(homeOf(process.env), '.gemini', ...path);
}

/** Each holds a folder for every project. The second is used under the macOS sandbox. */
export function projectStores(env: Environment): string[] {
  return [join(homeOf(env), '.gemini', 'tmp'), join(homeOf(env), '.cache', '.gemini', 'tmp')];
}

/** The project's value, or else the user's. */
export function geminiSetting(section: string, name: string): unknown {
  const valueIn = (path: string): unknown =>
    orUndefined(() => objectIn(parseUserJson(readFileSync(path, 'utf8'), path)[section])[name]);
  return valueIn(join(process.cwd(), '.gemini', 'settings.json')) ?? valueIn(inGeminiHome('settings.json'));
}
