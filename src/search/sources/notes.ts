// All that is searched but sessions: handoffs, ours and the hook tools', bundles, and the memory store.

import { basename } from 'node:path';
import { inClaudeHome } from '../../agents/claude/home.ts';
import { inCodexHome } from '../../agents/codex/home.ts';
import { ARCHIVE_FOLDER } from '../../lifecycle/archive.ts';
import { rollingFolders } from '../../lifecycle/rolling-handoff.ts';
import { listMemoryFiles } from '../../memory/memory-files.ts';
import { MemoryStore } from '../../memory/store.ts';
import { orUndefined } from '../../platform/failure.ts';
import { listFiles, newestFirst } from '../../platform/list-files.ts';
import type { Settings } from '../../settings/definitions.ts';
import { listBundles } from '../../share/bundle-folders.ts';
import type { Identity, Source } from '../entry.ts';
import { documentOf, type NoteFile, readNote } from './read-note.ts';

export async function noteSources(
  settings: Settings,
  project: string,
  indexed: readonly Identity[],
): Promise<Source[]> {
  const inFolders = async (folders: string[], extension: string): Promise<string[]> => {
    const paths = (await Promise.all(folders.map((folder) => listFiles(folder, 1)))).flat();
    // The latest is a copy of one of the others.
    return paths.filter((path) => path.endsWith(extension) && basename(path) !== 'latest-handoff.md');
  };
  const markdownFolders = [...rollingFolders(settings), inClaudeHome('handoff'), inCodexHome('handovers')];
  const handoffs = [...(await inFolders([ARCHIVE_FOLDER], '.json')), ...(await inFolders(markdownFolders, '.md'))];
  // A folder that cannot be listed must not keep the rest from being searched.
  const memory = orUndefined(() => listMemoryFiles(new MemoryStore(settings))) ?? [];
  const bundles = [
    ...(orUndefined(() => listBundles(settings, project)) ?? []).map(({ path }) => path),
    // Those that are kept in another project's tree were found by a run there.
    ...indexed.filter(({ kind }) => kind === 'bundle').map(({ id }) => id),
  ];
  const kinds = new Map<string, NoteFile['kind']>([
    ...handoffs.map((path) => [path, 'handoff'] as const),
    ...bundles.map((path) => [path, 'bundle'] as const),
    ...memory.map((path) => [path, 'memory'] as const),
  ]);
  return newestFirst([...kinds.keys()]).map(({ path, modifiedAt }) => {
    const file = { path, kind: kinds.get(path) ?? 'handoff' };
    const read: Source['read'] = async () => documentOf(file, await readNote(file), modifiedAt);
    return { key: path, stamp: String(modifiedAt), modifiedAt, read };
  });
}
