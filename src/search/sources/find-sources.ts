import type { Settings } from '../../settings/definitions.ts';
import type { Source } from '../entry.ts';
import type { Indexed } from '../index/index-writer.ts';
import { noteSources } from './notes.ts';
import { readSession, type SessionReader } from './read-session.ts';
import { sessionSources } from './sessions.ts';

export interface SourceSetup {
  project: string;
  settings: Settings;
  /** Given the way to read a session on this thread, returns one that uses others too. */
  shareReading?(here: SessionReader): SessionReader;
}

/** Everything that the index should hold. Files are listed and dated here, but not yet read. */
export async function findSources(
  { project, settings, shareReading }: SourceSetup,
  indexed: readonly Indexed[],
): Promise<Source[]> {
  const entries = indexed.flatMap(({ entry }) => entry ?? []);
  const known = new Set(indexed.filter(({ entry }) => entry).map(({ key }) => key));
  const sessions = await sessionSources(settings, known, shareReading?.(readSession) ?? readSession);
  return [...sessions, ...(await noteSources(settings, project, entries))];
}
