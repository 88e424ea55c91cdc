import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import * as v from 'valibot';
import { codeOf, Failure, messageOf } from '../../platform/failure.ts';
import { decodeWithoutLoss } from '../../text/decode-text.ts';
import { grouped } from '../../text/wording.ts';
import type { Note } from './parse-note.ts';

export const NOTES_FOLDERS = ['Claude Workspace', 'Claude 工作區'];
const HTML_FILE = /\.html?$/i;
/** Exporters embed pictures, so this is far more than any note's text. */
const LARGEST_EXPORT = 32 * 2 ** 20;
const MOST_NOTES = 10_000;

/** JavaScript for Automation. The folders' names come as arguments, and are never part of the script. */
const READ_NOTES = `function run(names) {
  const folders = Application('Notes').folders().filter((folder) => names.includes(folder.name()));
  const notes = folders.flatMap((folder) => folder.notes()).filter((note) => /^Session Handoff/.test(note.name()));
  const read = (note) => ({ title: note.name(), html: note.body(), modifiedAt: note.modificationDate() });
  return JSON.stringify(notes.map(read));
}`;

const NotesReply = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(v.object({ title: v.string(), html: v.string(), modifiedAt: v.pipe(v.string(), v.toDate()) })),
);

export async function readNotesApp(folders: string[]): Promise<Note[]> {
  if (process.platform !== 'darwin') {
    throw new Failure('Notes can be read only on macOS. Name the exported HTML files, or their folder.');
  }
  try {
    const { stdout } = await execa('osascript', ['-l', 'JavaScript', '-', ...folders], { input: READ_NOTES });
    return v.parse(NotesReply, stdout);
  } catch (error) {
    throw new Failure(
      `Cannot read Notes (${messageOf(error)}). Let your terminal control it, under Privacy & Security > Automation.`,
    );
  }
}

/** A file, or the HTML files in a folder and below it. */
export async function readExportedNotes(path: string): Promise<Note[]> {
  try {
    if (!(await stat(path)).isDirectory()) return [await readExport(path)];
    const names = (await readdir(path, { recursive: true })).filter((name) => HTML_FILE.test(name)).sort();
    if (names.length > MOST_NOTES) throw new Error(`it has more than ${grouped(MOST_NOTES)} HTML files`);
    const notes: Note[] = [];
    for (const name of names) notes.push(await readExport(join(path, name)));
    return notes;
  } catch (error) {
    throw unreadable(path, error);
  }
}

async function readExport(path: string): Promise<Note> {
  try {
    const stats = await stat(path);
    const { size, mtime } = stats;
    if (!stats.isFile()) throw new Error('it is not a plain file');
    if (size > LARGEST_EXPORT) throw new Error('it is larger than 32 MiB');
    const html = decodeWithoutLoss(await readFile(path));
    return { title: basename(path).replace(HTML_FILE, ''), html, modifiedAt: mtime };
  } catch (error) {
    throw unreadable(path, error);
  }
}

function unreadable(path: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  return new Failure(`Cannot read ${path}: ${codeOf(error) === 'ENOENT' ? 'it is not there' : messageOf(error)}.`);
}
