import { loadTranscriptFormats } from '../../agents/registry.ts';
import type { Settings } from '../../settings/definitions.ts';
import type { Source } from '../entry.ts';
import type { Indexed } from '../index/index-writer.ts';
import { noteSources } from './notes.ts';
import { sessionSources } from './sessions.ts';

/** Everything that the index should hold. Files are listed and dated here, but not yet read. */
export async function findSources(
  { project, settings }: { project: string; settings: Settings },
  indexed: readonly Indexed[],
): Promise<Source[]> {
  const entries = indexed.flatMap(({ entry }) => entry ?? []);
  const known = new Set(entries.map(({ path }) => path));
  const sessions = await sessionSources({ formats: await loadTranscriptFormats(), options: settings, known });
  return [...sessions, ...(await noteSources(settings, project, entries))];
}
