// Which of a working tree's changes go into a bundle.
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { LeftOut } from '../git/patch/choose-files.ts';
import { makePatch } from '../git/patch/make-patch.ts';
import type { WorkTree } from '../git/patch/work-tree.ts';
import type { Handoff } from '../handoff/model.ts';
import { destinationOf, isWithin } from '../platform/confined.ts';
import { Failure } from '../platform/failure.ts';
import { type CheckedFile, checkForSecrets, heldBack } from './held-back.ts';

export interface BundledWork {
  /** The session's own first. One that has a `secret` is here because the user included it. */
  files: BundledFile[];
  leftOut: LeftOut[];
}

export interface BundledFile extends CheckedFile {
  /** The session edited it. */
  isOwn: boolean;
}

/** How the user has a file carried in spite of its secret. */
export interface Inclusion {
  /** Files or folders, from the current directory or from the top of the working tree. */
  include?: string[];
  /** Is shown those that are still held back, and gives the ones to carry. */
  choose?(held: CheckedFile[]): Promise<CheckedFile[]>;
}

export const NO_WORK: BundledWork = { files: [], leftOut: [] };

/** `ourFolders` are no part of the work, though they may be kept in the repository. */
export async function bundledWork(
  { top, commit }: WorkTree,
  { origin, items }: Handoff,
  ourFolders: string[],
  { include = [], choose }: Inclusion,
): Promise<BundledWork> {
  const fromTop = (path: string): string =>
    relative(top, join(destinationOf(dirname(path)), basename(path))).replaceAll(sep, '/');
  const own = new Set(items.flatMap(({ path }) => (path ? fromTop(resolve(origin.directory, path)) : [])));
  const names = (given: string, path: string): boolean =>
    [join(top, fromTop(resolve(given))), resolve(top, given)].some((named) => isWithin(named, join(top, path)));
  const isIncluded = (path: string): boolean => include.some((given) => names(given, path));
  const ours = ourFolders.map(destinationOf).filter((folder) => folder !== top && isWithin(top, folder));

  const patch = await makePatch(top, commit, {
    isIgnored: (path) => ours.some((folder) => isWithin(folder, join(top, path))),
    comesFirst: (path) => own.has(path) || isIncluded(path),
  });
  const changed = [...patch.files.flatMap(({ paths }) => paths), ...patch.leftOut.map(({ path }) => path)];
  const unknown = include.find((given) => !changed.some((path) => names(given, path)));
  if (unknown !== undefined)
    throw new Failure(`${unknown} cannot be included, as git sees no uncommitted change there`);

  const files = patch.files.map((file) => ({
    ...checkForSecrets(file),
    isOwn: file.paths.some((path) => own.has(path)),
  }));
  const held = new Set<CheckedFile>(files.filter(({ secret, paths }) => secret && !paths.some(isIncluded)));
  if (choose && held.size > 0) for (const file of await choose([...held])) held.delete(file);
  return { files: files.filter((file) => !held.has(file)), leftOut: [...Array.from(held, heldBack), ...patch.leftOut] };
}
