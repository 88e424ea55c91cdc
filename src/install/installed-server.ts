import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Agent, ServerSetup } from '../agents/agent.ts';
import { INSTALLED_SERVER_NAME } from '../agents/recall-tools.ts';
import type { JsonObject } from '../platform/json.ts';
import { installedServer, SERVER_LAUNCHER, writeServerLauncher } from './launcher.ts';
import { ReversibleFile } from './reversible-file.ts';
import { serverIn, withServer } from './server-entry.ts';

/** The server of the recall tools, in one agent's own settings. One of that name that is not ours is left alone. */
export class InstalledServer {
  readonly path: string;
  readonly #setup: ServerSetup;
  readonly #wanted: JsonObject;
  readonly #file: ReversibleFile;

  constructor(agent: Agent, setup: ServerSetup) {
    this.path = setup.file;
    this.#setup = setup;
    this.#wanted = setup.entryOf(installedServer(agent.id));
    this.#file = new ReversibleFile(this.path);
  }

  /** Throws a `Failure` if the file does not parse. */
  get state(): 'absent' | 'foreign' | 'installed' | 'outdated' {
    const found = serverIn(this.#file.text, this.#setup);
    if (found === undefined) return 'absent';
    if (!JSON.stringify(found).includes(INSTALLED_SERVER_NAME)) return 'foreign';
    // The user may have added keys of their own, such as one that turns it off.
    const isWhole = isDeepStrictEqual({ ...found, ...this.#wanted }, found);
    return isWhole && existsSync(SERVER_LAUNCHER) ? 'installed' : 'outdated';
  }

  /** A file that has nothing of ours need not even parse. */
  get isThere(): boolean {
    return this.#file.text.includes(INSTALLED_SERVER_NAME) && this.state !== 'absent' && this.state !== 'foreign';
  }

  /** Throws a `Failure` now if it cannot be done. What it returns does it, and gives the backup's path if it made one. */
  planInstall(): () => string | undefined {
    const { state } = this;
    const edited = (): string => withServer(this.#file.text, this.#setup, this.#wanted);
    if (state !== 'installed') edited();
    return () => {
      writeServerLauncher();
      return state === 'installed' ? undefined : this.#file.install(edited(), state === 'absent');
    };
  }

  /** Returns the backup's path, if the file had changed since the install and so one was made. */
  uninstall(): string | undefined {
    return this.#file.uninstall((text) => withServer(text, this.#setup, undefined));
  }
}
