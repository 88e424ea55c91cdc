import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { ExtensionSetup } from '../agents/agent.ts';
import { orUndefined } from '../platform/failure.ts';
import { replaceFile } from '../store/files.ts';
import { parseUserJson, withValue } from '../text/json-text.ts';
import { withoutValue } from './json-removal.ts';
import { ReversibleFile } from './reversible-file.ts';

/** A folder of ours among one agent's extensions. Making one throws a `Failure` if their list does not parse. */
export class InstalledExtension {
  readonly path: string;
  readonly #setup: ExtensionSetup;
  readonly #list: ReversibleFile;
  readonly #entry: unknown;

  constructor(setup: ExtensionSetup) {
    this.path = setup.folder;
    this.#setup = setup;
    this.#list = new ReversibleFile(setup.entry.file);
    this.#entry = parseUserJson(this.#list.text, setup.entry.file)[setup.entry.key];
  }

  get state(): 'absent' | 'installed' | 'outdated' {
    if (!existsSync(this.path) && this.#entry === undefined) return 'absent';
    const isWritten = ([name, content]: [string, string]): boolean =>
      orUndefined(() => readFileSync(join(this.path, name), 'utf8')) === content;
    return this.#isListed && Object.entries(this.#setup.files).every(isWritten) ? 'installed' : 'outdated';
  }

  get #isListed(): boolean {
    return isDeepStrictEqual(this.#entry, this.#setup.entry.value);
  }

  /** The entry comes first and goes last, since it may be what keeps the extension off. */
  install(): void {
    const { files, entry } = this.#setup;
    if (!this.#isListed) {
      const text = withValue(this.#list.text.trim() ? this.#list.text : '{}\n', [entry.key], entry.value);
      this.#list.install(text, this.#entry === undefined);
    }
    for (const [name, content] of Object.entries(files)) replaceFile(join(this.path, name), content);
  }

  uninstall(): void {
    rmSync(this.path, { recursive: true, force: true });
    if (this.#entry !== undefined) this.#list.uninstall((text) => withoutValue(text, [this.#setup.entry.key]));
    const folder = dirname(this.path);
    // A link to a folder stays.
    orUndefined(() => readdirSync(folder).length === 0 && rmdirSync(folder));
  }
}
