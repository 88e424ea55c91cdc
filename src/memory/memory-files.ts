import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { allArchives, pathOf } from './archive-files.ts';
import { LESSONS_NAME, projectsFolder } from './lessons-file.ts';
import type { MemoKind } from './memo.ts';
import type { MemoryStore } from './store.ts';

/** Every agent's shards, conflict copies and archives. None is opened. */
export function listMemos(store: MemoryStore): { path: string; kind: MemoKind }[] {
  const shards = (['active', 'shared'] as const).flatMap((kind) => {
    const names = store.list(store.folder(kind)).filter((name) => /^[^.].*\.md$/.test(name));
    return names.map((name) => ({ path: join(store.folder(kind), name), kind }));
  });
  return [...shards, ...allArchives(store).map((file) => ({ path: pathOf(file), kind: 'archive' as const }))];
}

export function listLessonsFiles(store: MemoryStore): string[] {
  const folder = projectsFolder(store);
  return store
    .list(folder)
    .map((name) => join(folder, name, LESSONS_NAME))
    .filter(existsSync);
}

/** Every file of the store that is worth searching. */
export function listMemoryFiles(store: MemoryStore): string[] {
  return [...listMemos(store).map(({ path }) => path), ...listLessonsFiles(store)];
}
