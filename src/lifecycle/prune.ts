import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { directories } from '../platform/directories.ts';
import { replaceFile } from '../store/files.ts';
import { ARCHIVE_FOLDER, isUnreviewed } from './archive.ts';
import { isRollingHandoff, type RollingPlaces, rollingFolders } from './rolling-handoff.ts';

const DAY_MS = 86_400_000;
const STATE_DAYS = 7;
/** As long as Claude Code keeps a transcript. */
const UNREVIEWED_DAYS = 30;

type Chooser = (path: string) => boolean | Promise<boolean>;

async function ageInDays(path: string): Promise<number> {
  return (Date.now() - (await stat(path)).mtimeMs) / DAY_MS;
}

/** All that we prune lies in a folder within `parent`. */
async function removeOld(parent: string, days: number, isOurs: Chooser): Promise<void> {
  for (const folder of await readdir(parent).catch(() => [])) {
    for (const name of await readdir(join(parent, folder)).catch(() => [])) {
      const path = join(parent, folder, name);
      try {
        if ((await ageInDays(path)) > days && (await isOurs(path))) await rm(path);
      } catch {
        // Another copy of us, or a sync client, has it.
      }
    }
  }
}

/** Removes old delivery state, and old handoffs that nobody reviewed. It does its work once a day. */
export async function prune(places: RollingPlaces): Promise<void> {
  const stamp = join(directories.state, 'pruned');
  if ((await ageInDays(stamp).catch(() => 1)) < 1) return;
  replaceFile(stamp, '');
  await removeOld(directories.state, STATE_DAYS, () => true);
  await removeOld(ARCHIVE_FOLDER, UNREVIEWED_DAYS, isUnreviewed);
  for (const folder of rollingFolders(places)) await removeOld(folder, UNREVIEWED_DAYS, isRollingHandoff);
}
