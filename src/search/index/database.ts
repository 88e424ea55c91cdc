import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { directories } from '../../platform/directories.ts';
import { codeOf, messageOf } from '../../platform/failure.ts';
import { isOnNetwork } from '../../platform/network-file-system.ts';
import { redactionStamp } from '../../secrets/own-rules.ts';

/** In the file's name, so that two versions of us can run side by side. Raise it when words.ts changes, too. */
const FORMAT_VERSION = 3;
export const INDEX_PATH = pathOfVersion(FORMAT_VERSION);

/** Another copy holds the lock for one batch, or for one scrubbing. */
const LOCK_TIMEOUT_MS = 60_000;

// Text is split into words before it comes here, so the tokenizer has only to split at spaces.
const SCHEMA = `
  -- A source with nothing to find has no entry. An id is never used twice, so that a reader can tell what is new.
  CREATE TABLE sources (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT UNIQUE, stamp TEXT, entry TEXT);
  -- Kept in the order in which the catalog reads them.
  CREATE TABLE listings (
    id INTEGER UNIQUE, entryId TEXT, kind TEXT, agent TEXT, sessionId TEXT, directory TEXT, branch TEXT,
    projectId TEXT, projectName TEXT, projectDirectory TEXT, updatedAt INTEGER, firstStep TEXT, trail TEXT, PRIMARY KEY (updatedAt DESC, id)
  ) WITHOUT ROWID;
  CREATE INDEX listings_by_first_step ON listings (firstStep);
  -- The lines are compressed, and the turn of each is in a JSON array. Most rows find their snippet in what
  -- was said, which is the lines less the outputs, and a fraction of their size.
  CREATE TABLE texts (id INTEGER PRIMARY KEY, turns TEXT, said BLOB, lines BLOB);
  -- Prefixes as long as the verbs that begin thousands of names in code: create, render, update. The shortest are stubs.
  CREATE VIRTUAL TABLE words USING fts5(
    text, tokenize=ascii, content='', contentless_delete=1, detail=none, prefix='3 4 5 6'
  );
  CREATE VIRTUAL TABLE phrases USING fts5(text, tokenize=ascii, content='', contentless_delete=1);
  -- A path could be found as a phrase, but "src" has a million positions.
  CREATE VIRTUAL TABLE paths USING fts5(text, tokenize=ascii, content='', contentless_delete=1, detail=none);
  CREATE VIRTUAL TABLE indexed_words USING fts5vocab(words, row);
  -- What a typo may have meant, and the first letters of those words.
  CREATE TABLE spellings (scope TEXT, word TEXT, PRIMARY KEY (scope, word)) WITHOUT ROWID;
  CREATE TABLE openings (scope TEXT, opening TEXT, PRIMARY KEY (scope, opening)) WITHOUT ROWID;
  -- Has a row from when something is forgotten until the file has been rewritten without it.
  CREATE TABLE scrubs_owed (id INTEGER PRIMARY KEY);
  -- The one row names the rules by which all of this was redacted.
  CREATE TABLE redaction (stamp TEXT);
  PRAGMA user_version = ${FORMAT_VERSION};`;

// By their words, since the binding gives no result code for an error that comes while rows are read.
const LOCKED = /database is locked/;
const DAMAGED = /malformed|corrupt|not a database|no such|unsupported file format|invalid fts5|vtable constructor/;

type Parameter = string | number | Uint8Array | null;

/** The index's file. It is a cache, and may be deleted at any time. */
export class Database {
  /** As in an agent's sandbox. */
  readonly isReadOnly: boolean;
  readonly #connection: DatabaseSyncInstance;
  readonly #inode?: number;
  readonly #statements = new Map<string, StatementSyncInstance>();

  /** The index of that version, and of every one before it. */
  static delete(latest: number = FORMAT_VERSION): void {
    for (let version = 1; version <= latest; version++)
      for (const suffix of ['-wal', '-shm', '-journal', '-probe', ''])
        rmSync(pathOfVersion(version) + suffix, { force: true });
  }

