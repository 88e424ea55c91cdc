import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { projectAt } from '../git/project.ts';
import { isWithin } from '../platform/confined.ts';
import { orUndefined } from '../platform/failure.ts';
import { readText } from '../store/read-text.ts';
import type { EntryProject } from './entry.ts';

type ProjectIdentity = Omit<EntryProject, 'name'>;

/** A worktree that is gone no longer says whose it was, so what was `known` of it stands. */
export function projectOf(directory: string, known?: EntryProject): EntryProject | undefined {
  if (directory === '' || (known && !existsSync(directory))) return known;
  const project = projectAt(directory);
  return { id: project.id, name: basename(project.directory), directory: project.directory };
}

/** Two clones of one repository are one project, and so is a repository before and after it has a remote. */
export function isSameProject(one: ProjectIdentity | undefined, other: ProjectIdentity | undefined): boolean {
  return one !== undefined && other !== undefined && (one.id === other.id || one.directory === other.directory);
}

/**
 * The test of whether something is of the project that `here` is in. A worktree that was deleted before it was indexed is known to the
 * repository alone, until that is pruned.
 */
export function membershipOf(here: string): (directory: string, its: ProjectIdentity | undefined) => boolean {
  const project = projectAt(here);
  const records = join(project.directory, '.git', 'worktrees');
  const gone = (orUndefined(() => readdirSync(records)) ?? [])
    .flatMap(
      (name) => orUndefined(() => resolve(records, name, readText(join(records, name, 'gitdir')).trim(), '..')) ?? [],
    )
    .filter((worktree) => !existsSync(worktree));
  return (directory, its) => isSameProject(project, its) || gone.some((worktree) => isWithin(worktree, directory));
}
