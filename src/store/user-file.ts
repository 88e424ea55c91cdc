import { chmodSync, constants, copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { destinationOf } from '../platform/confined.ts';
import { codeOf, Failure, messageOf } from '../platform/failure.ts';
import { draftOf } from './files.ts';

const BOM = '\ufeff';

/** One of the user's own settings files. It keeps its link, its mode and its byte order mark through a change. */
export class UserFile {
  readonly path: string;
  /** Absent when there is no such file. */
  readonly text?: string;
  readonly #mark: string = '';

  constructor(path: string) {
    this.path = path;
    try {
      const whole = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
      this.#mark = whole.startsWith(BOM) ? BOM : '';
      this.text = whole.slice(this.#mark.length);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return;
      const cause = codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'it is not UTF-8' : messageOf(error);
      throw new Failure(`Cannot read ${path}: ${cause}. Nothing was changed.`);
    }
  }

  /** Returns the copy's path, unless there is nothing to copy. */
  backUp(): string | undefined {
    if (this.text === undefined) return undefined;
    const stem = `${this.path}.handoff-tui-${new Date().toISOString().replace(/\D/g, '')}`;
    const backup = existsSync(`${stem}.bak`) ? `${stem}-${process.pid}.bak` : `${stem}.bak`;
    this.#writing(() => {
      copyFileSync(this.path, backup, constants.COPYFILE_EXCL);
      chmodSync(backup, statSync(this.path).mode);
    });
    return backup;
  }

  write(text: string): void {
    this.#writing(() => {
      const destination = destinationOf(this.path);
      mkdirSync(dirname(destination), { recursive: true, mode: 0o700 });
      const draft = draftOf(this.#mark + text);
      // Without a mode, the file keeps its own.
      writeFileAtomic.sync(destination, '', this.text === undefined ? draft : { ...draft, mode: undefined });
    });
  }

  remove(): void {
    this.#writing(() => rmSync(destinationOf(this.path)));
  }

  #writing(write: () => void): void {
    try {
      write();
    } catch (error) {
      throw new Failure(`Cannot write ${this.path}: ${messageOf(error)}. Nothing was changed.`);
    }
  }
}
