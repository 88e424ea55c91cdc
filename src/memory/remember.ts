import { basename } from 'node:path';
import { type Project, projectName } from '../git/project.ts';
import { Failure } from '../platform/failure.ts';
import { isForgotten } from '../store/exclusion-log.ts';
import { localTimestamp } from '../text/timestamp.ts';
import { AgentArchive, type Archived } from './archive.ts';
import { consolidate } from './consolidate.ts';
import { type Memo, type MemoKind, wordsOf } from './memo.ts';
import { isSameAgent, refusePathAsSlug } from './names.ts';
import { ownShards, type ShardKind, shardPath } from './shards.ts';
import type { MemoryStore, Report, StoredMemo } from './store.ts';
import { exclusively, removeFile, storable, writeMemo } from './writing.ts';

export interface Entry {
  project: Project;
  body: string;
  sessionId?: string;
}

export interface LastState extends Entry {
  /** When the session last did anything, in milliseconds since the epoch. */
  unchangedSince?: number;
}

/** A body may not be empty. */
export const ALL_SHARED = 'All that this session left is in Shared.';

/** Replaces this agent's shard. What the private one said before is archived first. */
export function writeShard(store: MemoryStore, kind: ShardKind, entry: Entry, report: Report): Promise<string> {
  return exclusively(store, () => replaceShard(store, kind, memoOf(store, kind, entry), report));
}

/**
 * Makes a session's last state the Active shard, less what this agent's Shared shard says already.
 * It is archived at once, so that it is safe from a session that ends a moment later and from a shard that is broken.
 * Gives the shard's path, or nothing if this session's state was there already.
 */
export function writeLastState(store: MemoryStore, entry: LastState, report: Report): Promise<string | undefined> {
  return exclusively(store, async () => {
    const { sessionId, unchangedSince } = entry;
    const archive = new AgentArchive(store, store.agent);
    const archivedSince = unchangedSince === undefined ? [] : archive.since(unchangedSince);
    if (archivedSince.some((memo) => memo.sessionId?.startsWith(`${sessionId}-`))) return undefined;

    const shared = sharedWords(store, entry.project);
    const lines = entry.body.split('\n').filter((line) => !isListItem(line) || !shared.has(wordsOf(line)));
    const memo = memoOf(store, 'active', { ...entry, body: lines.join('\n') || ALL_SHARED });
    await archiveShards(archive, [memo, ...ownShards(store, 'active', () => {})]);
    const path = await replaceShard(store, 'active', memo, report);
    await consolidate(store, report);
    return path;
  });
}

/** Puts notes at the top of this agent's Shared shard. Older ones that no longer fit its budget are archived. */
export function addToShared(store: MemoryStore, entry: Entry, report: Report): Promise<string> {
  return exclusively(store, async () => {
    const written = memoOf(store, 'shared', entry);
    const labelled = notesOf(written.body).map((note) =>
      note.replace(NOTE_LEAD, (lead) => lead + labelOf(entry.project)),
    );
    const memo = { ...written, body: labelled.join('\n') };
    const { sharedBudget } = store.settings;
    if (memo.body.length > sharedBudget) throw overBudget('shared', memo.body, sharedBudget);
    const [previous] = soundShards(store, 'shared');
    const added = new Set(notesOf(memo.body).map(wordsOf));
    const notes = [memo.body, ...notesOf(previous?.body ?? '').filter((note) => !added.has(wordsOf(note)))];
    let length = -1;
    const fitting = notes.filter((note) => {
      length += note.length + 1;
      return length <= sharedBudget;
    });
    const overflows = previous && fitting.length < notes.length;
    if (overflows) await new AgentArchive(store, store.agent).keep(previous);
    const path = await replaceShard(store, 'shared', { ...memo, body: fitting.join('\n') }, report);
    if (overflows) await consolidate(store, report);
    return path;
  });
}

