import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { StoreRepository } from '../../git/store-repository.ts';
import { messageOf } from '../../platform/failure.ts';
import { readText } from '../../store/read-text.ts';
import { DIGEST_NAME } from '../archive-files.ts';
import { retire } from '../consolidate.ts';
import { LESSONS_NAME } from '../lessons-file.ts';
import { timeOfArchive } from '../names.ts';
import { settleCopies } from '../remember.ts';
import type { ShardKind } from '../shards.ts';
import type { MemoryStore, Report } from '../store.ts';
import { removeFile, renameFile, writeFile } from '../writing.ts';

const SHARD_KINDS: ShardKind[] = ['active', 'shared'];

/**
 * Brings another machine's changes into the files here, and says how many there were.
 * Each file is replaced whole, so no kill leaves half of one, and none ever holds a conflict marker.
 */
export async function takeIn(
  store: MemoryStore,
  repository: StoreRepository,
  commit: string,
  report: Report,
): Promise<number> {
  const base = await repository.filesAt(await repository.commonAncestor(commit));
  const ours = await repository.filesAt(await repository.head());
  const theirs = await repository.filesAt(commit);
  const changedHere = (path: string): boolean => ours.has(path) && ours.get(path) !== base.get(path);
  const news = [...new Set([...base.keys(), ...theirs.keys()])].filter(
    (path) => theirs.get(path) !== base.get(path) && theirs.get(path) !== ours.get(path) && !isHidden(path),
  );

  const arrivals = news.filter((path) => theirs.has(path));
  const contested: string[] = [];
  await repository.withFilesOf(commit, arrivals, async (folder) => {
    for (const path of arrivals) {
      const [incoming, target] = [join(folder, path), join(store.root, path)];
      if (!changedHere(path)) await renameFile(store, incoming, target);
      else if (basename(path) === LESSONS_NAME) await uniteLines(store, incoming, target);
      // Digests are written anew after the merge.
      else if (basename(path) !== DIGEST_NAME) {
        await renameFile(store, incoming, conflictCopyOf(target, theirs.get(path) ?? ''));
        contested.push(target);
      }
    }
  });
  for (const path of news.filter((each) => !theirs.has(each) && !changedHere(each))) await remove(store, path);
  for (const path of contested) await settle(store, path, report);
  return news.length;
}

/** We send no such file, and one that arrives could configure git or an editor. */
function isHidden(path: string): boolean {
  return /(?:^|[\\/])\./.test(path);
}

function uniteLines(store: MemoryStore, incoming: string, target: string): Promise<void> {
  const linesOf = (path: string): string[] => readText(path).trimEnd().split(/\r?\n/);
  const ours = linesOf(target);
  const added = linesOf(incoming).filter((line) => !ours.includes(line));
  return writeFile(store, target, `${[...ours, ...added].join('\n')}\n`);
}

function conflictCopyOf(path: string, blob: string): string {
  const extension = extname(path);
  return join(dirname(path), `${basename(path, extension)}-conflict-${blob.slice(0, 8)}${extension}`);
}

async function settle(store: MemoryStore, path: string, report: Report): Promise<void> {
  const kind = SHARD_KINDS.find((each) => store.folder(each) === dirname(path));
  if (!kind) return report(`${path} was changed on two machines. The other's version is kept beside it.`);
  await settleCopies(store.asAgent(basename(path, '.md')), kind, report).catch((error: unknown) => {
    report(messageOf(error));
  });
}

/** An archive that left there was consolidated, perhaps to a folder that is not synced: here too it is only moved. */
async function remove(store: MemoryStore, path: string): Promise<void> {
  const target = join(store.root, path);
  if (!existsSync(target)) return;
  const file = { folder: dirname(target), name: basename(target) };
  const isArchive = dirname(file.folder) === store.folder('archive') && !Number.isNaN(timeOfArchive(file.name));
  await (isArchive ? retire(store, file) : removeFile(store, target));
}
