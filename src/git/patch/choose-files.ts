import { accessSync, constants, existsSync, lstatSync, type Stats } from 'node:fs';
import { posix } from 'node:path';
import { type Bytes, decodeUtf8 } from '../../text/bytes.ts';
import { fieldsOf, type Git, listOf, pathIn } from './git-bytes.ts';

const MEBIBYTE = 2 ** 20;
const LARGEST_FILE = 5 * MEBIBYTE;
const LARGEST_TOTAL = 32 * MEBIBYTE;
/** More than this is a folder of dependencies that nobody has told git to ignore. */
const MOST_FILES = 5000;
export const DEEPEST_PATH = 100;

/** How many folders a file lies in. */
export const depthOf = (path: Bytes): number => path.split('/').length - 1;

export interface LeftOut {
  path: string;
  /** Completes "Left out: PATH, …". */
  reason: string;
  /** Where its secret stands, such as "line 3". */
  place?: string;
}

export interface Choice {
  present: Bytes[];
  gone: Bytes[];
  leftOut: LeftOut[];
}

/** Decides from sizes alone which changed paths a patch can carry. No file is read. */
export async function chooseFiles(
  git: Git,
  top: string,
  base: string,
  paths: Bytes[],
  comesFirst: (path: string) => boolean,
): Promise<Choice> {
  const sizesBefore = await sizesIn(git, base);
  const inLfs = await storedInLfs(git, paths);
  const choice: Choice = { present: [], gone: [], leftOut: [] };
  // When there is too much, the other tracked files come next, and then what is nearest the top.
  const rank = (path: Bytes): number =>
    comesFirst(decodeUtf8(path)) ? 0 : sizesBefore.has(path) ? 1 : 2 + depthOf(path);
  const ranked = paths.map((path) => ({ path, rank: rank(path) })).sort((first, second) => first.rank - second.rank);
  let total = 0;
  let count = 0;
  for (const { path } of ranked) {
    const stats = statsOf(top, path);
    const size = Math.max(stats?.isDirectory() ? 0 : (stats?.size ?? 0), sizesBefore.get(path) ?? 0);
    const reason =
      obstacleIn(top, path, stats) ??
      (inLfs.has(path) && stats ? 'which is kept in Git LFS' : undefined) ??
      (size > LARGEST_FILE ? `which is too large (${(size / MEBIBYTE).toFixed(1)} MiB)` : undefined) ??
      (total + size > LARGEST_TOTAL || count === MOST_FILES ? 'for which the patch has no room' : undefined);
    if (reason) {
      choice.leftOut.push({ path: decodeUtf8(path), reason });
      continue;
    }
    total += size;
    count++;
    (stats && !stats.isDirectory() ? choice.present : choice.gone).push(path);
  }
  return choice;
}

function obstacleIn(top: string, path: Bytes, stats: Stats | undefined): string | undefined {
  if (depthOf(path) > DEEPEST_PATH) return `which is more than ${DEEPEST_PATH} folders deep`;
  if (!stats || stats.isSymbolicLink()) return undefined;
  if (stats.isDirectory()) return existsSync(pathIn(top, `${path}/.git`)) ? 'which is a repository itself' : undefined;
  if (!stats.isFile()) return 'which is not a plain file';
  try {
    accessSync(pathIn(top, path), constants.R_OK);
    return undefined;
  } catch {
    return 'which cannot be read';
  }
}

/** Nothing for a path that is gone, as it is when a file or a link has taken its folder's place. */
export function statsOf(top: string, path: Bytes): Stats | undefined {
  const folder = posix.dirname(path);
  if (folder !== '.' && !statsOf(top, folder)?.isDirectory()) return undefined;
  return lstatSync(pathIn(top, path), { throwIfNoEntry: false });
}

async function sizesIn(git: Git, tree: string): Promise<Map<Bytes, number>> {
  const entries = fieldsOf(await git(['ls-tree', '-r', '-l', '-z', tree]));
  return new Map(
    entries.map((entry) => [entry.slice(entry.indexOf('\t') + 1), Number(/ (\d+)\t/.exec(entry)?.[1] ?? 0)]),
  );
}

/** A patch would hold the pointer to such a file, and the receiver would have nothing for it to point at. */
async function storedInLfs(git: Git, paths: Bytes[]): Promise<Set<Bytes>> {
  const fields = fieldsOf(await git(['check-attr', '-z', '--stdin', 'filter'], listOf(paths)));
  return new Set(fields.filter((_, index) => index % 3 === 0 && fields[index + 2] === 'lfs'));
}
