import { existsSync } from 'node:fs';
import { AGENTS } from '../agents/registry.ts';
import { readBranchDrift } from '../git/branch-drift.ts';
import { localTimestamp } from '../text/timestamp.ts';
import { agoOf, counted } from '../text/wording.ts';
import type { Entry } from './entry.ts';

/** How old an entry is, and what has happened to its directory and its branch since: a sentence for each. */
export async function situationOf(entry: Entry, now: number): Promise<string[]> {
  const { kind, directory, updatedAt } = entry;
  const day = localTimestamp(new Date(updatedAt)).slice(0, 10);
  const sentences = [
    `This ${kind} ${kind === 'session' ? 'was last active' : 'was written'} ${agoOf(updatedAt, now)}, on ${day}.`,
  ];
  if (kind === 'session' && !(await hasTranscript(entry))) sentences.push('Its transcript has been deleted.');
  if (directory && !existsSync(directory)) return [...sentences, `Its directory, ${directory}, is gone.`];
  return [...sentences, ...(await driftOf(entry).catch(() => []))];
}

export async function hasTranscript({ agent, path }: Entry): Promise<boolean> {
  const source = await AGENTS.find(({ id }) => id === agent)?.loadSource();
  return source?.measure(path) !== undefined;
}

/** Rejects outside a repository. */
async function driftOf({ directory, branch, updatedAt }: Entry): Promise<string[]> {
  if (!directory || !branch) return [];
  const { current, newCommits } = await readBranchDrift(directory, branch, updatedAt);
  return [
    newCommits === undefined && `Branch \`${branch}\` no longer exists.`,
    newCommits && `Branch \`${branch}\` has moved on by ${counted(newCommits, 'commit')} since.`,
    current !== branch && `The working tree is now on ${current ? `\`${current}\`` : 'no branch'}.`,
  ].filter((sentence) => typeof sentence === 'string');
}
