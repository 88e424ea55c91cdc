import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { codeOf, Failure } from './failure.ts';

/** For absolute, normalised paths. A folder is within itself. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Where a path leads once its links are followed, even if nothing is there yet. */
export function destinationOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' || dirname(path) === path) return path;
    const parent = destinationOf(dirname(path));
    const dangles = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return dangles ? destinationOf(resolve(parent, readlinkSync(path))) : join(parent, basename(path));
  }
}

/** Gives the path back, unless it leads out of the folder. The folder itself may be a link. */
export function confined(folder: string, path: string): string {
  const destination = destinationOf(path);
  if (isWithin(destinationOf(folder), destination)) return path;
  throw new Failure(`Refusing ${path}: it leads outside ${folder}, to ${destination}. Remove the link.`);
}
