import { type Facts, TRAIL_STEP } from '../entry.ts';
import type { Database } from '../index/database.ts';

export interface Listing {
  id: number;
  facts: Facts;
}

/** The facts of every entry, held in memory so that ranking and filtering need no query. */
export class Catalog {
  /** Newest first. */
  listings: Listing[] = [];
  lastId = 0;
  readonly #database: Database;
  #all: Listing[] = [];
  #state?: unknown;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Takes in what any copy has written since the last call. True if there was anything. */
  catchUp(): boolean {
    const state = this.#database.value("SELECT data_version || ' ' || total_changes() FROM pragma_data_version");
    if (state === this.#state) return false;
    const added = this.#database.json<Listing[]>(
      `SELECT '[' || ifnull(group_concat('{"id":' || id || ',"facts":' || facts || '}'), '') || ']' FROM listings WHERE id > ?`,
      this.lastId,
    );
    this.#state = state;
    this.lastId = added.reduce((last, { id }) => Math.max(last, id), this.lastId);
    this.#all = [...this.#stillListed(), ...added];
    this.listings = withoutResumed(this.#all.sort((a, b) => b.facts.updatedAt - a.facts.updatedAt));
    return true;
  }

  #stillListed(): Listing[] {
    if (this.#all.length === 0) return [];
    const present = new Set(this.#database.json<number[]>('SELECT json_group_array(id) FROM listings'));
    return this.#all.filter(({ id }) => present.has(id));
  }
}

/** Leaves out a session if a newer one holds all its prompts. Two that forked and both went on are both kept. */
function withoutResumed(newestFirst: readonly Listing[]): Listing[] {
  const trailsByStart = new Map<string, string[]>();
  return newestFirst.filter(({ facts: { trail } }) => {
    if (!trail) return true;
    const start = trail.slice(0, TRAIL_STEP);
    const newer = trailsByStart.get(start) ?? [];
    trailsByStart.set(start, [...newer, trail]);
    return !newer.some((other) => other.startsWith(trail));
  });
}
