// Going over all that the store holds, to take something out of it. To be run under the store's lock.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { destinationOf } from '../platform/confined.ts';
import { messageOf } from '../platform/failure.ts';
import { readText } from '../store/read-text.ts';
import { UserFile } from '../store/user-file.ts';
import { freeName, topicOf } from './archive.ts';
import { writeDigests } from './consolidate.ts';
import { parseFrontmatter } from './frontmatter.ts';
import { removeSurveys } from './latest-archives.ts';
import { type Ledger, ledgerPaths, readLedger, writeLedger } from './lessons-ledger.ts';
import { trimBody } from './memo.ts';
import { listMemos } from './memory-files.ts';
import type { MemoryStore, Report, StoredMemo } from './store.ts';
import { removeFile, renameFile, writeFile } from './writing.ts';

/** Gives each shard and archive the body that `revise` returns, or removes it if that is empty. Says which changed. */
export async function reviseMemos(
  store: MemoryStore,
  revise: (memo: StoredMemo) => string,
  report: Report,
): Promise<string[]> {
  const changed: string[] = [];
  for (const { path, kind } of listMemos(store)) {
    try {
      const memo = store.read(path, kind);
      const body = trimBody(revise(memo));
      if (body === memo.body) continue;
      await (body === '' ? removeFile(store, path) : replaceBody(store, memo, body));
      changed.push(path);
    } catch (error) {
      report(messageOf(error));
    }
  }
  await writeDigests(store, report);
  removeSurveys();
  return changed;
}

/** The frontmatter stays, with any keys that the user has added. An archive is named after its first words. */
async function replaceBody(store: MemoryStore, memo: StoredMemo, body: string): Promise<void> {
  const { path } = memo;
  const text = readText(path);
  const frontmatter = text.split(/\r\n?|\n/).slice(0, parseFrontmatter(text, path).end);
  await writeFile(store, path, [...frontmatter, body, ''].join('\n'));
  if (memo.kind !== 'archive' || topicOf(body) === topicOf(memo.body)) return;
  const name = freeName(memo, topicOf(body), (wanted) => existsSync(join(dirname(path), wanted)));
  await renameFile(store, path, join(dirname(path), name));
}

/** The same for files of lessons. One may be the user's own, so it keeps its line endings, its link and its mode. */
export function reviseLessonsFiles(
  paths: string[],
  revise: (text: string, path: string) => string,
  report: Report,
): string[] {
  const distinct = new Map(paths.map((path) => [destinationOf(path), path]));
  return changedOf([...distinct.values()], report, (path) => {
    const file = new UserFile(path);
    const text = file.text && revise(file.text, path);
    if (text === undefined || text === file.text) return false;
    file.write(text);
    return true;
  });
}

/** And for every project's ledger, which `revise` changes in place. */
export function reviseLedgers(revise: (ledger: Ledger) => void, report: Report): string[] {
  return changedOf(ledgerPaths(), report, (path) => {
    const ledger = readLedger(path);
    revise(ledger);
    return writeLedger(path, ledger);
  });
}

function changedOf(paths: string[], report: Report, change: (path: string) => boolean): string[] {
  return paths.filter((path) => {
    try {
      return change(path);
    } catch (error) {
      report(messageOf(error));
      return false;
    }
  });
}
