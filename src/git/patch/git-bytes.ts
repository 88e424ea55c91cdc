// Names and contents need not be UTF-8, and must come through unchanged. That, and their own index and object folder,
// is why patches run git directly.
import { execa } from 'execa';
import { type Bytes, decodeUtf8, encodeUtf8, toBuffer } from '../../text/bytes.ts';
import { namedRepositoryAround, surroundingsOf, WITHOUT_MONITOR } from '../environment.ts';
import { GitFailure, GitRefusal, notInstalled, stuck, unlessRefused } from '../failures.ts';

export type Git = (args: string[], input?: Bytes) => Promise<Bytes>;

/** Where these are set by the user, a patch is no different. */
const CONFIG = [
  WITHOUT_MONITOR,
  'core.quotePath=false',
  'core.splitIndex=false',
  'core.safecrlf=false',
  'diff.suppressBlankEmpty=false',
];
const LARGEST_OUTPUT = 2 ** 28;
/** With the 5 s that the handoff's own look at git may have taken, a stuck export ends within half a minute. */
const TIMEOUT_MS = 20_000;

export function gitIn(directory: string, variables: Record<string, string> = {}): Git {
  const { env, options } = surroundingsOf(namedRepositoryAround(directory));
  const fixed = [...options, '--literal-pathspecs', ...CONFIG.flatMap((each) => ['-c', each])];
  return async (args, input = '') => {
    const git = execa('git', [...fixed, ...args], {
      cwd: directory,
      env: { ...env, ...variables },
      extendEnv: false,
      input: toBuffer(input),
      encoding: 'buffer',
      maxBuffer: LARGEST_OUTPUT,
      stripFinalNewline: false,
      reject: false,
    });
    // execa's own timeout goes on waiting for a filter that has git's pipes.
    let isStuck = false;
    const deadline = setTimeout(() => {
      isStuck = true;
      git.kill('SIGKILL');
      for (const stream of [git.stdout, git.stderr]) stream?.destroy();
    }, TIMEOUT_MS);
    const result = await git.finally(() => clearTimeout(deadline));
    if (isStuck) throw stuck(args[0], TIMEOUT_MS);
    if (!result.failed) return Buffer.from(result.stdout).toString('latin1');
    if (result.code === 'ENOENT') throw notInstalled();
    if (!result.exitCode)
      throw new GitFailure(`git ${args[0]} did not finish (${result.signal ?? result.originalMessage})`);
    const said = Buffer.from(result.stderr).toString().trim().replaceAll('\n', '; ');
    throw new GitRefusal(said || `git ${args[0]} failed`);
  };
}

/** One line of output, as text; nothing if git says that there is none. */
export async function ask(git: Git, ...args: string[]): Promise<string | undefined> {
  return decodeUtf8((await unlessRefused(git(args))) ?? '').replace(/\n$/, '') || undefined;
}

export const fieldsOf = (listing: Bytes): Bytes[] => listing.split('\0').slice(0, -1);
export const listOf = (paths: Bytes[]): Bytes => paths.map((path) => `${path}\0`).join('');

export function pathIn(folder: string, path: Bytes): Buffer {
  return toBuffer(`${encodeUtf8(folder)}/${path}`);
}

/** Staged, unstaged and untracked alike. A repository inside this one ends in a slash. */
export async function dirtyPaths(git: Git): Promise<Bytes[]> {
  const listing = await git(['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames']);
  return [...new Set(fieldsOf(listing).map((entry) => entry.slice('XY '.length)))];
}
