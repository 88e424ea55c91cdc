import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { idsOf, type Project, projectName } from '../git/project.ts';
import { confined, isWithin } from '../platform/confined.ts';
import { readText } from '../store/read-text.ts';
import { slugOf } from './names.ts';
import type { MemoryStore } from './store.ts';

export const LESSONS_NAME = 'MEMORY.md';
export const LESSONS_HEADER = '<!-- handoff-tui format 1 -->\n';

export function projectsFolder(store: MemoryStore): string {
  return join(store.root, 'Projects');
}

/** The project's long-term memory: in the store, unless a setting names a file of the user's own. */
export function lessonsPath(store: MemoryStore, project: Project): string {
  const path = placeOfLessons(store, project);
  const within = [store.root, project.directory].find((folder) => isWithin(folder, path));
  return within === undefined ? path : confined(within, path);
}

function placeOfLessons(store: MemoryStore, project: Project): string {
  const { lessonsFile } = store.settings;
  if (lessonsFile !== 'auto') return resolve(project.directory, lessonsFile);
  const pathFor = (id: string): string =>
    join(projectsFolder(store), `${slugOf(projectName(id))}-${fingerprintOf(id)}`, LESSONS_NAME);
  return idsOf(project).map(pathFor).find(existsSync) ?? pathFor(project.id);
}

export function readLessons(store: MemoryStore, project: Project): string {
  if (!existsSync(placeOfLessons(store, project))) return '';
  return readText(lessonsPath(store, project))
    .replace(/^<!-- handoff-tui .*/, '')
    .trim();
}

/** FNV-1a, 64 bits. It is in the names of folders that users have, so it cannot change. */
function fingerprintOf(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, '0');
}
