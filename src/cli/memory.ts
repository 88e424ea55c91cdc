import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { AGENTS } from '../agents/registry.ts';
import { projectAt } from '../git/project.ts';
import type { Archived } from '../memory/archive.ts';
import { consolidate, writeDigests } from '../memory/consolidate.ts';
import { recall, recollectionText } from '../memory/recall.ts';
import { addToShared, overBudget, writeArchive, writeLastState, writeShard } from '../memory/remember.ts';
import { type ShardKind, shardPath } from '../memory/shards.ts';
import type { MemoryStore, Report } from '../memory/store.ts';
import { exclusively, storable } from '../memory/writing.ts';
import { Failure } from '../platform/failure.ts';
import { LARGEST_FILE } from '../store/read-text.ts';
import { plainText } from '../text/plain-text.ts';
import { counted } from '../text/wording.ts';
import { openStore, type StoreOptions } from './memory-store.ts';
import { complain, print } from './output.ts';
import { readInput } from './read-input.ts';

export interface WriteOptions extends StoreOptions {
  kind: ShardKind;
  bodyFile: string;
  endSession?: boolean;
}

export interface ArchiveOptions extends StoreOptions {
  sessionId: string;
  slug: string;
  bodyFile: string;
}

export async function write(options: WriteOptions): Promise<void> {
  const { kind, endSession } = options;
  const { store, isOn } = openStore(options, complain);
  if (endSession && !isOn) throw new Failure('Nothing was written: the memory setting is off.');
  const body = storable(await readInput(options.bodyFile, LARGEST_FILE));
  const budget = kind === 'active' ? store.settings.privateBudget : store.settings.sharedBudget;
  const entry = { project: projectAt(process.cwd()), body };
  if (!endSession) {
    announce({ path: await writeShard(store, kind, entry, complain), written: true });
    if (body.length > budget) complain(`It has ${body.length} characters; a session gets the first ${budget}.`);
  } else if (body.length > budget) {
    // The model that wrote it can cut it better than we can.
    throw overBudget(kind, body, budget);
  } else {
    const sessionId = AGENTS.map(({ sessionVariable = '' }) => process.env[sessionVariable]).find(Boolean);
    const remember = kind === 'active' ? writeLastState : addToShared;
    await remember(store, { ...entry, sessionId }, complain);
    announce({ path: shardPath(store, kind), written: true });
  }
}

export async function archive(options: ArchiveOptions): Promise<void> {
  const { store } = openStore(options, complain);
  const sessionId = options.sessionId.trim();
  if (sessionId === '') throw new Failure('The session id is empty, so nothing was written.');
  const body = await readInput(options.bodyFile, LARGEST_FILE);
  const project = projectAt(process.cwd());
  announce(await writeArchive(store, { project, body, sessionId, topic: options.slug }, complain));
}

/** A bad file is only warned of: an agent drops the output of a hook that fails. */
export function sessionStart(options: StoreOptions): void {
  const { store, isOn } = openStore(options, complain);
  if (!isOn) return;
  const recollection = recall(store, projectAt(process.cwd()));
  recollection.problems.forEach(complain);
  const text = recollectionText(recollection);
  if (text !== '') print(text);
}

export function consolidateNow(options: StoreOptions): Promise<number> {
  return failingOnProblems(options, async (store, report) => {
    const moved = await exclusively(store, async () => {
      const count = await consolidate(store, report);
      await writeDigests(store, report);
      return count;
    });
    print(`moved ${counted(moved, 'archive')} to ${store.episodic}`);
  });
}

export async function syncNow(options: StoreOptions & { remote?: string }): Promise<void> {
  const { sync } = await import('../memory/sync/sync.ts');
  const { remote } = options;
  // Git would look for a relative path from the store's root.
  const address = remote !== undefined && existsSync(remote) ? resolve(remote) : remote;
  const { received, sent } = await sync(openStore(options, complain).store, address, complain);
  print(`received ${counted(received, 'change')}, sent ${sent}`);
}

export function importOldNotes(paths: string[], options: StoreOptions & { folder?: string }): Promise<number> {
  return failingOnProblems(options, async (store, report) => {
    const { NOTES_FOLDERS, readExportedNotes, readNotesApp } = await import('../memory/notes/note-sources.ts');
    const { importNotes } = await import('../memory/notes/import-notes.ts');
    const folders = options.folder === undefined ? NOTES_FOLDERS : [options.folder];
    const notes = paths.length > 0 ? await Promise.all(paths.map(readExportedNotes)) : [await readNotesApp(folders)];
    const { recognised, files } = await importNotes(store, notes.flat(), report);
    if (recognised === 0) {
      const places = paths.length > 0 ? paths.join(', ') : `the Notes folder ${folders.join(' or ')}`;
      throw new Failure(`No note titled "Session Handoff — …" was imported from ${places}.`);
    }
    const written = files.filter((file) => file.written).length;
    print(
      `imported ${counted(written, 'file')} from ${counted(recognised, 'note')}; ${files.length - written} already there`,
    );
  });
}

function announce({ path, written }: Archived): void {
  print(plainText(`${written ? 'wrote' : 'exists (dedup by session_id)'} ${path}`));
}

/** The work goes on past a bad file, and the exit code says that there was one. */
async function failingOnProblems(
  options: StoreOptions,
  work: (store: MemoryStore, report: Report) => Promise<void>,
): Promise<number> {
  let exitCode = 0;
  await work(openStore(options, complain).store, (problem) => {
    complain(problem);
    exitCode = 1;
  });
  return exitCode;
}
