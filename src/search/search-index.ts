import { dirname } from 'node:path';
import { codeOf, Failure, messageOf } from '../platform/failure.ts';
import type { Forgotten } from './forgetting/forget-session.ts';
import { Database, INDEX_PATH, isDamage } from './index/database.ts';
import { IndexWriter } from './index/index-writer.ts';
import type { Progress } from './index/refresh.ts';
import { type Recalled, type RecallRequest, type Results, Searcher, type SearchRequest } from './query/searcher.ts';
import type { Change } from './record/exclusions.ts';
import type { SourceSetup } from './sources/find-sources.ts';

export interface IndexSetup extends SourceSetup {
  /** Told when the index has been thrown away. It is empty until the next `refresh` has run. */
  onDamage(notice: string): void;
  /** Told when another process has done that. */
  onReplaced?(): void;
}

export type ProjectChange = Exclude<Change, { type: 'forget' }>;

interface Connection {
  database: Database;
  writer: IndexWriter;
  searcher: Searcher;
}

/** The one index over every session, handoff, bundle and memory. */
export class SearchIndex {
  readonly #setup: IndexSetup;
  #connection?: Connection;

  constructor(setup: IndexSetup) {
    this.#setup = setup;
  }

  search(request: SearchRequest): Promise<Results> {
    return this.#use(({ searcher }) => searcher.search(request));
  }

  recall(request: RecallRequest): Promise<Recalled[]> {
    return this.#use(({ searcher }) => searcher.recall(request));
  }

  /** The sessions whose keys it is to `leave` stay as they are: their transcripts are being read some other way. */
  async refresh(onProgress: (progress: Progress) => void = () => {}, leave: readonly string[] = []): Promise<Progress> {
    // The readers are most of our code, and a first search need not wait for them.
    const { findSources } = await import('./sources/find-sources.ts');
    const { refresh } = await import('./index/refresh.ts');
    return this.#use(({ database, writer }) =>
      database.isReadOnly
        ? {
            done: 0,
            total: 0,
            skipped: [],
            notice: 'The search index cannot be written from here, and may be out of date.',
          }
        : refresh(writer, (indexed) => findSources(this.#setup, indexed), onProgress, leave),
    );
  }

  holds(id: string): Promise<boolean> {
    return this.#use(({ writer }) => writer.all().some(({ entry }) => entry?.id === id));
  }

  /** Excludes a project for good, or includes it again. */
  async change(change: ProjectChange): Promise<void> {
    const { Exclusions } = await import('./record/exclusions.ts');
    const { purge } = await import('./index/refresh.ts');
    Exclusions.record(change);
    await this.#use(({ writer }) => purge(writer, writer.all()));
  }

  /** Takes a session out of all that we store. The index's file is rewritten, which takes as long as copying it would. */
  async forget(id: string): Promise<Forgotten> {
    const { forgetSession } = await import('./forgetting/forget-session.ts');
    const { purge } = await import('./index/refresh.ts');
    const forgotten = await forgetSession(id, this.#setup.settings);
    await this.#use(({ writer }) => {
      writer.remove(forgotten.changed);
      purge(writer, writer.all());
      writer.oweScrub();
    });
    // What was rewritten without it comes back into search.
    await this.refresh();
    await this.#use(({ writer }) => writer.scrubIfOwed());
    return forgotten;
  }

  /** After a project has been excluded, this rewrites the file. */
  async close(): Promise<void> {
    if (this.#connection?.database.isReadOnly === false) await this.#use(({ writer }) => writer.scrubIfOwed());
    this.#disconnect();
  }

  /** If the file proves damaged, the work is done once more on a new one. */
  async #use<Result>(work: (connection: Connection) => Result | Promise<Result>, mayRetry = true): Promise<Result> {
    let used: Connection | undefined;
    try {
      used = this.#connect();
      return await work(used);
    } catch (error) {
      const wasReplaced = used !== undefined && used !== this.#connection;
      if (!mayRetry || !(wasReplaced || isDamage(error))) throw worded(error);
      if (!wasReplaced) this.#discard('The search index was damaged, and is being built again.');
      return this.#use(work, false);
    }
  }

  #connect(): Connection {
    if (this.#connection?.database.isDeleted) {
      this.#disconnect();
      this.#setup.onReplaced?.();
    }
    this.#connection ??= this.#open();
    const { database } = this.#connection;
    if (!database.isRedactedOtherwise) return this.#connection;
    if (database.isReadOnly)
      throw new Failure('The search index may hold what has since been masked, and cannot be built again from here.');
    this.#discard('What is redacted has changed, so the search index is being built again.');
    this.#connection = this.#open();
    return this.#connection;
  }

  #open(): Connection {
    const database = new Database();
    const searcher = new Searcher(database, { project: this.#setup.project, now: Date.now() });
    return { database, writer: new IndexWriter(database), searcher };
  }

  #discard(notice: string): void {
    this.#disconnect();
    Database.delete();
    this.#setup.onDamage(notice);
  }

  #disconnect(): void {
    this.#connection?.database.close();
    this.#connection = undefined;
  }
}

function worded(error: unknown): unknown {
  if (codeOf(error) === undefined) return error;
  const folder = dirname(INDEX_PATH);
  const mend = 'It needs room and write access there, and may be deleted.';
  return new Failure(`Cannot use the search index in ${folder}: ${messageOf(error)}. ${mend}`, { cause: error });
}
