import { EventEmitter } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { directories } from '../../platform/directories.ts';
import { orUndefined } from '../../platform/failure.ts';
import { redactStored } from '../../secrets/redact.ts';
import { forgottenSessions } from '../../store/exclusion-log.ts';
import { appendToFile, fileNameFor } from '../../store/files.ts';
import type { Item } from '../model.ts';
import { inHeader } from '../topics.ts';
import type { Annotations, Draft } from './annotations.ts';
import type { KeptBrief } from './brief.ts';
import { StoredItem } from './stored-item.ts';

const FORMAT_VERSION = 1;

const Entry = v.variant('type', [
  v.object({ type: v.literal('continues'), earlier: v.array(v.string()) }),
  v.object({ type: v.literal('copies'), original: v.string() }),
  v.object({ type: v.literal('undone'), transcripts: v.array(v.string()) }),
  v.object({ type: v.literal('budget'), characters: v.number() }),
  v.object({ type: v.literal('marks'), set: v.array(StoredItem), unset: v.array(v.string()) }),
  v.object({ type: v.literal('draft'), items: v.array(StoredItem), activity: v.number() }),
  v.object({
    type: v.literal('brief'),
    items: v.array(StoredItem),
    position: v.object({ turn: v.number(), record: v.string() }),
    focus: v.optional(v.string()),
  }),
]);
type Entry = v.InferOutput<typeof Entry>;

const Line = v.pipe(v.string(), v.parseJson(), v.looseObject({ version: v.literal(FORMAT_VERSION) }));

export interface MarkChange {
  set: Item[];
  unset: string[];
}

/**
 * The append-only record of all that a transcript cannot tell us about its handoff.
 * A change holds in memory even when the disk refuses it, and is written with the next one.
 */
export class Journal extends EventEmitter<{ change: [] }> {
  readonly marks = new Map<string, Item>();
  brief?: KeptBrief;
  draft?: Draft;
  /** The transcripts of the sessions that this one continues, oldest first. */
  earlier: string[] = [];
  /** The transcripts of the sessions that an undo has left behind. Only the files that they changed still count. */
  undone: string[] = [];
  /** The budget, where the user has changed it in a review. */
  budget?: number;
  /** The first transcript of the conversation that this session is a copy of. */
  #original?: string;
  readonly #path: string;
  #unwritten: Entry[] = [];

  static ofSession(sessionId: string): Journal {
    return new Journal(`session-${sessionId}`);
  }

  static ofSavedHandoff(id: string): Journal {
    return new Journal(`handoff-${id}`);
  }

  private constructor(name: string) {
    super();
    this.#path = join(directories.data, 'journals', `${fileNameFor(name)}.jsonl`);
    for (const entry of readEntries(this.#path)) this.#apply(entry);
  }

  get annotations(): Annotations {
    return { marks: this.marks, brief: this.brief, draft: this.draft, budget: this.budget };
  }

  /** Where the conversation began, if that was in another session. */
  get firstTranscript(): string | undefined {
    return this.#original ?? this.earlier[0];
  }

  changeMarks(change: MarkChange): void {
    this.#record({ type: 'marks', ...change });
  }

  keepBrief(brief: KeptBrief): void {
    this.#record({ type: 'brief', ...brief });
  }

  /** After the user has masked a value. What is on the disk is redacted anew whenever it is read. */
  redactAnew(): void {
    for (const [id, mark] of this.marks) this.marks.set(id, redactStored(mark));
    this.brief &&= redactStored(this.brief);
    this.draft &&= redactStored(this.draft);
    this.emit('change');
  }

  keepBudget(characters: number): void {
    this.#record({ type: 'budget', characters });
  }

  noteUndone(transcript: string): void {
    this.#record({ type: 'undone', transcripts: [...this.undone, transcript] });
  }

  /**
   * Takes over from the session that was cleared, whose own journal stays as it was. After the user's own /clear that
   * session is only background, and what was said of its goal and its tasks stays behind.
   */
  continueFrom(previous: Journal, transcript: string, isBackground = false): void {
    this.#takeOver(previous, [...previous.earlier, transcript], isBackground);
  }

  #takeOver(previous: Journal, earlier: string[], isBackground: boolean): void {
    const { draft, brief, marks, undone, budget } = previous;
    const taken = (items: Item[]): Item[] =>
      isBackground ? items.filter((item) => item.section !== 'A' && !inHeader(item)) : items;
    this.#record(
      { type: 'continues', earlier },
      { type: 'marks', set: taken([...marks.values()]), unset: [] },
      ...(undone.length > 0 ? [{ type: 'undone' as const, transcripts: undone }] : []),
      ...(budget && !isBackground ? [{ type: 'budget' as const, characters: budget }] : []),
      ...(draft ? [{ type: 'draft' as const, ...draft, items: taken(draft.items) }] : []),
      ...(brief ? [{ type: 'brief' as const, ...brief, items: taken(brief.items) }] : []),
    );
  }

  /** A fork has that session's history already, and takes over the rest, once. */
  copyFrom(original: Journal, transcript: string): void {
    if (this.#original) return;
    this.#takeOver(original, original.earlier, false);
    this.#record({ type: 'copies', original: original.firstTranscript ?? transcript });
  }

  /** Throws a `Failure` unless every change is on the disk. */
  flush(): void {
    if (this.#unwritten.length === 0) return;
    const at = new Date().toISOString();
    const lines = this.#unwritten.map((entry) => JSON.stringify({ version: FORMAT_VERSION, at, ...entry }));
    // The leading newline parts these entries from a line that a crash or a full disk left torn.
    appendToFile(this.#path, `\n${lines.join('\n')}\n`);
    this.#unwritten = [];
  }

  remove(): void {
    rmSync(this.#path, { force: true });
  }

  #record(...entries: Entry[]): void {
    for (const entry of entries) this.#apply(entry);
    this.#unwritten.push(...entries);
    this.emit('change');
    this.flush();
  }

  #apply(entry: Entry): void {
    switch (entry.type) {
      case 'copies':
        this.#original = entry.original;
        break;
      case 'continues':
        this.earlier = sinceLastForgotten(entry.earlier);
        break;
      case 'undone':
        this.undone = entry.transcripts;
        break;
      case 'budget':
        this.budget = entry.characters;
        break;
      case 'marks':
        for (const id of entry.unset) this.marks.delete(id);
        for (const item of entry.set) this.marks.set(item.id, item);
        break;
      case 'brief':
        this.brief =
          entry.items.length > 0 ? { items: entry.items, position: entry.position, focus: entry.focus } : undefined;
        break;
      case 'draft':
        this.draft = { items: entry.items, activity: entry.activity };
        break;
    }
  }
}

/** A chain of sessions ends at one that has been forgotten. */
function sinceLastForgotten(transcripts: string[]): string[] {
  const forgotten = forgottenSessions();
  return transcripts.slice(transcripts.findLastIndex((path) => forgotten.some((id) => path.includes(id))) + 1);
}

function readEntries(path: string): Entry[] {
  // Most sessions have no journal. A store that is out of reach is reported when we write to it.
  const text = orUndefined(() => readFileSync(path, 'utf8')) ?? '';
  return text.split('\n').flatMap((line) => {
    const entry = v.safeParse(Entry, v.safeParse(Line, line).output);
    return entry.success ? [redactStored(entry.output)] : [];
  });
}
