import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { StoredItem } from '../handoff/edits/stored-item.ts';
import type { Handoff } from '../handoff/model.ts';
import { directories } from '../platform/directories.ts';
import { Failure, messageOf } from '../platform/failure.ts';
import { redact, redactStored } from '../secrets/redact.ts';
import { folderNameFor, replaceFile } from '../store/files.ts';

const FORMAT_VERSION = 1;

/** A saved handoff. It stands alone: it outlives the transcript that it came from. */
export interface SavedHandoff {
  id: string;
  savedAt: string;
  /** Byte for byte what the agent was given. */
  text: string;
  focus?: string;
  /** Saved with nobody looking, and so pruned in time. */
  unreviewed?: boolean;
  /** Every item, with the user's marks, before the budget was spent. */
  handoff: Handoff;
}

export interface ArchiveEntry {
  id: string;
  path: string;
  savedAt: string;
  title: string;
}

const SavedFile = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    version: v.literal(FORMAT_VERSION, 'it was written by a newer handoff-tui'),
    id: v.string(),
    savedAt: v.pipe(v.string(), v.isoTimestamp()),
    text: v.string(),
    focus: v.optional(v.string()),
    unreviewed: v.optional(v.boolean()),
    handoff: v.looseObject({
      origin: v.looseObject({
        machine: v.string(),
        agent: v.string(),
        sessionId: v.string(),
        directory: v.string(),
        transcript: v.string(),
      }),
      items: v.array(StoredItem),
    }),
  }),
);

export const ARCHIVE_FOLDER = join(directories.data, 'handoffs');

const folderOf = (project: string): string => join(ARCHIVE_FOLDER, folderNameFor(project));

export function saveHandoff(project: string, saved: SavedHandoff): void {
  const name = `${saved.savedAt.replace(/[-:.]/g, '')}-${saved.id}.json`;
  replaceFile(join(folderOf(project), name), `${JSON.stringify({ version: FORMAT_VERSION, ...saved })}\n`);
}

/** Redacted anew, since the rules may have been weaker when it was saved. */
export async function readSavedHandoff(path: string): Promise<SavedHandoff> {
  return redactStored(await readAsSaved(path));
}

async function readAsSaved(path: string): Promise<SavedHandoff> {
  try {
    return v.parse(SavedFile, await readFile(path, 'utf8'));
  } catch (error) {
    throw new Failure(`Cannot read the saved handoff ${path}: ${messageOf(error)}.`);
  }
}

export async function isUnreviewed(path: string): Promise<boolean> {
  return (await readAsSaved(path)).unreviewed === true;
}

/** The project's newest saved handoffs. One that cannot be read is listed as such, so that opening it says why. */
export async function listArchive(project: string, limit: number): Promise<ArchiveEntry[]> {
  const folder = folderOf(project);
  const names = await readdir(folder).catch(() => []);
  const newest = names
    .filter((name) => name.endsWith('.json'))
    .sort()
    .reverse()
    .slice(0, limit);
  const entries: ArchiveEntry[] = [];
  for (const name of newest) {
    const path = join(folder, name);
    const saved = await readAsSaved(path).catch(() => undefined);
    entries.push(
      saved
        ? { id: saved.id, path, savedAt: saved.savedAt, title: redact(titleOf(saved)) }
        : { id: name, path, savedAt: '', title: 'Unreadable handoff' },
    );
  }
  return entries;
}

function titleOf({ focus, handoff }: SavedHandoff): string {
  const first = (kind: string): string | undefined =>
    handoff.items.find((item) => item.kind === kind && !item.dropped)?.text;
  return focus ?? first('goal') ?? first('task') ?? 'Untitled session';
}
