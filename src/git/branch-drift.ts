import { gitAt } from './client.ts';

const TIMEOUT_MS = 2000;

export interface BranchDrift {
  /** The branch that the working tree is on now. Empty when HEAD is detached. */
  current: string;
  /** Absent if the branch is gone. */
  newCommits?: number;
}

/** What has become of a branch since a time. Rejects outside a repository. */
export async function readBranchDrift(directory: string, branch: string, sinceMs: number): Promise<BranchDrift> {
  const git = gitAt(directory, { timeoutMs: TIMEOUT_MS });
  const ref = `refs/heads/${branch}`;
  const [refs, head] = await Promise.all([
    git('for-each-ref', '--format=%(refname)', ref),
    git('branch', '--show-current'),
  ]);
  const current = head.trim();
  if (!refs.split('\n').includes(ref)) return { current };
  // Git's times are whole seconds, and a commit of that very second is not new.
  const since = Math.floor(sinceMs / 1000) + 1;
  return { current, newCommits: Number(await git('rev-list', '--count', `--max-age=${since}`, ref, '--')) };
}
