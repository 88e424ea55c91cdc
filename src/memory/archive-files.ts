import { statSync } from 'node:fs';
import { join } from 'node:path';
import { slugOf, timeOfArchive } from './names.ts';
import type { MemoryStore } from './store.ts';

export interface ArchiveFile {
  folder: string;
  name: string;
}

export const DIGEST_NAME = 'digest.md';
const YEAR = /^\d{4}$/;
const WEEK = /^\d{4}-W\d\d$/;

export function pathOf({ folder, name }: ArchiveFile): string {
  return join(folder, name);
}

export function filesIn(store: MemoryStore, folder: string): ArchiveFile[] {
  const names = store.list(folder).filter((name) => name.endsWith('.md') && name[0] !== '.' && name !== DIGEST_NAME);
  return names.map((name) => ({ folder, name }));
}

function subfolders(store: MemoryStore, parent: string, pattern: RegExp): string[] {
  return store.list(parent).flatMap((name) => (pattern.test(name) ? join(parent, name) : []));
}

function yearFolders(store: MemoryStore): string[] {
  return subfolders(store, store.folder('archive'), YEAR);
}

export function weekFolders(store: MemoryStore): string[] {
  return subfolders(store, store.episodic, WEEK);
}

/** What consolidation has not yet moved. */
export function recentArchives(store: MemoryStore): ArchiveFile[] {
  return yearFolders(store).flatMap((folder) => filesIn(store, folder));
}

export function archiveFolders(store: MemoryStore): string[] {
  return [...yearFolders(store), ...weekFolders(store)];
}

export function allArchives(store: MemoryStore): ArchiveFile[] {
  return archiveFolders(store).flatMap((folder) => filesIn(store, folder));
}

/** Goes by the name alone, and two agents can have one slug: only what a file says inside is certain. */
export function namedFor(agent: string, files: ArchiveFile[]): ArchiveFile[] {
  const part = `--${slugOf(agent)}--`;
  return files.filter(({ name }) => name.includes(part));
}

/** Names count in seconds. Within one, the files' own times decide. */
export function newestFileFirst(first: ArchiveFile, second: ArchiveFile): number {
  return timeOfArchive(second.name) - timeOfArchive(first.name) || modified(second) - modified(first);
}

function modified(file: ArchiveFile): number {
  return statSync(pathOf(file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
