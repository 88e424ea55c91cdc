import { join, sep } from 'node:path';
import type { Entry, EntryKind } from '../entry.ts';
import type { Database } from '../index/database.ts';
import { projectOf } from '../projects.ts';

/** What filters and ranking know of an entry. A text that it lacks is empty. */
export interface Facts {
  /** Of its rows in the index. */
  id: number;
  entryId: string;
  kind: EntryKind;
  agent: string;
  sessionId: string;
  directory: string;
  branch: string;
  projectId: string;
  projectName: string;
  projectDirectory: string;
  updatedAt: number;
}

/** The facts of some entries, by column. */
export interface Listings {
  column<Name extends keyof Facts>(name: Name): readonly Facts[Name][];
}

export function listingOf(id: number, entry: Entry): Facts {
  const { kind, agent, sessionId = '', directory, branch = '', updatedAt } = entry;
  const { id: projectId = '', name: projectName = '', directory: projectDirectory = '' } = entry.project ?? {};
  const project = { projectId, projectName, projectDirectory };
  return { id, entryId: entry.id, kind, agent, sessionId, directory, branch, ...project, updatedAt };
}

export type Relative = Pick<Facts, 'id' | 'kind' | 'sessionId'>;

const NEWEST_FIRST = 'ORDER BY updatedAt DESC, id';

/**
 * The facts of every entry at one moment, newest first; an entry is known by its place in that order. They are held
 * by column, and each is read when it is first needed: ten thousand whole rows would take five times as long.
 */
export class Catalog implements Listings {
  /** One more than the highest. */
  readonly idLimit: number;
  readonly #database: Database;
  readonly #columns: { [Name in keyof Facts]?: Facts[Name][] } = {};

  constructor(database: Database) {
    this.#database = database;
    this.idLimit = Number(database.value('SELECT max(id) FROM sources')) + 1;
  }

  column<Name extends keyof Facts>(name: Name): readonly Facts[Name][] {
    this.#columns[name] ??= this.#database.json(
      `SELECT json_group_array(${name}) FROM (SELECT ${name} FROM listings ${NEWEST_FIRST})`,
    );
    return this.#columns[name] ?? [];
  }

  /** The ids of the entries in a folder or below it, or in another worktree of its repository. */
  within(folder: string): number[] {
    const sql = `SELECT json_group_array(id) FROM listings
      WHERE directory = ?1 OR substr(directory, 1, length(?2)) = ?2 OR projectId = ?3`;
    return this.#database.json(sql, folder, join(folder, sep), projectOf(folder)?.id ?? null);
  }

  /** All that is no session, and the sessions that a handoff or a memory among it came from. */
  notesAndSources(): Relative[] {
    return this.#database.json(`
      SELECT json_group_array(json_object('id', id, 'kind', kind, 'sessionId', sessionId) ${NEWEST_FIRST}) FROM listings
      WHERE kind <> 'session' OR sessionId IN (SELECT sessionId FROM listings WHERE kind IN ('handoff', 'memory'))`);
  }

  /** The ids of the sessions of which a newer one holds all the prompts. Two that forked and both went on are not. */
  resumed(): Set<number> {
    const related = this.#database.json<[id: number, firstStep: string, trail: string][]>(`
      SELECT json_group_array(json_array(id, firstStep, trail) ${NEWEST_FIRST}) FROM listings
      WHERE firstStep IN (SELECT firstStep FROM listings GROUP BY firstStep HAVING count(*) > 1)`);
    const trailsByStart = new Map<string, string[]>();
    const resumed = new Set<number>();
    for (const [id, firstStep, trail] of related) {
      const newer = trailsByStart.get(firstStep) ?? [];
      if (newer.some((other) => other.startsWith(trail))) resumed.add(id);
      else trailsByStart.set(firstStep, [...newer, trail]);
    }
    return resumed;
  }
}
