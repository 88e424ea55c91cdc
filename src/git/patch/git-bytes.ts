// Names and contents need not be UTF-8, and must come through unchanged. That, and their own index and object folder,
// is why patches run git directly.
import { execa } from 'execa';
import { Failure } from '../../platform/failure.ts';
import { type Bytes, decodeUtf8, encodeUtf8, toBuffer } from '../../text/bytes.ts';

export type Git = (args: string[], input?: Bytes) => Promise<Bytes>;

/** Where these are set by the user, a patch is no different. */
const CONFIG = [
  'core.quotePath=false',
  'core.splitIndex=false',
  'core.safecrlf=false',
  'diff.suppressBlankEmpty=false',
];
const LARGEST_OUTPUT = 2 ** 28;

/** A failure's message is what git said. */
export function gitIn(directory: string, env: Record<string, string> = {}): Git {
  return async (args, input = '') => {
    const options = ['--no-optional-locks', '--literal-pathspecs', ...CONFIG.flatMap((each) => ['-c', each])];
    const result = await execa('git', [...options, ...args], {
      cwd: directory,
      env,
      input: toBuffer(input),
      encoding: 'buffer',
      maxBuffer: LARGEST_OUTPUT,
      stripFinalNewline: false,
      reject: false,
    });
    if (!result.failed) return Buffer.from(result.stdout).toString('latin1');
    const said = Buffer.from(result.stderr ?? [])
      .toString()
      .replace(/^(?:error|fatal): /gm, '')
      .trim();
    throw new Failure(
      result.code === 'ENOENT' ? 'git is not installed' : said.replaceAll('\n', '; ') || `git ${args[0]} failed`,
    );
  };
}

/** One line of output, as text; nothing if git has no answer. */
export function ask(git: Git, ...args: string[]): Promise<string | undefined> {
  return git(args).then(
    (answer) => decodeUtf8(answer).replace(/\n$/, '') || undefined,
    () => undefined,
  );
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
