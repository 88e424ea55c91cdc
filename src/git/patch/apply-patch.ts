import { Failure, messageOf } from '../../platform/failure.ts';
import { type Bytes, decodeUtf8 } from '../../text/bytes.ts';
import { grouped, someOf } from '../../text/wording.ts';
import { GitRefusal, unlessRefused } from '../failures.ts';
import { DEEPEST_PATH, depthOf } from './choose-files.ts';
import { ask, dirtyPaths, fieldsOf, type Git, gitIn } from './git-bytes.ts';
import { snapshot } from './snapshot.ts';
import { topAround } from './work-tree.ts';

/** Four times what an export carries, for the patches of other tools. */
const MOST_FILES = 20_000;
const APPLY = ['apply', '--whitespace=nowarn', '--no-ignore-whitespace'];

export interface Applied {
  files: number;
  /** The tree had the changes already. */
  wasThere: boolean;
}

/** Applies a patch to the working tree round `directory`, wholly or not at all. The index is left alone. */
export function applyPatch(directory: string, patch: Bytes, base: string | undefined): Promise<Applied> {
  return apply(directory, patch, base).catch((error: unknown) => {
    throw new Failure(`Nothing was applied: ${messageOf(error)}.`, { cause: error });
  });
}

async function apply(directory: string, patch: Bytes, base: string | undefined): Promise<Applied> {
  const top = await topAround(directory);
  if (top === undefined)
    throw new Failure(`${directory} is not in a git repository. Run this in a clone of the project`);
  const git = gitIn(top);
  const after = await pathsOf(git, patch, []);
  if (after.length > MOST_FILES) throw new Failure(`the patch has more than ${grouped(MOST_FILES)} files`);
  const touched = [...new Set([...after, ...(await pathsOf(git, patch, ['--reverse']))])];
  const outside = touched.find((path) => path.startsWith('/') || /(?:^|[\\/])(?:\.\.|\.git)(?:$|[\\/])/i.test(path));
  if (outside) throw new Failure(`the patch names ${decodeUtf8(outside)}, which is outside the working tree`);
  if (touched.some((path) => depthOf(path) > DEEPEST_PATH)) {
    throw new Failure(`the patch has a file more than ${DEEPEST_PATH} folders deep`);
  }

  const objection = (await baseObjection(git, base)) ?? (await treeObjection(git, patch, touched));
  if (objection) {
    if (await succeeds(git([...APPLY, '--check', '--reverse'], patch))) return { files: after.length, wasThere: true };
    throw new Failure(objection);
  }

  // Git checks every hunk before it writes, but a write can still fail, as on a full disk.
  const restore = snapshot(top, touched);
  await git(APPLY, patch).catch((error: unknown) => {
    restore();
    throw error;
  });
  return { files: after.length, wasThere: false };
}

const succeeds = async (work: Promise<Bytes>): Promise<boolean> => (await unlessRefused(work)) !== undefined;

async function pathsOf(git: Git, patch: Bytes, options: string[]): Promise<Bytes[]> {
  const listing = await git([...APPLY, '--numstat', '-z', ...options], patch).catch((error: unknown) => {
    throw error instanceof GitRefusal ? new Failure(`the patch is damaged (${error.message})`) : error;
  });
  return [...new Set(fieldsOf(listing).map((entry) => entry.replace(/^\S+\t\S+\t/, '')))];
}

async function baseObjection(git: Git, base: string | undefined): Promise<string | undefined> {
  const head = await ask(git, 'rev-parse', '--quiet', '--verify', 'HEAD');
  if (base === undefined || head === base) return undefined;
  const short = base.slice(0, 12);
  return (await succeeds(git(['cat-file', '-e', `${base}^{commit}`])))
    ? `the patch's base commit is ${short}, and HEAD is ${head?.slice(0, 12) ?? 'unborn'}. Go there first: git switch -c pickup ${short}`
    : `the patch's base commit ${short} is not in this repository. Fetch it; the sender may have to push it first`;
}

async function treeObjection(git: Git, patch: Bytes, touched: Bytes[]): Promise<string | undefined> {
  const dirty = new Set(await dirtyPaths(git));
  const inTheWay = touched.filter((path) => dirty.has(path)).map(decodeUtf8);
  if (inTheWay.length > 0) {
    return `there are uncommitted changes in ${someOf(inTheWay)}, which the patch changes too. Commit or stash them`;
  }
  try {
    await git([...APPLY, '--check'], patch);
    return undefined;
  } catch (error) {
    if (error instanceof GitRefusal) return `the patch does not fit this tree (${error.message})`;
    throw error;
  }
}
