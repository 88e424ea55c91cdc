import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { Failure } from '../../platform/failure.ts';
import { withHome } from '../../platform/with-home.ts';
import { readText } from '../../store/read-text.ts';

const DEFAULT_URL = 'https://tnt-v2.api.bonfires.ai';

export interface BonfireAccount {
  url: string;
  key: string;
  id: string;
}

/** Nothing unless both the key and the id are set, in the environment or else in the env file. */
export function findBonfireAccount(env: NodeJS.ProcessEnv = process.env): BonfireAccount | undefined {
  const named = withHome(env.BONFIRE_ENV ?? '');
  const file = named || join(homedir(), '.zao', 'zao.env');
  const stored = named || existsSync(file) ? parse(readText(file)) : {};
  const variable = (name: string): string | undefined => env[name]?.trim() || stored[name]?.trim() || undefined;
  const [key, id, url = DEFAULT_URL] = ['BONFIRE_API_KEY', 'BONFIRE_ID', 'BONFIRE_API_URL'].map(variable);
  if (key === undefined || id === undefined) return undefined;
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new Failure('BONFIRE_API_URL is not an http or https address.');
  if (!/^[!-~]+$/.test(key)) throw new Failure('BONFIRE_API_KEY holds a space or a character that is not ASCII.');
  return { url: url.replace(/(?<!\/)\/+$/, ''), key, id };
}
