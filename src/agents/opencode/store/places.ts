import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { orUndefined } from '../../../platform/failure.ts';
import type { Environment } from '../../../transcript/session-source.ts';

/** A build from another channel than the release has a database of its own. */
const DATABASE_NAME = /^opencode(?:-[\w.-]+)?\.db$/;
const SESSION_ID = /^ses[\w-]+$/;

export interface SessionPlace {
  database: string;
  id: string;
}

export function dataFolder(env: Environment): string {
  return join(env.XDG_DATA_HOME || join(env.HOME ?? homedir(), '.local', 'share'), 'opencode');
}

/** The one that OPENCODE_DB names comes first. */
export function databasesIn(env: Environment): string[] {
  const folder = dataFolder(env);
  const found = (orUndefined(() => readdirSync(folder)) ?? []).filter((name) => DATABASE_NAME.test(name));
  const names = env.OPENCODE_DB ? [env.OPENCODE_DB, ...found] : found;
  return [...new Set(names.map((name) => resolve(folder, name)))];
}

/** It reads as a path whose last part is that session's alone. */
export function locationOf({ database, id }: SessionPlace): string {
  return `${database}#${id}`;
}

export function placeAt(location: string): SessionPlace | undefined {
  const sign = location.lastIndexOf('#');
  const id = location.slice(sign + 1);
  return sign > 0 && SESSION_ID.test(id) ? { database: location.slice(0, sign), id } : undefined;
}
