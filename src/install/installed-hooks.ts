import { existsSync } from 'node:fs';
import type { Agent, HookSetup } from '../agents/agent.ts';
import { hookTable } from '../agents/hooks/hook-protocol.ts';
import { type Allowance, withAllowed, withoutAllowed } from './allowed-tools.ts';
import {
  entriesIn,
  type HookTable,
  holdsExactly,
  isOurs,
  tableIn,
  withEntries,
  withoutEntries,
} from './hook-entries.ts';
import { installedHookCommand, LAUNCHER, writeLauncher } from './launcher.ts';
import { ReversibleFile } from './reversible-file.ts';

/** Our hooks in one agent's own settings. Making one throws a `Failure` if the file does not parse. */
export class InstalledHooks {
  readonly path: string;
  readonly wanted: HookTable;
  /** For an agent that would ask before each look-up. */
  readonly allowance?: Allowance;
  readonly #file: ReversibleFile;
  readonly #table: Record<string, unknown[]>;

  constructor(agent: Agent, setup: HookSetup, version: string | undefined) {
    const list = setup.server?.allowedAt;
    this.path = setup.hookFile;
    this.wanted = hookTable(setup.hooksToInstall(version), (spec) => installedHookCommand(agent.id, spec));
    this.allowance = list && { list, tools: Object.values(agent.recall?.tools ?? {}) };
    this.#file = new ReversibleFile(this.path);
    this.#table = tableIn(this.#file.text, this.path);
  }

  get state(): 'absent' | 'installed' | 'outdated' {
    if (!entriesIn(this.#table).some(isOurs)) return 'absent';
    return holdsExactly(this.#table, this.wanted) && existsSync(LAUNCHER) ? 'installed' : 'outdated';
  }

  /** Returns the backup's path, if one was made. */
  install({ allowsTools }: { allowsTools: boolean }): string | undefined {
    writeLauncher();
    const before = this.#file.text;
    const hooked = holdsExactly(this.#table, this.wanted)
      ? before
      : withEntries(withoutEntries(before, this.path), this.wanted);
    const text = allowsTools && this.allowance ? withAllowed(hooked, this.allowance, this.path) : hooked;
    if (text === before) return undefined;
    tableIn(text, this.path);
    return this.#file.install(text, this.state === 'absent');
  }

  /** Returns the backup's path, if the file had changed since the install and so one was made. */
  uninstall(): string | undefined {
    if (this.state === 'absent') return undefined;
    return this.#file.uninstall((text) => {
      const unhooked = withoutEntries(text, this.path);
      return this.allowance ? withoutAllowed(unhooked, this.allowance) : unhooked;
    });
  }
}
