import { idsOf, type Project } from '../git/project.ts';
import { forgottenSessions } from '../store/exclusion-log.ts';
import { LatestArchives } from './latest-archives.ts';
import { isStateOf, newestFirst, type Place } from './memo.ts';
import { ownShards } from './shards.ts';
import type { MemoryStore, Report, StoredMemo } from './store.ts';

/** How a state's place differs from the new session's. */
export type Elsewhere = { type: 'worktree'; worktree: string; branch?: string } | { type: 'branch'; branch?: string };

/**
 * What a new session is told of the last ones. First comes the newest state of its own worktree and branch, or else of
 * its branch, its worktree or its project. A newer one from this worktree, on another branch, follows that.
 */
export function privateStates(store: MemoryStore, project: Project, report: Report): StoredMemo[] {
  const { top, branch } = project.checkout;
  const active = activeIn(store, project, report);
  const archives = new LatestArchives(store, project, report);
  const newest = (isWanted: (place: Place) => boolean): StoredMemo | undefined =>
    active && isWanted(active) ? active : archives.newest(isWanted);

  const latest = newest(() => true);
  if (!latest || !elsewhereFor(project, latest)) return latest ? [latest] : [];
  const lastHere = newest(({ worktree = project.directory }) => worktree === top);
  const own =
    newest((place) => place.worktree === top && place.branch === branch) ??
    newest((place) => branch !== undefined && place.branch === branch);
  if (!own) return [lastHere ?? latest];
  return lastHere && lastHere.path !== own.path && newestFirst(lastHere, own) <= 0 ? [own, lastHere] : [own];
}

/** Nothing for a state that is from here, or that does not say. */
export function elsewhereFor({ checkout }: Project, { worktree, branch }: Place): Elsewhere | undefined {
  if (worktree === undefined) return undefined;
  if (worktree !== checkout.top) return { type: 'worktree', worktree, branch };
  return branch === checkout.branch ? undefined : { type: 'branch', branch };
}

/** A shard with no project is another tool's, which shows it everywhere. */
function activeIn(store: MemoryStore, project: Project, report: Report): StoredMemo | undefined {
  const [active] = ownShards(store, 'active', report);
  if (!active || forgottenSessions().some((id) => isStateOf(active, id))) return undefined;
  return active.project === undefined || idsOf(project).includes(active.project) ? active : undefined;
}
