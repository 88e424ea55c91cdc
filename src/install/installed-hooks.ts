import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Agent, HookSetup } from '../agents/agent.ts';
import { hookTable } from '../agents/hooks/hook-protocol.ts';
import { directories } from '../platform/directories.ts';
import { folderNameFor, replaceFile } from '../store/files.ts';
import { UserFile } from '../store/user-file.ts';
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

const FORMAT_VERSION = 1;

/** The tools that we replace, by what their hook commands hold. */
const REPLACED_TOOLS: Record<string, RegExp> = {
  'claude-code-context-handoff': /context-handoff|pre-compact-handoff|session-(restore|end-handoff)/,
  'codex-context-handover': /(codex|context)[-_]handover/,
  'claude-session-handoff': /session-handoff|handoff_cli/,
};

/** Lets an uninstall give the file back byte for byte, if nobody has changed it since. No backup: there was none. */
const Note = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(FORMAT_VERSION), installed: v.string(), backup: v.optional(v.string()) }),
);

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Our hooks in one agent's own settings. Making one throws a `Failure` if the file does not parse. */
export class InstalledHooks {
  readonly path: string;
  readonly wanted: HookTable;
  readonly #file: UserFile;
  readonly #table: Record<string, unknown[]>;
  readonly #notePath: string;

  constructor(agent: Agent, setup: HookSetup, version: string | undefined) {
    this.path = setup.hookFile;
    this.wanted = hookTable(setup.hooksToInstall(version), (spec) => installedHookCommand(agent.id, spec));
    this.#file = new UserFile(this.path);
    this.#table = tableIn(this.#file.text ?? '', this.path);
    this.#notePath = join(directories.data, 'installs', `${folderNameFor(this.path)}.json`);
  }

  get state(): 'absent' | 'installed' | 'outdated' {
    if (!entriesIn(this.#table).some(isOurs)) return 'absent';
    return holdsExactly(this.#table, this.wanted) && existsSync(LAUNCHER) ? 'installed' : 'outdated';
  }

  get replacedTools(): string[] {
    const others = entriesIn(this.#table).filter((entry) => !isOurs(entry));
    return Object.keys(REPLACED_TOOLS).filter((tool) =>
      others.some(({ command }) => REPLACED_TOOLS[tool]?.test(command)),
    );
  }

  /** Returns the backup's path, if one was made. */
  install(): string | undefined {
    writeLauncher();
    if (holdsExactly(this.#table, this.wanted)) return undefined;
    const isFirst = this.state === 'absent';
    const text = withEntries(withoutEntries(this.#file.text ?? '', this.path), this.wanted);
    tableIn(text, this.path);
    const backup = this.#file.backUp();
    if (isFirst)
      replaceFile(this.#notePath, JSON.stringify({ version: FORMAT_VERSION, installed: hashOf(text), backup }));
    this.#file.write(text);
    return backup;
  }

  /** Returns the backup's path, if the file had changed since the install and so one was made. */
  uninstall(): string | undefined {
    const { text } = this.#file;
    if (text === undefined || this.state === 'absent') return undefined;
    const backup = this.#restore(text) ? undefined : this.#takeOut(text);
    rmSync(this.#notePath, { force: true });
    return backup;
  }

  #restore(text: string): boolean {
    const note = v.safeParse(Note, existsSync(this.#notePath) && readFileSync(this.#notePath, 'utf8'));
    if (!note.success || note.output.installed !== hashOf(text)) return false;
    const { backup } = note.output;
    if (backup === undefined) {
      this.#file.remove();
      return true;
    }
    const before = new UserFile(backup).text;
    if (before === undefined) return false;
    this.#file.write(before);
    rmSync(backup);
    return true;
  }

  #takeOut(text: string): string | undefined {
    const rest = withoutEntries(text, this.path);
    const backup = this.#file.backUp();
    this.#file.write(rest);
    return backup;
  }
}
