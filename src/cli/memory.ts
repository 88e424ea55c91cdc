import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { AGENTS } from '../agents/registry.ts';
import { definitionOf, loadSettings } from '../agents/settings.ts';
import { projectAt } from '../git/project.ts';
import type { Archived } from '../memory/archive.ts';
import { consolidate, writeDigests } from '../memory/consolidate.ts';
import { recall, recollectionText } from '../memory/recall.ts';
import { addToShared, overBudget, writeArchive, writeLastState, writeShard } from '../memory/remember.ts';
import { type ShardKind, shardPath } from '../memory/shards.ts';
import { MemoryStore } from '../memory/store.ts';
import { exclusively, storable } from '../memory/writing.ts';
import { Failure } from '../platform/failure.ts';
import { parseAgentId } from '../settings/agent-id.ts';
import { LARGEST_FILE } from '../store/read-text.ts';
import { plainText } from '../text/plain-text.ts';
import { counted } from '../text/wording.ts';
import { complain, print } from './output.ts';
import { readInput } from './read-input.ts';

export interface StoreOptions {
  root?: string;
  agent?: string;
  episodicDir?: string;
  staleDays?: string;
}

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
  const { store, isOn } = openStore(options);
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
  const { store } = openStore(options);
  const sessionId = options.sessionId.trim();
  if (sessionId === '') throw new Failure('The session id is empty, so nothing was written.');
  const body = await readInput(options.bodyFile, LARGEST_FILE);
  const project = projectAt(process.cwd());
  announce(await writeArchive(store, { project, body, sessionId, topic: options.slug }, complain));
}

/** A bad file is only warned of: an agent drops the output of a hook that fails. */
export function sessionStart(options: StoreOptions): void {
  const { store, isOn } = openStore(options);
  if (!isOn) return;
  const recollection = recall(store, projectAt(process.cwd()));
  recollection.problems.forEach(complain);
  const text = recollectionText(recollection);
  if (text !== '') print(text);
}

export async function consolidateNow(options: StoreOptions): Promise<void> {
  const { store } = openStore(options);
  const moved = await exclusively(store, async () => {
    const count = await consolidate(store, failLater);
    await writeDigests(store, failLater);
    return count;
  });
  print(`moved ${counted(moved, 'archive')} to ${store.episodic}`);
}

export async function syncNow(options: StoreOptions & { remote?: string }): Promise<void> {
  const { sync } = await import('../memory/sync/sync.ts');
  const { remote } = options;
  // Git would look for a relative path from the store's root.
  const address = remote !== undefined && existsSync(remote) ? resolve(remote) : remote;
  const { received, sent } = await sync(openStore(options).store, address, complain);
  print(`received ${counted(received, 'change')}, sent ${sent}`);
}

export async function importOldNotes(paths: string[], options: StoreOptions & { folder?: string }): Promise<void> {
  const { store } = openStore(options);
  const { NOTES_FOLDERS, readExportedNotes, readNotesApp } = await import('../memory/notes/note-sources.ts');
  const { importNotes } = await import('../memory/notes/import-notes.ts');
  const folders = options.folder === undefined ? NOTES_FOLDERS : [options.folder];
  const notes = paths.length > 0 ? await Promise.all(paths.map(readExportedNotes)) : [await readNotesApp(folders)];
  const { recognised, files } = await importNotes(store, notes.flat(), failLater);
  if (recognised === 0) {
    const places = paths.length > 0 ? paths.join(', ') : `the Notes folder ${folders.join(' or ')}`;
    throw new Failure(`No note titled "Session Handoff — …" was imported from ${places}.`);
  }
  const written = files.filter((file) => file.written).length;
  print(
    `imported ${counted(written, 'file')} from ${counted(recognised, 'note')}; ${files.length - written} already there`,
  );
}

/** The store that the flags and settings name. To go on under another agent id than the one given would mislead. */
function openStore({ root, agent, episodicDir, staleDays }: StoreOptions): { store: MemoryStore; isOn: boolean } {
  if (agent !== undefined && !parseAgentId(agent)) {
    throw new Failure(`Refusing the agent id ${JSON.stringify(agent)}: expected ${definitionOf('agentId').expected}.`);
  }
  const { settings, warnings, rejected } = loadSettings({ root, agentId: agent, episodicDir, staleDays });
  if (rejected.agentId) throw new Failure(`Refusing the agent id in ${rejected.agentId}`);
  warnings.forEach(complain);
  return { store: new MemoryStore(settings), isOn: settings.memory === 'on' };
}

function announce({ path, written }: Archived): void {
  print(plainText(`${written ? 'wrote' : 'exists (dedup by session_id)'} ${path}`));
}

/** The work goes on past a bad file, and the exit code says that there was one. */
function failLater(problem: string): void {
  complain(problem);
  process.exitCode = 1;
}
