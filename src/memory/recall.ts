import type { Project } from '../git/project.ts';
import { messageOf } from '../platform/failure.ts';
import { safeText } from '../secrets/redact.ts';
import { oneLine, plainText } from '../text/plain-text.ts';
import { isOlderThan } from '../text/timestamp.ts';
import { someOf } from '../text/wording.ts';
import { fairShares, fitted } from './budget.ts';
import { readLessons } from './lessons-file.ts';
import { type Elsewhere, elsewhereFor, privateStates } from './private-states.ts';
import { sharedShards } from './shards.ts';
import type { MemoryStore, Report, StoredMemo } from './store.ts';

/** About one line. A shard that would get less is named, not shown. */
const LEAST_SHARE = 80;
const MOST_NAMED = 10;
/** Of the private budget, what a second state can count on: its goal, and where it stands. */
const SECOND_STATE_SHARE = 0.2;

export interface Recalled {
  tier: 'private' | 'shared';
  agent: string;
  updatedAt: string;
  stale: boolean;
  /** Set on the private state of another worktree or branch. */
  elsewhere?: Elsewhere;
  /** Redacted, and cut to its share of the budget. */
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
  // They may have been stored under weaker rules, or by another tool.
  const readable = (read: () => StoredMemo[]): StoredMemo[] =>
    (attempt(read) ?? []).map((memo) => ({ ...memo, body: safeText(memo.body) })).filter(({ body }) => body !== '');
  const recalled = (tier: Recalled['tier'], memo: StoredMemo, budget: number): Recalled => ({
    tier,
    agent: oneLine(plainText(memo.agent)),
    updatedAt: memo.updatedAt,
    stale: isOlderThan(memo.updatedAt, staleDays, now),
    elsewhere: tier === 'private' ? elsewhereFor(project, memo) : undefined,
    body: fitted(memo.body, budget),
  });

  const [first, second] = readable(() => privateStates(store, project, report));
  const setAside = Math.min(second?.body.length ?? 0, Math.floor(privateBudget * SECOND_STATE_SHARE));
  const own = first && recalled('private', first, privateBudget - setAside);
  const shared = readable(() => sharedShards(store, report));
  const shares = sharesOf(shared, sharedBudget);
  const lessons = attempt(() => readLessons(store, project));
  return {
    shards: [
      ...(own ? [own] : []),
      ...(own && second ? [recalled('private', second, privateBudget - own.body.length)] : []),
      ...shared.slice(0, shares.length).map((shard, index) => recalled('shared', shard, shares[index] ?? 0)),
    ],
    crowdedOut: shared.slice(shares.length).map(({ agent }) => oneLine(plainText(agent))),
    lessons: lessons ? fitted(safeText(lessons), privateBudget) : undefined,
    problems: [...problems],
  };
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

export function placeName(place: Elsewhere): string {
  const branch = place.branch ?? 'a detached HEAD';
  const name =
    place.type === 'branch' ? `another branch (${branch})` : `another worktree (${place.worktree}, on ${branch})`;
  return oneLine(safeText(name));
}

/** The text for the model; empty when nothing is remembered. */
export function recollectionText({ shards, crowdedOut, lessons }: RecalledMemory): string {
  const blocks = shards.map(({ tier, agent, updatedAt, stale, elsewhere, body }) => {
    const title = tier === 'shared' ? `Shared [${agent}]` : agent;
    const label = elsewhere ? `This is from ${placeName(elsewhere)}. Its goal and tasks may not apply here.\n` : '';
    return `Session Handoff — ${title} (updated: ${updatedAt}):${stale ? ' ⚠️ stale' : ''}\n${label}${body}`;
  });
  if (crowdedOut.length > 0) {
    blocks.push(`Older shared shards, truncated for the budget: ${someOf(crowdedOut, MOST_NAMED)}.`);
  }
  if (lessons) blocks.push(`Session Handoff — Lessons:\n${lessons}`);
  return blocks.join('\n\n');
}
