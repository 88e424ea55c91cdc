import { existsSync } from 'node:fs';
import { localTimestamp } from '../text/timestamp.ts';
import { agoOf, counted } from '../text/wording.ts';
import type { Entry } from './entry.ts';

const PATIENCE_MS = 2000;

/** How old an entry is, and what has happened to its directory and its branch since: a sentence for each. */
export async function situationOf(entry: Entry, now: number): Promise<string[]> {
  const { kind, directory, updatedAt, path } = entry;
  const day = localTimestamp(new Date(updatedAt)).slice(0, 10);
  const sentences = [
    `This ${kind} ${kind === 'session' ? 'was last active' : 'was written'} ${agoOf(updatedAt, now)}, on ${day}.`,
  ];
  if (kind === 'session' && !hasTranscript(path)) sentences.push('Its transcript has been deleted.');
  if (directory && !existsSync(directory)) return [...sentences, `Its directory, ${directory}, is gone.`];
  return [...sentences, ...(await driftOf(entry).catch(() => []))];
}

export function hasTranscript(path: string): boolean {
  return existsSync(path) || existsSync(`${path}.zst`);
}

/** Rejects outside a repository. */
async function driftOf({ directory, branch, updatedAt }: Entry): Promise<string[]> {
  if (!directory || !branch) return [];
  const { simpleGit } = await import('simple-git');
  const git = simpleGit({ baseDir: directory, timeout: { block: PATIENCE_MS } });
  const ref = `refs/heads/${branch}`;
  const [refs, head] = await Promise.all([
    git.raw('for-each-ref', '--format=%(refname)', ref),
    git.raw('branch', '--show-current'),
  ]);
  const current = head.trim();
  const elsewhere =
    current === branch ? [] : [`The working tree is now on ${current ? `\`${current}\`` : 'no branch'}.`];
  if (!refs.split('\n').includes(ref)) return [`Branch \`${branch}\` no longer exists.`, ...elsewhere];
  // Git's times are whole seconds, and a commit of the session's last second is its own.
  const since = Math.floor(updatedAt / 1000) + 1;
  const commits = Number(await git.raw('rev-list', '--count', `--max-age=${since}`, ref, '--'));
  return [
    ...(commits > 0 ? [`Branch \`${branch}\` has moved on by ${counted(commits, 'commit')} since.`] : []),
    ...elsewhere,
  ];
}
