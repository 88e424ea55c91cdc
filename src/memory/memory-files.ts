import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { allArchives, pathOf } from './archive-files.ts';
import { LESSONS_NAME, projectsFolder } from './lessons-file.ts';
import type { MemoKind } from './memo.ts';
import type { MemoryStore } from './store.ts';

/** A memo is read with `store.read(path, kind)`; lessons are plain Markdown. */
export interface MemoryFile {
  kind: MemoKind | 'lessons';
  path: string;
}

/** Every file of the store that is worth searching. None is opened. */
export function listMemoryFiles(store: MemoryStore): MemoryFile[] {
  const shards = (['active', 'shared'] as const).flatMap((kind) => {
    const names = store.list(store.folder(kind)).filter((name) => /^[^.].*\.md$/.test(name));
    return names.map((name) => ({ kind, path: join(store.folder(kind), name) }));
  });
  const lessons = store.list(projectsFolder(store)).map((name) => join(projectsFolder(store), name, LESSONS_NAME));
  return [
    ...shards,
    ...allArchives(store).map((file) => ({ kind: 'archive' as const, path: pathOf(file) })),
    ...lessons.filter((path) => existsSync(path)).map((path) => ({ kind: 'lessons' as const, path })),
  ];
}
