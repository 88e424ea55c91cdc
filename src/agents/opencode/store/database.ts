// The only way into OpenCode's database, which also holds its credentials.
import { existsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import type * as Sqlite from '@photostructure/sqlite';

/** SQLite itself refuses any query that reads another. */
const READABLE_TABLES = new Set(['session', 'message', 'part', 'event_sequence']);
/** A reader waits only while a log is being recovered. */
const LOCK_TIMEOUT_MS = 2000;

export type Query = <Row>(sql: string, ...values: (string | number)[]) => Row[];

/** Kept, since the library closes a connection only when its statements are collected, and files would run out. */
const readers = new Map<string, Reader>();

/** All of `work` sees the database as it was at one moment, and OpenCode writes on meanwhile. It may be run twice. */
export function inDatabase<Result>(path: string, work: (query: Query) => Result): Result {
  const state = stateOf(path);
  let reader = readers.get(path);
  if (!reader || !isDeepStrictEqual(reader.state, state)) {
    reader?.close();
    readers.delete(path);
    reader = new Reader(path, state);
    readers.set(path, reader);
  }
  const isOvertaken = (): boolean => state.restingSince !== undefined && !isDeepStrictEqual(stateOf(path), state);
  try {
    const result = reader.read(work);
    if (!isOvertaken()) return result;
  } catch (error) {
    if (!isOvertaken()) throw error;
  }
  return inDatabase(path, work);
}

interface FileState {
  inode: number;
  /** When it last changed, if it has no log: nobody then has it open. */
  restingSince?: number;
}

function stateOf(path: string): FileState {
  const { ino, mtimeMs } = statSync(path);
  return { inode: ino, restingSince: existsSync(`${path}-wal`) ? undefined : mtimeMs };
}

class Reader {
  readonly state: FileState;
  readonly #connection: Sqlite.DatabaseSyncInstance;
  readonly #statements = new Map<string, Sqlite.StatementSyncInstance>();

  constructor(path: string, state: FileState) {
    // Here, so that nobody without an OpenCode database waits for it to load.
    const { DatabaseSync, constants } = createRequire(import.meta.url)('@photostructure/sqlite') as typeof Sqlite;
    // Any other reading of one at rest would leave a log and its index in OpenCode's folder.
    const url = new URL(`${pathToFileURL(path)}?${state.restingSince === undefined ? 'mode=ro' : 'immutable=1'}`);
    this.state = state;
    this.#connection = new DatabaseSync(url, { readOnly: true, timeout: LOCK_TIMEOUT_MS });
    this.#connection.setAuthorizer((action, table) => {
      const isForbidden = action === constants.SQLITE_READ && !READABLE_TABLES.has(table ?? '');
      return isForbidden ? constants.SQLITE_DENY : constants.SQLITE_OK;
    });
  }

  read<Result>(work: (query: Query) => Result): Result {
    this.#connection.exec('BEGIN');
    try {
      return work(<Row>(sql: string, ...values: (string | number)[]): Row[] => {
        const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
        this.#statements.set(sql, statement);
        return statement.all(...values) as Row[];
      });
    } finally {
      // Left open, it would keep OpenCode from ever emptying its log.
      if (this.#connection.isTransaction) this.#connection.exec('ROLLBACK');
    }
  }

  close(): void {
    this.#connection.close();
  }
}
