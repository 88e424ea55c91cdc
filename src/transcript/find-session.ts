import { realpath } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import type { Environment, SessionInfo, SessionSource } from './session-source.ts';

/**
 * The session with that id, or the latest in that directory. A headless run, such as a script's or a git hook's,
 * counts only where there has been no conversation.
 */
export async function findSession(
  sources: readonly SessionSource[],
  env: Environment,
  wanted: { id: string } | { directory: string },
): Promise<SessionInfo | undefined> {
  const directories = 'directory' in wanted ? await spellingsOf(wanted.directory) : undefined;
  const lists = sources.map(async (source) => (await source.list(env)).map((session) => ({ source, session })));
  const newestFirst = (await Promise.all(lists)).flat().sort((a, b) => b.session.modifiedAt - a.session.modifiedAt);
  let headless: SessionInfo | undefined;
  for (const { source, session } of newestFirst) {
    if ('id' in wanted && session.id !== wanted.id) continue;
    const { kind, directory = '' } = await source.describe(session.location);
    if (kind === 'side' || directories?.includes(directory) === false) continue;
    if (kind === 'main') return session;
    headless ??= session;
  }
  return headless;
}

async function spellingsOf(directory: string): Promise<string[]> {
  return [resolve(directory), await realpath(directory).catch(() => resolve(directory))];
}

/** Where a session is now. Agents move their transcripts, and some hooks are given no path at all. */
export async function whereNow(source: SessionSource, location: string, id?: string): Promise<string> {
  if (location && source.measure(location)) return location;
  const isIt = (session: SessionInfo): boolean =>
    id === undefined ? basename(session.location) === basename(location) : session.id === id;
  return (await source.list(process.env)).find(isIt)?.location ?? location;
}
