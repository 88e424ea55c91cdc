import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { confined, isWithin } from '../platform/confined.ts';
import { codeOf, Failure, messageOf } from '../platform/failure.ts';
import type { Settings } from '../settings/definitions.ts';
import { readText } from '../store/read-text.ts';
import { grouped } from '../text/wording.ts';
import { type Memo, type MemoKind, parseMemo } from './memo.ts';

export type MemorySettings = Pick<
  Settings,
  'root' | 'agentId' | 'episodicDir' | 'lessonsFile' | 'privateBudget' | 'sharedBudget' | 'staleDays'
>;

export interface StoredMemo extends Memo {
  path: string;
}

/** Takes what went wrong with one file, so that the others can still be read. */
export type Report = (problem: string) => void;

const FOLDERS: Record<MemoKind, string> = { active: 'Active', shared: 'Shared', archive: 'Archive' };

/** One for each machine or role, and its conflict copies. Every session's start reads them. */
const MOST_SHARDS = 1000;
const MOST_ENTRIES = 50_000;

/** Where the store's files lie, and how they are read. Every path that it reads or gives is inside the store. */
export class MemoryStore {
  readonly root: string;
  readonly episodic: string;
  readonly agent: string;

  constructor(readonly settings: MemorySettings) {
    this.root = settings.root;
    this.episodic = resolve(settings.root, settings.episodicDir);
    this.agent = settings.agentId;
  }

  asAgent(agentId: string): MemoryStore {
    return new MemoryStore({ ...this.settings, agentId });
  }

  folder(kind: MemoKind): string {
    return join(this.root, FOLDERS[kind]);
  }

  /** Refuses a path that a link leads out of the root, or out of an episodic folder that was set to lie elsewhere. */
  confine(path: string): string {
    return confined(isWithin(this.root, path) ? this.root : this.episodic, path);
  }

  /** The names in a folder; none if it is not there. */
  list(folder: string): string[] {
    const most = [this.folder('active'), this.folder('shared')].includes(folder) ? MOST_SHARDS : MOST_ENTRIES;
    try {
      const names = readdirSync(folder);
      if (names.length > most) throw new Error(`it has more than ${grouped(most)} entries. Move some out`);
      return names;
    } catch (error) {
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
      throw new Failure(`Cannot list ${folder}: ${messageOf(error)}.`);
    }
  }

  read(path: string, kind: MemoKind): StoredMemo {
    const text = readText(this.confine(path));
    if (!/[^\s\0]/.test(text)) {
      throw new Failure(`${path}:1: the file is empty. If it is not still being synced, delete it.`);
    }
    return { ...parseMemo(text, path, kind), path };
  }

  tryRead(path: string, kind: MemoKind, report: Report = () => {}): StoredMemo | undefined {
    try {
      return this.read(path, kind);
    } catch (error) {
      report(messageOf(error));
      return undefined;
    }
  }
}
