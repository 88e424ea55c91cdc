// The only way into OpenCode's database, which also holds its credentials.
import { existsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type * as Sqlite from '@photostructure/sqlite';

/** SQLite itself refuses any query that reads another. */
const READABLE_TABLES = new Set(['session', 'message', 'part', 'event_sequence']);
/** A reader waits only while a log is being recovered. */
const LOCK_TIMEOUT_MS = 2000;

export type Query = <Row>(sql: string, ...values: (string | number)[]) => Row[];

/** All of `work` sees the database as it was at one moment, and OpenCode writes on meanwhile. It may be run twice. */
export function inDatabase<Result>(path: string, work: (query: Query) => Result): Result {
  const log = `${path}-wal`;
  const { mtimeMs } = statSync(path);
  if (existsSync(log)) return read(path, 'mode=ro', work);
  // Nobody has it open. Any other reading would leave a log and its index in OpenCode's folder.
  const hasChanged = (): boolean => existsSync(log) || statSync(path).mtimeMs !== mtimeMs;
  try {
    const result = read(path, 'immutable=1', work);
    if (!hasChanged()) return result;
  } catch (error) {
    if (!hasChanged()) throw error;
  }
  return inDatabase(path, work);
}

function read<Result>(path: string, mode: string, work: (query: Query) => Result): Result {
  // Here, so that nobody without an OpenCode database waits for it to load.
  const { DatabaseSync, constants } = createRequire(import.meta.url)('@photostructure/sqlite') as typeof Sqlite;
  const url = new URL(`${pathToFileURL(path)}?${mode}`);
  const connection = new DatabaseSync(url, { readOnly: true, timeout: LOCK_TIMEOUT_MS });
  const statements = new Map<string, Sqlite.StatementSyncInstance>();
  try {
    connection.setAuthorizer((action, table) =>
      action === constants.SQLITE_READ && !READABLE_TABLES.has(table ?? '')
        ? constants.SQLITE_DENY
        : constants.SQLITE_OK,
    );
    connection.exec('BEGIN');
    return work(<Row>(sql: string, ...values: (string | number)[]): Row[] => {
      const statement = statements.get(sql) ?? connection.prepare(sql);
      statements.set(sql, statement);
      return statement.all(...values) as Row[];
    });
  } finally {
    connection.close();
  }
}
