import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { directories } from '../platform/directories.ts';
import { folderNameFor, replaceFile } from '../store/files.ts';
import { UserFile } from '../store/user-file.ts';

const FORMAT_VERSION = 1;

/** Lets an uninstall give the file back byte for byte, if nobody has changed it since. No backup: there was none. */
const Note = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(FORMAT_VERSION), installed: v.string(), backup: v.optional(v.string()) }),
);

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex');

/** One of the user's settings files, which we add to and can give back. */
export class ReversibleFile {
  readonly #path: string;
  readonly #notePath: string;

  constructor(path: string) {
    this.#path = path;
    this.#notePath = join(directories.data, 'installs', `${folderNameFor(path)}.json`);
  }

  /** Empty if there is no such file. */
  get text(): string {
    return this.#file.text ?? '';
  }

  /** Read anew each time, since an agent may keep its hooks and its servers in one file. */
  get #file(): UserFile {
    return new UserFile(this.#path);
  }

  /** `isFirst` if it holds nothing of ours yet. Returns the backup's path, if one was made. */
  install(text: string, isFirst: boolean): string | undefined {
    const standing = this.#standingNote();
    const made = standing ? undefined : this.#file.backUp();
    const note = { version: FORMAT_VERSION, installed: hashOf(text), backup: standing?.backup ?? made };
    if (isFirst || standing) replaceFile(this.#notePath, JSON.stringify(note));
    this.#file.write(text);
    return made;
  }

  /** Returns the backup's path, if the file had changed since the install and so one was made. */
  uninstall(withoutOurs: (text: string) => string): string | undefined {
    const backup = this.#restore() ? undefined : this.#replace(withoutOurs(this.text));
    rmSync(this.#notePath, { force: true });
    return backup;
  }

  /** Nothing, once the file has been changed. */
  #standingNote(): v.InferOutput<typeof Note> | undefined {
    const note = v.safeParse(Note, existsSync(this.#notePath) && readFileSync(this.#notePath, 'utf8'));
    return note.success && note.output.installed === hashOf(this.text) ? note.output : undefined;
  }

  #restore(): boolean {
    const note = this.#standingNote();
    if (!note) return false;
    if (note.backup === undefined) {
      this.#file.remove();
      return true;
    }
    const before = new UserFile(note.backup).text;
    if (before === undefined) return false;
    this.#file.write(before);
    rmSync(note.backup);
    return true;
  }

  #replace(text: string): string | undefined {
    const backup = this.#file.backUp();
    this.#file.write(text);
    return backup;
  }
}
