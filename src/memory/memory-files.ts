import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { allArchives, pathOf } from './archive-files.ts';
import { LESSONS_NAME, projectsFolder } from './lessons-file.ts';
import type { MemoryStore } from './store.ts';

/** Every file of the store that is worth searching. None is opened. */
export function listMemoryFiles(store: MemoryStore): string[] {
  const shards = (['active', 'shared'] as const).flatMap((kind) => {
    const names = store.list(store.folder(kind)).filter((name) => /^[^.].*\.md$/.test(name));
    return names.map((name) => join(store.folder(kind), name));
  });
  const lessons = store.list(projectsFolder(store)).map((name) => join(projectsFolder(store), name, LESSONS_NAME));
  return [...shards, ...allArchives(store).map(pathOf), ...lessons.filter(existsSync)];
}
