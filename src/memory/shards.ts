import { join } from 'node:path';
import { newestFirst } from './memo.ts';
import { agentKey, isSameAgent } from './names.ts';
import type { MemoryStore, Report, StoredMemo } from './store.ts';

export type ShardKind = 'active' | 'shared';

/** What iCloud leaves in the place of a file that it has not downloaded. */
const PLACEHOLDER = /^\.(.+\.md)\.icloud$/;

export function shardPath(store: MemoryStore, kind: ShardKind): string {
  return join(store.folder(kind), `${store.agent}.md`);
}

/**
 * This agent's shard and the conflict copies that sync clients have made of it, newest first.
 * Each client names a copy differently, but all begin with the original's name, and inside it says whose it is.
 */
export function ownShards(store: MemoryStore, kind: ShardKind, report: Report): StoredMemo[] {
  const own = agentKey(store.agent);
  const reportOwn = (problem: string, name: string): void => {
    if (agentKey(name) === `${own}.md`) report(problem);
  };
  const candidates = readFolder(store, kind, (name) => agentKey(name).startsWith(own), reportOwn);
  for (const { agent, path } of candidates) {
    if (path === shardPath(store, kind) && !isSameAgent(agent, store.agent)) {
      report(`${path} says that it belongs to the agent "${agent}". Rename the file; it is left as it is.`);
    }
  }
  return candidates.filter(({ agent }) => isSameAgent(agent, store.agent));
}

/** Every agent's Shared shard, newest first. Where there are conflict copies, the newest stands for them all. */
export function sharedShards(store: MemoryStore, report: Report): StoredMemo[] {
  const latest = new Map<string, StoredMemo>();
  for (const shard of readFolder(store, 'shared', () => true, report)) {
    if (!latest.has(agentKey(shard.agent))) latest.set(agentKey(shard.agent), shard);
  }
  return [...latest.values()];
}

function readFolder(
  store: MemoryStore,
  kind: ShardKind,
  wanted: (name: string) => boolean,
  report: (problem: string, name: string) => void,
): StoredMemo[] {
  const folder = store.folder(kind);
  const shards = store.list(folder).flatMap((entry) => {
    const name = entry.replace(PLACEHOLDER, '$1');
    if (name.startsWith('.') || !name.endsWith('.md') || !wanted(name)) return [];
    const path = join(folder, name);
    if (name === entry) return store.tryRead(path, kind, (problem) => report(problem, name)) ?? [];
    report(`${path} is still in iCloud. Download it, and keep the folder downloaded.`, name);
    return [];
  });
  // Of two that are equally new, the original has the shorter name.
  return shards.sort((first, second) => newestFirst(first, second) || first.path.length - second.path.length);
}
