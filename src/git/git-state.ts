import { stat } from 'node:fs/promises';
import { messageOf } from '../platform/failure.ts';
import { type Git, gitAt } from './client.ts';
import { GitRefusal } from './failures.ts';
import { looksLikeRepository } from './project.ts';
import { parseStatus, type Status } from './status.ts';

/** A repository on a stalled network disk must not hold up a review. */
const TIMEOUT_MS = 5000;
const TRUNKS = ['refs/remotes/origin/HEAD', 'refs/heads/main', 'refs/heads/master'];

export interface Repository extends Status {
  type: 'repository';
  /** The top of the working tree, and the path from there to the directory that was asked about. */
  root: string;
  prefix: string;
  /** The last commit's subject. */
  subject?: string;
  /** Whether some remote branch holds the last commit. */
  onRemote: boolean;
  /** The main branch, if this is another and all its commits are in that one. */
  mergedInto?: string;
}

export type GitState = Repository | { type: 'no-repository' } | { type: 'unknown'; reason: string };

/** Never throws, and writes nothing to the repository. */
export async function readGitState(directory: string): Promise<GitState> {
  if (!(await stat(directory).catch(() => undefined))?.isDirectory()) {
    return { type: 'unknown', reason: "the session's directory is not on this machine" };
  }
  try {
    return await readRepository(gitAt(directory, { timeoutMs: TIMEOUT_MS }));
  } catch (error) {
    if (error instanceof GitRefusal && !looksLikeRepository(directory)) return { type: 'no-repository' };
    return { type: 'unknown', reason: messageOf(error).split('\n', 1)[0] ?? '' };
  }
}

async function readRepository(git: Git): Promise<Repository> {
  const [place, listing, subject, holding] = await Promise.all([
    git('rev-parse', '--show-toplevel', '--show-prefix'),
    git('status', '--porcelain=v2', '--branch', '--show-stash', '--untracked-files=normal', '-z'),
    // These two fail before the first commit.
    git('log', '-1', '--no-show-signature', '--format=%s').catch(() => ''),
    git(
      'for-each-ref',
      '--contains=HEAD',
      '--format=%(refname) %(objectname) %(symref)',
      'refs/remotes',
      ...TRUNKS,
    ).catch(() => ''),
  ]);
  const [root = '', prefix = ''] = place.split('\n');
  const status = parseStatus(listing);
  if (!status.commit) return { type: 'repository', root, prefix, ...status, onRemote: false };

  const holders = holding.split('\n').map((line) => line.split(' '));
  // A branch that is level with the main one has only just been made, for all that we can tell.
  const [name, , target] = holders.find(([ref = '', commit]) => TRUNKS.includes(ref) && commit !== status.commit) ?? [];
  const trunk = (target || name)?.replace(/^refs\/(?:heads|remotes)\//, '');
  return {
    type: 'repository',
    root,
    prefix,
    ...status,
    subject: subject.trim(),
    onRemote: holders.some(([ref]) => ref?.startsWith('refs/remotes/')),
    mergedInto: trunk?.replace(/^origin\//, '') === status.branch ? undefined : trunk,
  };
}
