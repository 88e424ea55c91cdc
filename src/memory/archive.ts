import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { type ArchiveFile, allArchives, namedFor, pathOf } from './archive-files.ts';
import { headlineOf, type Memo } from './memo.ts';
import { archiveName, isSameAgent, slugOf, timeOfArchive } from './names.ts';
import type { MemoryStore, Report, StoredMemo } from './store.ts';
import { storable, writeMemo } from './writing.ts';

/** Enough to tell a topic by, and it leaves room in a name for a counter. */
const TOPIC_WORDS = 6;
const TOPIC_LENGTH = 72;

export interface Archived {
  path: string;
  /** False if it was there already. */
  written: boolean;
}

export function topicOf(body: string): string {
  return slugOf(headlineOf({ body })).split('-').slice(0, TOPIC_WORDS).join('-');
}

export function freeName({ updatedAt, agent }: Memo, topic: string, isTaken: (name: string) => boolean): string {
  let name = archiveName(updatedAt, agent, topic);
  for (let count = 2; isTaken(name); count++) {
    name = archiveName(updatedAt, agent, `${slugOf(topic).slice(0, TOPIC_LENGTH)}-${count}`);
  }
  return name;
}

/** One agent's part of the archive, the episodic folder included. To be used under the store's lock. */
export class AgentArchive {
  readonly #files: ArchiveFile[];
  #everything?: StoredMemo[];
  readonly #store: MemoryStore;
  readonly #agent: string;
  readonly #report?: Report;

  constructor(store: MemoryStore, agent: string, report?: Report) {
    this.#store = store;
    this.#agent = agent;
    this.#report = report;
    this.#files = namedFor(agent, allArchives(store));
  }

  /** The first write for a session id wins. */
  async addOnce(memo: Memo & { sessionId: string }, topic: string): Promise<Archived> {
    const existing = this.find(({ sessionId }) => sessionId === memo.sessionId);
    return existing ?? this.#write(memo, topic);
  }

  /** Reads every archive of the agent, the first time. */
  find(wanted: (memo: Memo) => boolean): Archived | undefined {
    this.#everything ??= this.#read(this.#files);
    const memo = this.#everything.find(wanted);
    return memo && { path: memo.path, written: false };
  }

  /** Those dated from the second that `time` falls in. */
  since(time: number): StoredMemo[] {
    return this.#read(this.#files.filter(({ name }) => timeOfArchive(name) > time - 1000));
  }

  /** Keeps what a shard says, unless it has been archived since it was written. */
  async keep(shard: Memo): Promise<Archived> {
    const body = storable(shard.body);
    const archivedFrom = shard.kind === 'shared' ? shard.kind : undefined;
    const copy = this.since(Date.parse(shard.updatedAt)).find(
      (memo) => storable(memo.body) === body && memo.project === shard.project && memo.archivedFrom === archivedFrom,
    );
    if (copy) return { path: copy.path, written: false };
    // One session may hand off several times, and each archive needs an id of its own.
    const digest = createHash('sha256').update(`${shard.updatedAt} ${shard.project} ${body}`).digest('hex');
    const sessionId = `${shard.sessionId ?? shard.kind}-${digest.slice(0, 8)}`;
    return this.#write({ ...shard, sessionId, archivedFrom }, topicOf(body));
  }

  #read(files: ArchiveFile[]): StoredMemo[] {
    const memos = files.flatMap((file) => this.#store.tryRead(pathOf(file), 'archive', this.#report) ?? []);
    return memos.filter(({ agent }) => isSameAgent(agent, this.#agent));
  }

  async #write(memo: Memo, topic: string): Promise<Archived> {
    const name = freeName(memo, topic, (wanted) => this.#files.some((file) => file.name === wanted));
    const file = { folder: join(this.#store.folder('archive'), memo.updatedAt.slice(0, 4)), name };
    const path = pathOf(file);
    await writeMemo(this.#store, path, { ...memo, kind: 'archive' });
    this.#files.push(file);
    this.#everything?.push({ ...memo, body: storable(memo.body), path });
    return { path, written: true };
  }
}
