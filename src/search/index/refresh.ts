import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '../../platform/failure.ts';
import type { Source } from '../entry.ts';
import { removeDigest } from '../record/digests.ts';
import { Exclusions } from '../record/exclusions.ts';
import { type Indexed, type IndexWriter, type Prepared, prepare } from './index-writer.ts';

/** The first results come this soon, and later batches grow, since each costs a merge. */
const FIRST_BATCH_MS = 50;
const LONGEST_BATCH_MS = 400;
/** Sources asked for at once: enough to keep a second thread busy while this one writes a batch. */
const READERS = 40;
const COMPACT_FROM_SHARE = 0.2;
/** In the stamp of a source that is excluded, this comes before what it is excluded by. */
const EXCLUDED = '\nexcluded\n';

export interface Progress {
  done: number;
  total: number;
  /** Why each source that could not be read was passed over. */
  skipped: string[];
  notice?: string;
}

export type SourceFinder = (indexed: readonly Indexed[]) => Promise<Source[]>;

/** Brings the index up to date, newest first. Other copies may be doing the same: what they have done is left out. */
export async function refresh(
  writer: IndexWriter,
  findSources: SourceFinder,
  onProgress: (progress: Progress) => void,
  leave: readonly string[],
): Promise<Progress> {
  const indexed = writer.all();
  const sources = await findSources(indexed);
  const present = new Set(sources.map(({ key }) => key));
  writer.remove(indexed.map(({ key }) => key).filter((key) => !present.has(key)));
  purge(writer, indexed);

  const exclusions = new Exclusions();
  const stamps = new Map(indexed.map(({ key, stamp }) => [key, stamp]));
  const stale = sources
    .filter((source) => !leave.includes(source.key) && !isCurrent(stamps.get(source.key), source, exclusions))
    .sort((a, b) => b.modifiedAt - a.modifiedAt);
  const progress = await indexAll(writer, stale, onProgress);
  if (stale.length > sources.length * COMPACT_FROM_SHARE) for (const _step of writer.compact()) await nextTurn();
  return progress;
}

/** The reading never pauses for a batch to be written, so that another thread can go on with its share. */
async function indexAll(
  writer: IndexWriter,
  sources: readonly Source[],
  onProgress: (progress: Progress) => void,
): Promise<Progress> {
  const progress: Progress = { done: 0, total: sources.length, skipped: [] };
  // A generator, so that a reader who fails to write ends it for all.
  const unread = (function* (): Generator<Source> {
    yield* sources;
  })();
  const batch: Prepared[] = [];
  let batchMs = FIRST_BATCH_MS;
  let deadline = performance.now() + batchMs;
  const writeBatch = (): void => {
    if (batch.length > 0) writer.write(withoutExcluded(batch.splice(0)));
    onProgress(progress);
    batchMs = Math.min(2 * batchMs, LONGEST_BATCH_MS);
    deadline = performance.now() + batchMs;
  };
  const readOn = async (): Promise<void> => {
    for (const { key, stamp, read } of unread) {
      if (writer.stampOf(key) !== stamp) {
        try {
          batch.push(prepare(key, stamp, await read()));
        } catch (error) {
          progress.skipped.push(messageOf(error));
        }
      }
      progress.done++;
      if (performance.now() > deadline) writeBatch();
      // A search may be waiting.
      await nextTurn();
    }
  };
  if (sources.length === 0) return progress;
  onProgress(progress);
  const readers = Array.from({ length: READERS }, readOn);
  await Promise.all(readers).finally(() => Promise.allSettled(readers));
  writeBatch();
  return progress;
}

/** Takes out of the index, and out of the digests, all that the user has forgotten or excluded. */
export function purge(writer: IndexWriter, indexed: readonly Indexed[]): void {
  const exclusions = new Exclusions();
  const emptied = indexed.flatMap((source) => emptiedIfExcluded(source, exclusions) ?? []);
  if (emptied.length === 0) return;
  writer.write(emptied);
  writer.oweScrub();
}

function withoutExcluded(sources: readonly Prepared[]): Prepared[] {
  const exclusions = new Exclusions();
  return sources.map((source) => emptiedIfExcluded(source, exclusions) ?? source);
}

function emptiedIfExcluded({ key, stamp, entry }: Indexed, exclusions: Exclusions): Prepared | undefined {
  if (!entry || !exclusions.cover(entry)) return undefined;
  if (entry.kind === 'session') removeDigest(key);
  const { id, sessionId, directory, project } = entry;
  return { key, stamp: stamp + EXCLUDED + JSON.stringify({ id, sessionId, directory, project }), entry: null };
}

/** A source that was excluded need not be read again, however it changes, for as long as it still is. */
function isCurrent(stamp: string | undefined, source: Source, exclusions: Exclusions): boolean {
  const [, excluded] = stamp?.split(EXCLUDED) ?? [];
  return excluded === undefined ? stamp === source.stamp : exclusions.cover(JSON.parse(excluded));
}
