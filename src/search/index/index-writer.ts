import { type Document, type Entry, type Identity, TRAIL_STEP } from '../entry.ts';
import { listingOf } from '../query/catalog.ts';
import type { Database } from './database.ts';
import { linesOf, packLines } from './lines.ts';
import { IDS_PER_TIER, OPENING, SCOPES, type Scope, TIERS, type Wording, wordingOf } from './tiers.ts';

const PAGES_PER_STEP = 200;
const SEARCHED_TABLES = ['words', 'phrases', 'paths'] as const;

/** What the index holds of a source. */
export interface Indexed {
  key: string;
  stamp: string;
  entry: Identity | null;
}

/** A source made ready to write, so that the lock is held for the writing alone. */
export interface Prepared extends Indexed {
  entry: Entry | null;
  content?: Wording & { said: Uint8Array; lines: Uint8Array; turns: string };
}

export function prepare(key: string, stamp: string, document: Document | undefined): Prepared {
  if (!document) return { key, stamp, entry: null };
  const { entry, passages } = document;
  const turns = JSON.stringify(passages.map(({ place }) => place?.turn ?? null));
  const said = packLines(linesOf(passages.filter(({ voice }) => voice !== 'output')));
  return { key, stamp, entry, content: { ...wordingOf(document), said, lines: packLines(linesOf(passages)), turns } };
}

/** Every change is one transaction, so any number of copies may write, and any may be killed. */
export class IndexWriter {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  all(): Indexed[] {
    return this.#database.json(`
      SELECT json_group_array(json_object('key', key, 'stamp', stamp, 'entry', json(entry))) FROM sources`);
  }

  stampOf(key: string): unknown {
    return this.#database.value('SELECT stamp FROM sources WHERE key = ?', key);
  }

  write(batch: readonly Prepared[]): void {
    this.#database.transaction(() => {
      for (const { key } of batch) this.#remove(key);
      const written = batch.flatMap(({ key, stamp, entry, content }) => {
        const sql = 'INSERT INTO sources (key, stamp, entry) VALUES (?, ?, ?)';
        const id = this.#database.run(sql, key, stamp, entry && JSON.stringify(entry));
        if (entry) this.#list(id, entry);
        return content ? { id, ...content } : [];
      });
      for (const { id, turns, said, lines } of written)
        this.#database.run('INSERT INTO texts VALUES (?, ?, ?, ?)', id, turns, said, lines);
      // In the order of their rows: FTS5 starts a new segment whenever a row comes before the last.
      for (const tier of TIERS.keys()) {
        for (const { id, tiers, joints } of written) {
          this.#addRow('words', tier * IDS_PER_TIER + id, tiers[tier]);
          this.#addRow('paths', tier * IDS_PER_TIER + id, joints[tier]);
        }
      }
      for (const { id, sequence } of written) this.#addRow('phrases', id, sequence);
      for (const scope of SCOPES)
        this.#addSpellings(
          scope,
          written.map(({ spellings }) => spellings[scope]),
        );
    });
  }

  remove(keys: readonly string[]): void {
    if (keys.length === 0) return;
    this.#database.transaction(() => {
      for (const key of keys) this.#remove(key);
    });
  }

  /** Merges what many batches have left in pieces, a little at each step. A word is then found in one look-up. */
  *compact(): Generator<void> {
    const changes = (): number => Number(this.#database.value('SELECT total_changes()'));
    for (const table of SEARCHED_TABLES) {
      // By FTS5's rules, a negative count starts the merge, and a step that changes under two rows has ended it.
      for (let pages = -PAGES_PER_STEP, before = -2; changes() - before >= 2; pages = PAGES_PER_STEP) {
        before = changes();
        this.#database.run(`INSERT INTO ${table} (${table}, rank) VALUES ('merge', ?)`, pages);
        yield;
      }
    }
    this.#database.execute('PRAGMA incremental_vacuum');
  }

  oweScrub(): void {
    this.#database.run('INSERT INTO scrubs_owed DEFAULT VALUES');
  }

  /** What was removed can no longer be found, but stays in the file until this has rewritten it. */
  scrubIfOwed(): void {
    const owed = this.#database.value('SELECT max(id) FROM scrubs_owed');
    if (owed === null) return;
    for (const table of SEARCHED_TABLES) this.#database.execute(`INSERT INTO ${table} (${table}) VALUES ('optimize')`);
    this.#database.execute(`
      DELETE FROM spellings WHERE word NOT IN (SELECT term FROM indexed_words);
      DELETE FROM openings WHERE (scope, opening) NOT IN (SELECT scope, substr(word, 1, ${OPENING}) FROM spellings);
      VACUUM;
      DELETE FROM scrubs_owed WHERE id <= ${Number(owed)};
      PRAGMA wal_checkpoint(TRUNCATE);`);
  }

  #addRow(table: (typeof SEARCHED_TABLES)[number], row: number, text: string | undefined): void {
    if (text) this.#database.run(`INSERT INTO ${table} (rowid, text) VALUES (?, ?)`, row, text);
  }

  #list(id: number, entry: Entry): void {
    const { trail = '' } = entry;
    const row = { ...listingOf(id, entry), firstStep: trail.slice(0, TRAIL_STEP) || null, trail };
    const names = Object.keys(row);
    this.#database.run(`INSERT INTO listings (${names}) VALUES (${names.map(() => '?')})`, ...Object.values(row));
  }

  #addSpellings(scope: Scope, lists: readonly string[][]): void {
    const distinct = new Set<string>();
    for (const list of lists) for (const word of list) distinct.add(word);
    const words = JSON.stringify([...distinct]);
    this.#database.run('INSERT OR IGNORE INTO spellings SELECT ?, value FROM json_each(?)', scope, words);
    const openings = `SELECT ?, substr(value, 1, ${OPENING}) FROM json_each(?)`;
    this.#database.run(`INSERT OR IGNORE INTO openings ${openings}`, scope, words);
  }

  #remove(key: string): void {
    const id = this.#database.value('DELETE FROM sources WHERE key = ? RETURNING id', key);
    if (typeof id !== 'number') return;
    this.#database.run('DELETE FROM listings WHERE id = ?', id);
    this.#database.run('DELETE FROM texts WHERE id = ?', id);
    this.#database.run('DELETE FROM phrases WHERE rowid = ?', id);
    for (const tier of TIERS.keys()) {
      this.#database.run('DELETE FROM words WHERE rowid = ?', tier * IDS_PER_TIER + id);
      this.#database.run('DELETE FROM paths WHERE rowid = ?', tier * IDS_PER_TIER + id);
    }
  }
}
