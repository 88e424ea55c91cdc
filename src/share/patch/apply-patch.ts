import {
  chmodSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { posix } from 'node:path';
import { Failure, messageOf } from '../../failure.ts';
import { someOf } from '../some-of.ts';
import { statsOf } from './choose-files.ts';
import { ask, type Bytes, dirtyPaths, fieldsOf, type Git, gitIn, pathIn, toText } from './git.ts';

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
  if (outside) throw refusal(`the patch names ${toText(outside)}, which is outside the working tree`);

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
  const inTheWay = touched.filter((path) => dirty.has(path)).map(toText);
  if (inTheWay.length > 0) {
    return `there are uncommitted changes in ${someOf(inTheWay)}, which the patch changes too. Commit or stash them`;
  }
  return git([...APPLY, '--check'], patch).then(
    () => undefined,
    (error: unknown) => `the patch does not fit this tree (${messageOf(error)})`,
  );
}

/** Gives a function that puts the paths back as they are now. */
function snapshot(top: string, paths: Bytes[]): () => void {
  const saved = paths.map((path) => ({ path, ...stateOf(top, path) }));
  const newFolders = [...new Set(paths.flatMap(foldersOf))].filter((folder) => !statsOf(top, folder)?.isDirectory());
  return () => {
    const changed = saved.filter(({ path, content, mode }) => {
      const now = stateOf(top, path);
      return now.mode !== mode || (content && !now.content?.equals(content));
    });
    for (const { path } of changed) if (stateOf(top, path).content) rmSync(pathIn(top, path));
    for (const folder of newFolders.sort().reverse())
      if (statsOf(top, folder)?.isDirectory()) rmdirSync(pathIn(top, folder));
    for (const { path, content, mode, isLink } of changed) {
      if (content === undefined || mode === undefined) continue;
      mkdirSync(pathIn(top, posix.dirname(path)), { recursive: true });
      if (isLink) symlinkSync(content, pathIn(top, path));
      else {
        writeFileSync(pathIn(top, path), content);
        chmodSync(pathIn(top, path), mode);
      }
    }
  };
}

function stateOf(top: string, path: Bytes): { content?: Buffer; mode?: number; isLink?: boolean } {
  const stats = statsOf(top, path);
  if (!stats || stats.isDirectory()) return {};
  const isLink = stats.isSymbolicLink();
  const file = pathIn(top, path);
  return { content: isLink ? readlinkSync(file, 'buffer') : readFileSync(file), mode: stats.mode, isLink };
}

function foldersOf(path: Bytes): Bytes[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [] : [folder, ...foldersOf(folder)];
}
