import { idsOf, type Project } from '../git/project.ts';
import { messageOf } from '../platform/failure.ts';
import { oneLine, plainText } from '../text/plain-text.ts';
import { isOlderThan } from '../text/timestamp.ts';
import { someOf } from '../text/wording.ts';
import { fairShares, fitted } from './budget.ts';
import { latestArchiveOf } from './latest-archives.ts';
import { readLessons } from './lessons-file.ts';
import { ownShards, sharedShards } from './shards.ts';
import type { MemoryStore, Report, StoredMemo } from './store.ts';

/** About one line. A shard that would get less is named, not shown. */
const LEAST_SHARE = 80;
const MOST_NAMED = 10;

export interface Recalled {
  tier: 'private' | 'shared';
  agent: string;
  updatedAt: string;
  stale: boolean;
  /** Plain, and cut to its share of the budget. */
  body: string;
}

/** What a new session starts with. */
export interface RecalledMemory {
  shards: Recalled[];
  /** The agents whose Shared shards found no room. */
  crowdedOut: string[];
  lessons?: string;
  /** Each names a file that could not be used, and why. */
  problems: string[];
}

/** Never throws, and writes nothing to the store: one bad file costs only itself. */
export function recall(store: MemoryStore, project: Project, now: Date = new Date()): RecalledMemory {
  const { privateBudget, sharedBudget, staleDays } = store.settings;
  const problems = new Set<string>();
  const report: Report = (problem) => problems.add(oneLine(plainText(problem)));
  const attempt = <Result>(read: () => Result): Result | undefined => {
    try {
      return read();
    } catch (error) {
      report(messageOf(error));
      return undefined;
    }
  };
  const recalled = (tier: Recalled['tier'], { agent, updatedAt, body }: StoredMemo, budget: number): Recalled => ({
    tier,
    agent: oneLine(plainText(agent)),
    updatedAt,
    stale: isOlderThan(updatedAt, staleDays, now),
    body: fitted(plainText(body), budget),
  });

  const own = attempt(() => privateState(store, project, report));
  const shared = attempt(() => sharedShards(store, report).filter(({ body }) => body !== '')) ?? [];
  const shares = sharesOf(shared, sharedBudget);
  const lessons = attempt(() => readLessons(store, project));
  return {
    shards: [
      ...(own?.body ? [recalled('private', own, privateBudget)] : []),
      ...shared.slice(0, shares.length).map((shard, index) => recalled('shared', shard, shares[index] ?? 0)),
    ],
    crowdedOut: shared.slice(shares.length).map(({ agent }) => oneLine(plainText(agent))),
    lessons: lessons ? fitted(plainText(lessons), privateBudget) : undefined,
    problems: [...problems],
  };
}

/** A shard with no project is another tool's, which shows it everywhere. */
function privateState(store: MemoryStore, project: Project, report: Report): StoredMemo | undefined {
  const [active] = ownShards(store, 'active', report);
  const isOurs = active && (active.project === undefined || idsOf(project).includes(active.project));
  return isOurs ? active : latestArchiveOf(store, project, report);
}

/** The shares of as many shards, from the first, as can each be given something worth reading. */
function sharesOf(shards: StoredMemo[], budget: number): number[] {
  let needed = 0;
  const lengths = shards.map(({ body }) => body.length);
  const shown = lengths.filter((length) => {
    needed += Math.min(length, LEAST_SHARE);
    return needed <= budget;
  });
  return fairShares(shown, budget);
}

/** The text for the model; empty when nothing is remembered. */
export function recollectionText({ shards, crowdedOut, lessons }: RecalledMemory): string {
  const blocks = shards.map(({ tier, agent, updatedAt, stale, body }) => {
    const title = tier === 'shared' ? `Shared [${agent}]` : agent;
    return `Session Handoff — ${title} (updated: ${updatedAt}):${stale ? ' ⚠️ stale' : ''}\n${body}`;
  });
  if (crowdedOut.length > 0) {
    blocks.push(`Older shared shards, truncated for the budget: ${someOf(crowdedOut, MOST_NAMED)}.`);
  }
  if (lessons) blocks.push(`Session Handoff — Lessons:\n${lessons}`);
  return blocks.join('\n\n');
}
