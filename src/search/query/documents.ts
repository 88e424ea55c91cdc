import { LRUCache } from 'lru-cache';
import type { Entry } from '../entry.ts';
import type { Database } from '../index/database.ts';
import { fold } from '../words.ts';
import type { Text } from './highlighter.ts';

const CACHED_ENTRIES = 2000;
const CACHED_CHARACTERS = 4_000_000;

/** What is shown of the rows in view. A document that changes gets a new id, so nothing here goes stale. */
export class Documents {
  readonly #entries: LRUCache<number, Entry>;
  readonly #texts: LRUCache<number, Text>;

  constructor(database: Database) {
    this.#entries = new LRUCache({
      max: CACHED_ENTRIES,
      memoMethod: (id) => database.json<Entry>('SELECT entry FROM sources WHERE id = ?', id),
    });
    this.#texts = new LRUCache({
      maxSize: CACHED_CHARACTERS,
      sizeCalculation: ({ lines }) => lines.length + 1,
      memoMethod(id) {
        const lines = String(database.value('SELECT lines FROM texts WHERE id = ?', id) ?? '');
        return { lines, folded: fold(lines) };
      },
    });
  }

  entry(id: number): Entry {
    return this.#entries.memo(id);
  }

  text(id: number): Text {
    return this.#texts.memo(id);
  }
}
