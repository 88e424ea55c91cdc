import { Failure, messageOf } from '../../platform/failure.ts';
import { type Bytes, decodeUtf8 } from '../../text/bytes.ts';
import { someOf } from '../../text/wording.ts';
import { ask, dirtyPaths, fieldsOf, type Git, gitIn } from './git-bytes.ts';
import { snapshot } from './snapshot.ts';

const APPLY = ['apply', '--whitespace=nowarn', '--no-ignore-whitespace'];

export interface Applied {
  files: number;
  /** The tree had the changes already. */
  wasThere: boolean;
}

/** Applies a patch to the working tree round `directory`, wholly or not at all. The index is left alone. */
export async function applyPatch(directory: string, patch: Bytes, base: string | undefined): Promise<Applied> {
  const top = await ask(gitIn(directory), 'rev-parse', '--show-toplevel');
  if (top === undefined) throw refusal(`${directory} is not in a git repository. Run this in a clone of the project`);
  const git = gitIn(top);
  const after = await pathsOf(git, patch, []);
  const touched = [...new Set([...after, ...(await pathsOf(git, patch, ['--reverse']))])];
  const outside = touched.find((path) => path.startsWith('/') || /(?:^|[\\/])(?:\.\.|\.git)(?:$|[\\/])/i.test(path));
  if (outside) throw refusal(`the patch names ${decodeUtf8(outside)}, which is outside the working tree`);

  const objection = (await baseObjection(git, base)) ?? (await treeObjection(git, patch, touched));
  if (objection) {
    if (await succeeds(git([...APPLY, '--check', '--reverse'], patch))) return { files: after.length, wasThere: true };
    throw refusal(objection);
  }

  // Git checks every hunk before it writes, but a write can still fail, as on a full disk.
  const restore = snapshot(top, touched);
  await git(APPLY, patch).catch((error: unknown) => {
    restore();
    throw refusal(messageOf(error));
  });
  return { files: after.length, wasThere: false };
}

function refusal(cause: string): Failure {
  return new Failure(`Nothing was applied: ${cause}.`);
}

const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    () => false,
  );

async function pathsOf(git: Git, patch: Bytes, options: string[]): Promise<Bytes[]> {
  const listing = await git([...APPLY, '--numstat', '-z', ...options], patch).catch((error: unknown) => {
    throw refusal(`the patch is damaged (${messageOf(error)})`);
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
  return git([...APPLY, '--check'], patch).then(
    () => undefined,
    (error: unknown) => `the patch does not fit this tree (${messageOf(error)})`,
  );
}