  constructor() {
    this.isReadOnly = existsSync(INDEX_PATH) && !isWritable(INDEX_PATH);
    if (this.isReadOnly) {
      // Without its side files, which a reader cannot make, SQLite has to be told that nobody is writing.
      const mode = existsSync(`${INDEX_PATH}-shm`) ? 'mode=ro' : 'immutable=1';
      this.#connection = new DatabaseSync(new URL(`${pathToFileURL(INDEX_PATH)}?${mode}`), { readOnly: true });
      this.#inode = inodeNow();
      return;
    }
    mkdirSync(dirname(INDEX_PATH), { recursive: true, mode: 0o700 });
    this.#connection = new DatabaseSync(INDEX_PATH, { timeout: LOCK_TIMEOUT_MS });
    this.#inode = inodeNow();
    try {
      this.#chooseJournal();
      const isNew = (): boolean => this.value('PRAGMA user_version') === 0;
      if (isNew()) this.transaction(() => isNew() && this.#create());
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** By the user, or by another copy that found it damaged. */
  get isDeleted(): boolean {
    return inodeNow() !== this.#inode;
  }

  /** The user has since masked a value, or the rules have changed in some other way. */
  get isRedactedOtherwise(): boolean {
    return this.value('SELECT stamp FROM redaction') !== redactionStamp();
  }

  execute(script: string): void {
    this.#connection.exec(script);
  }

  /** Returns the id of the last row inserted. */
  run(sql: string, ...parameters: Parameter[]): number {
    return Number(this.#statement(sql).run(...parameters).lastInsertRowid);
  }

  /** The first column of the first row. */
  value(sql: string, ...parameters: Parameter[]): unknown {
    return Object.values(this.#statement(sql).all(...parameters)[0] ?? {})[0];
  }

  /** For SQL that gives one JSON value: thousands of rows cross into JavaScript far faster that way. */
  json<Value>(sql: string, ...parameters: Parameter[]): Value {
    return JSON.parse(String(this.value(sql, ...parameters)));
  }

  /** A reader sees the index as it was at one moment, and waits for nobody. */
  transaction<Result>(work: () => Result, purpose: 'write' | 'read' = 'write'): Result {
    this.execute(purpose === 'write' ? 'BEGIN IMMEDIATE' : 'BEGIN');
    try {
      const result = work();
      this.execute('COMMIT');
      return result;
    } finally {
      if (this.#connection.isTransaction) this.execute('ROLLBACK');
    }
  }

  close(): void {
    try {
      // SQLite would do this itself on closing, were our statements not kept open until they are collected.
      this.execute('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // The file is damaged, or is not ours to write.
    }
    this.#connection.close();
  }

  #create(): void {
    this.execute(SCHEMA);
    this.run('INSERT INTO redaction VALUES (?)', redactionStamp());
    // What is forgotten from now on would stay in these.
    Database.delete(FORMAT_VERSION - 1);
  }

  #statement(sql: string): StatementSyncInstance {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  /** A write-ahead log is shared through memory, which two machines do not have in common. Readers then wait for a batch. */
  #chooseJournal(): void {
    const mode = isOnNetwork(dirname(INDEX_PATH)) ? 'DELETE' : 'WAL';
    for (const deadline = Date.now() + LOCK_TIMEOUT_MS; ; ) {
      try {
        // Merging leaves a fifth of the pages free. Only an empty file can be set to give them back.
        if (this.value('PRAGMA page_count') === 0) this.execute('PRAGMA auto_vacuum = INCREMENTAL');
        this.execute(`PRAGMA journal_mode = ${mode}; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 8000000`);
        return;
      } catch (error) {
        // When two copies make the file at once, SQLite refuses one of them instead of having it wait.
        if (!LOCKED.test(messageOf(error)) || Date.now() > deadline) throw error;
      }
    }
  }
}

function pathOfVersion(version: number): string {
  return join(directories.cache, 'search', `index-${version}.sqlite`);
}

function inodeNow(): number | undefined {
  return statSync(INDEX_PATH, { throwIfNoEntry: false })?.ino;
}

/** Tried, since a sandbox can refuse what the modes allow; and on another file, since closing ours would drop our locks. */
function isWritable(path: string): boolean {
  try {
    writeFileSync(`${path}-probe`, '');
    return true;
  } catch {
    return false;
  }
}

/** Whether an error says that the file does not hold what we wrote. SQLite keeps no checksum of a row's content. */
export function isDamage(error: unknown): boolean {
  if (error instanceof SyntaxError || codeOf(error)?.startsWith('Z_')) return true;
  return codeOf(error) === 'ERR_SQLITE_ERROR' && DAMAGED.test(messageOf(error));
}
