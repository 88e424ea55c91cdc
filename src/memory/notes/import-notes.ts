import { messageOf } from '../../platform/failure.ts';
import { parseAgentId } from '../../settings/agent-id.ts';
import { localTimestamp } from '../../text/timestamp.ts';
import { AgentArchive, type Archived } from '../archive.ts';
import { consolidate } from '../consolidate.ts';
import { agentKey, slugOf } from '../names.ts';
import { ownShards, type ShardKind, shardPath } from '../shards.ts';
import type { MemoryStore, Report } from '../store.ts';
import { exclusively, storable, writeMemo } from '../writing.ts';
import { type Note, type NoteEntry, noteId, parseNote } from './parse-note.ts';

export interface NotesImport {
  /** How many of the notes were handoff notes. */
  recognised: number;
  files: Archived[];
}

/**
 * Turns the notes of claude-session-handoff's first version into shards and archives.
 * A shard that is there already is newer than any note, so that note goes to the archive.
 */
export function importNotes(store: MemoryStore, notes: Note[], report: Report): Promise<NotesImport> {
  return exclusively(store, async () => {
    const importer = new Importer(store, report);
    const result: NotesImport = { recognised: 0, files: [] };
    for (const note of notes) {
      try {
        const files = await importer.import(note);
        if (files) result.recognised++;
        result.files.push(...(files ?? []));
      } catch (error) {
        report(messageOf(error));
      }
    }
    if (result.files.some(({ written }) => written)) await consolidate(store, report);
    return result;
  });
}

class Importer {
  readonly #archives = new Map<string, AgentArchive>();
  readonly #store: MemoryStore;
  readonly #report: Report;

  constructor(store: MemoryStore, report: Report) {
    this.#store = store;
    this.#report = report;
  }

  async import(note: Note): Promise<Archived[] | undefined> {
    const parsed = parseNote(note);
    if (!parsed) return undefined;
    const whole = { id: noteId(note.html), updatedAt: localTimestamp(note.modifiedAt), summary: note.title };
    if (parsed.type !== 'archive') {
      if (parsed.body === '') return [];
      const agent = parsed.type === 'private' ? parsed.agent : undefined;
      return [await this.#shard(agent ? 'active' : 'shared', { ...whole, agent, body: parsed.body })];
    }
    const preamble = parsed.preamble === '' ? [] : [{ ...whole, id: noteId(parsed.preamble), body: parsed.preamble }];
    const files: Archived[] = [];
    // Oldest first, so that the files' own times keep the order within a day.
    for (const entry of [...preamble, ...parsed.entries].reverse()) files.push(await this.#archive(entry));
    return files;
  }

  async #shard(kind: ShardKind, entry: NoteEntry): Promise<Archived> {
    const store = this.#store.asAgent(this.#agentOf(entry));
    let sound = true;
    const [present] = ownShards(store, kind, (problem) => {
      sound = false;
      this.#report(problem);
    });
    if (present?.body === storable(entry.body)) return { path: present.path, written: false };
    if (present || !sound) return this.#archive(entry);
    const path = shardPath(store, kind);
    await writeMemo(store, path, { kind, agent: store.agent, updatedAt: entry.updatedAt, body: entry.body });
    return { path, written: true };
  }

  async #archive(entry: NoteEntry): Promise<Archived> {
    const { id: sessionId, updatedAt, summary } = entry;
    const agent = this.#agentOf(entry);
    const archive = this.#archives.get(agentKey(agent)) ?? new AgentArchive(this.#store, agent, this.#report);
    this.#archives.set(agentKey(agent), archive);
    // The id follows the HTML, which differs from one way of exporting to the next.
    const body = storable(entry.body);
    const copy = archive.find((memo) => memo.body === body);
    return copy ?? archive.addOnce({ kind: 'archive', agent, updatedAt, sessionId, body }, storable(summary));
  }

  #agentOf({ agent }: NoteEntry): string {
    return agent === undefined ? this.#store.agent : (parseAgentId(agent) ?? slugOf(agent));
  }
}
