import { decodeUtf8 } from '../../text/bytes.ts';
import { looksLikeRepository } from '../project.ts';
import { ask, gitIn } from './git-bytes.ts';

/** Where a working tree stands, as someone outside it needs to know. */
export interface WorkTree {
  top: string;
  commit?: string;
  branch?: string;
  /** Its URL is free of credentials. */
  remote?: { name: string; url: string };
  /** How many of its commits no remote has. */
  unpushed: number;
  /** A merge or the like that is under way. A patch carries its files, but not its progress. */
  operation?: string;
  ownEmail?: string;
}

const OPERATIONS = { MERGE_HEAD: 'merge', CHERRY_PICK_HEAD: 'cherry-pick', REVERT_HEAD: 'revert' };

/** Nothing outside a repository. One that git cannot read throws, or its work would be left behind without a word. */
export async function topAround(directory: string): Promise<string | undefined> {
  try {
    return decodeUtf8(await gitIn(directory)(['rev-parse', '--show-toplevel'])).replace(/\n$/, '');
  } catch (error) {
    if (looksLikeRepository(directory)) throw error;
    return undefined;
  }
}

/** Nothing outside a repository. */
export async function readWorkTree(directory: string): Promise<WorkTree | undefined> {
  const top = await topAround(directory);
  if (top === undefined) return undefined;
  const git = gitIn(top);
  const resolve = (name: string): Promise<string | undefined> => ask(git, 'rev-parse', '--quiet', '--verify', name);
  const [commit, branch, remotes, unpushed, ownEmail, ...heads] = await Promise.all([
    resolve('HEAD'),
    ask(git, 'symbolic-ref', '--quiet', '--short', 'HEAD'),
    ask(git, 'remote'),
    ask(git, 'rev-list', '--count', 'HEAD', '--not', '--remotes'),
    ask(git, 'config', 'user.email'),
    ...Object.keys(OPERATIONS).map(resolve),
  ]);
  const names = remotes?.split('\n') ?? [];
  const name = names.includes('origin') ? 'origin' : names[0];
  const url = name && (await ask(git, 'remote', 'get-url', '--', name));
  return {
    top,
    commit,
    branch,
    remote: name && url ? { name, url: url.replace(/^(https?:\/\/)[^/]*@/, '$1') } : undefined,
    unpushed: Number(unpushed ?? 0),
    operation: Object.values(OPERATIONS).find((_, index) => heads[index]),
    ownEmail,
  };
}
