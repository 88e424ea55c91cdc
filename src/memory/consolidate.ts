import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { projectName } from '../git/project.ts';
import { messageOf } from '../platform/failure.ts';
import { readText } from '../store/read-text.ts';
import { oneLine } from '../text/plain-text.ts';
import { shorten } from '../text/shorten.ts';
import { isoWeekOf } from '../text/timestamp.ts';
import {
  type ArchiveFile,
  DIGEST_NAME,
  filesIn,
  newestFileFirst,
  pathOf,
  recentArchives,
  weekFolders,
} from './archive-files.ts';
import { headlineOf, newestFirst } from './memo.ts';
import { timeOfArchive } from './names.ts';
import type { MemoryStore, Report, StoredMemo } from './store.ts';
import { removeFile, renameFile, storable, writeFile } from './writing.ts';

const KEPT_IN_ARCHIVE = 5;
const DIGEST_MARK = '<!-- handoff-tui digest, format 1: written anew whenever this week changes -->';
const HEADLINE_LENGTH = 120;

/**
 * Moves all but the newest archives to their weeks' folders, and says how many. To be run under the store's lock.
 * A file that cannot be read or moved is reported and stays where it is.
 */
export async function consolidate(store: MemoryStore, report: Report): Promise<number> {
  const archives = recentArchives(store).filter((file) => {
    if (!Number.isNaN(timeOfArchive(file.name))) return store.tryRead(pathOf(file), 'archive', report);
    report(`${pathOf(file)} is not named as an archive is. Move it out of the Archive folder.`);
    return false;
  });
  const weeks = new Set<string>();
  let moved = 0;
  for (const file of archives.sort(newestFileFirst).slice(KEPT_IN_ARCHIVE)) {
    try {
      weeks.add(await retire(store, file));
      moved++;
    } catch (error) {
      report(messageOf(error));
    }
  }
  await writeDigests(store, report, [...weeks]);
  return moved;
}

/** Moves one archive to its week's folder, which it returns. Nothing there is overwritten. */
export async function retire(store: MemoryStore, file: ArchiveFile): Promise<string> {
  const source = store.confine(pathOf(file));
  const week = join(store.episodic, isoWeekOf(file.name));
  const holdsAnother = (path: string): boolean => existsSync(path) && !readFileSync(path).equals(readFileSync(source));
  let target = join(week, file.name);
  for (let count = 2; holdsAnother(target); count++) target = join(week, file.name.replace(/\.md$/, `-${count}.md`));
  if (!(await renameFile(store, source, target))) {
    await writeFile(store, target, readText(source));
    await removeFile(store, source);
  }
  return week;
}

/** A digest depends on its week's files alone, so that every machine writes the same one. */
export async function writeDigests(
  store: MemoryStore,
  report: Report,
  weeks: string[] = weekFolders(store),
): Promise<void> {
  for (const week of weeks) {
    const path = join(week, DIGEST_NAME);
    const memos = filesIn(store, week).flatMap((file) => store.tryRead(pathOf(file), 'archive') ?? []);
    memos.sort((first, second) => newestFirst(second, first) || (first.path < second.path ? -1 : 1));
    const digest = `# ${basename(week)}\n\n${memos.map(digestLine).join('\n')}\n\n${DIGEST_MARK}\n`;
    try {
      const present = existsSync(path) ? readText(store.confine(path)) : undefined;
      // One without the mark is the user's own.
      if (present === digest || present?.includes(DIGEST_MARK) === false) continue;
      if (memos.length > 0) await writeFile(store, path, digest);
      else if (present !== undefined) await removeFile(store, path);
    } catch (error) {
      report(messageOf(error));
    }
  }
}

function digestLine(memo: StoredMemo): string {
  const title = shorten(oneLine(storable(headlineOf(memo))), HEADLINE_LENGTH).replace(/[\\[\]]/g, '\\$&');
  const facts = [memo.updatedAt.slice(0, 16).replace('T', ' '), memo.agent, memo.project && projectName(memo.project)];
  return `- ${facts.filter(Boolean).join(' · ')}: [${title}](<${basename(memo.path)}>)`;
}