export async function writeArchive(
  store: MemoryStore,
  entry: Entry & { sessionId: string; topic: string },
  report: Report,
): Promise<Archived> {
  const { sessionId } = entry;
  const topic = storable(entry.topic);
  refusePathAsSlug(topic);
  return exclusively(store, async () => {
    const memo = memoOf(store, 'archive', entry);
    // The Active shard may be archived from anywhere, and stays its own project's.
    const source = ownShards(store, 'active', () => {}).find(({ body }) => storable(body) === memo.body);
    const { project, worktree, branch } = source ?? memo;
    const placed = { ...memo, sessionId, project, worktree, branch };
    const archived = await new AgentArchive(store, store.agent, report).addOnce(placed, topic);
    if (archived.written) await consolidate(store, report);
    return archived;
  });
}

/** Puts the newest of a shard's conflict copies in its place and archives the rest. Needs the store's lock. */
export async function settleCopies(store: MemoryStore, kind: ShardKind, report: Report): Promise<void> {
  const [newest, ...older] = soundShards(store, kind);
  if (newest && older.length > 0) await replaceShard(store, kind, newest, report, older);
}

/** The notes in this agent's Shared shard, without their list markers or this project's label. */
export function sharedWords(store: MemoryStore, project: Project): Set<string> {
  const [shard] = ownShards(store, 'shared', () => {});
  return new Set(shard?.body.split('\n').map((line) => wordsOf(line).replace(labelOf(project), '')));
}

export function overBudget(kind: ShardKind, body: string, budget: number): Failure {
  return new Failure(`The ${kind} text has ${body.length} characters and its budget is ${budget}. Shorten it.`);
}

async function replaceShard(
  store: MemoryStore,
  kind: ShardKind,
  memo: Memo,
  report: Report,
  toArchive?: StoredMemo[],
): Promise<string> {
  const path = store.confine(shardPath(store, kind));
  const present = soundShards(store, kind);
  // Shared is rewritten by an agent that has read it, but nobody has read its conflict copies.
  const displaced = toArchive ?? (kind === 'active' ? present : present.slice(1));
  const archived = displaced.length > 0 && (await archiveShards(new AgentArchive(store, store.agent), displaced));
  const original = present.find((shard) => isSameAgent(basename(shard.path), basename(path)))?.path ?? path;
  await writeMemo(store, original, memo);
  for (const copy of present) if (copy.path !== original) await removeFile(store, copy.path);
  if (archived) await consolidate(store, report);
  return original;
}

/** True if any was not in the archive yet. */
async function archiveShards(archive: AgentArchive, shards: Memo[]): Promise<boolean> {
  let written = false;
  for (const shard of shards.filter(({ body }) => body !== '').reverse()) {
    written = (await archive.keep(shard)).written || written;
  }
  return written;
}

/** Throws if the shard cannot be read, so that it is not overwritten. */
function soundShards(store: MemoryStore, kind: ShardKind): StoredMemo[] {
  return ownShards(store, kind, (problem) => {
    throw new Failure(problem);
  });
}

function memoOf(store: MemoryStore, kind: MemoKind, { project, body, sessionId }: Entry): Memo {
  if (sessionId && isForgotten(sessionId)) throw new Failure('That session is forgotten, so nothing was written.');
  const text = storable(body);
  if (text === '') throw new Failure('The body is empty, so nothing was written.');
  const updatedAt = localTimestamp(new Date());
  const place = kind === 'shared' ? {} : { worktree: project.checkout.top, branch: project.checkout.branch };
  return { kind, agent: store.agent, updatedAt, sessionId, project: project.id, ...place, body: text };
}

/** Shared is read in every project, where a note from another must not pass for one of its own. */
const labelOf = (project: Project): string => `(${projectName(project.id)}) `;
const NOTE_LEAD = /^(?:[-*+] (?:\[.\] )?|#+ )?/;

const isListItem = (line: string): boolean => /^\s*[-*+] /.test(line);

/** A note is a line with the indented lines under it. */
function notesOf(body: string): string[] {
  return body.split(/(?<!\n)\n+(?=\S)/).filter(Boolean);
}
