import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Project } from '../git/project.ts';
import type { Handoff, Item } from '../handoff/model.ts';
import { directories } from '../platform/directories.ts';
import { Failure } from '../platform/failure.ts';
import { appendToFile, folderNameFor, replaceFile } from '../store/files.ts';
import { decodeText } from '../text/decode-text.ts';
import { oneLine } from '../text/plain-text.ts';
import { safeText } from '../text/redact.ts';
import { LESSONS_HEADER, lessonsPath, readLessons } from './lessons-file.ts';
import type { MemoryStore } from './store.ts';
import { exclusively, whenFree } from './writing.ts';

const FORMAT_VERSION = 1;
/** A rule that had to be pinned in a second conversation will be needed in a third. */
const PINS_FOR_A_LESSON = 2;
const LONGEST_CORRECTION = 320;
const MOST_OFFERED = 20;
const MOST_REMEMBERED = 500;

const LessonSchema = v.object({ kind: v.picklist(['pinned', 'correction', 'mend']), text: v.string() });
export type Lesson = v.InferOutput<typeof LessonSchema>;

const Ledger = v.object({
  version: v.literal(FORMAT_VERSION),
  /** Newest first. They wait from one session to the next until the user answers. */
  offered: v.array(LessonSchema),
  /** The keys of those that the user has answered, or that waited until they were crowded out. */
  settled: v.array(v.string()),
  /** A rule's key, and a conversation in which it was pinned. */
  pins: v.array(v.tuple([v.string(), v.string()])),
});
type Ledger = v.InferOutput<typeof Ledger>;

/** What a project's sessions have learned the hard way. Nothing reaches MEMORY.md until the user accepts it. */
export class Lessons {
  readonly #ledgerPath: string;
  readonly #store: MemoryStore;
  readonly #project: Project;

  constructor(store: MemoryStore, project: Project) {
    this.#store = store;
    this.#project = project;
    this.#ledgerPath = join(directories.data, 'lessons', `${folderNameFor(project.id)}.json`);
  }

  get path(): string {
    return lessonsPath(this.#store, this.#project);
  }

  offered(): Lesson[] {
    const { offered } = this.#read();
    const known = offered.length > 0 ? keyOf(readLessons(this.#store, this.#project)) : '';
    return offered.filter(({ text }) => !known.includes(keyOf(text)));
  }

  /** Looks for lessons in a handoff. `conversation` stays the same when a handoff clears one session for the next. */
  notice({ items, mends = [] }: Pick<Handoff, 'items' | 'mends'>, conversation: string): void {
    const rules = items.filter(({ section, dropped }) => section === 'B' && !dropped);
    this.#change((ledger) => {
      const pinned = rules.filter((rule) => rule.pinned);
      const isCounted = (key: string): boolean => ledger.pins.some((pin) => pin[0] === key && pin[1] === conversation);
      for (const key of pinned.map(({ text }) => keyOf(text)))
        if (!isCounted(key)) ledger.pins.push([key, conversation]);
      const timesPinned = (text: string): number => ledger.pins.filter(([key]) => key === keyOf(text)).length;

      const found = [
        ...mends.map((text) => lessonOf('mend', text)),
        ...items.filter(isCorrection).map(({ text }) => lessonOf('correction', text)),
        ...pinned.flatMap(({ text }) => (timesPinned(text) >= PINS_FOR_A_LESSON ? lessonOf('pinned', text) : [])),
      ];
      for (const lesson of found) {
        const key = keyOf(lesson.text);
        const isKnown = ledger.settled.includes(key) || ledger.offered.some(({ text }) => keyOf(text) === key);
        if (!isKnown) ledger.offered.unshift(lesson);
      }
      ledger.settled.push(...ledger.offered.splice(MOST_OFFERED).map(({ text }) => keyOf(text)));
    });
  }

  /** Adds a line to MEMORY.md, in the user's wording if they changed it, and leaves the rest of the file as it is. */
  async accept(lesson: Lesson, wording: string = lesson.text): Promise<void> {
    const { path } = this;
    await exclusively(this.#store, () => whenFree(() => appendLine(path, `- ${oneLine(safeText(wording))}`)));
    this.dismiss(lesson);
  }

  dismiss({ text }: Lesson): void {
    this.#change((ledger) => {
      ledger.offered = ledger.offered.filter((lesson) => lesson.text !== text);
      ledger.settled.push(keyOf(text));
    });
  }

  #read(): Ledger {
    if (!existsSync(this.#ledgerPath)) return { version: FORMAT_VERSION, offered: [], settled: [], pins: [] };
    const ledger = v.safeParse(v.pipe(v.string(), v.parseJson(), Ledger), readFileSync(this.#ledgerPath, 'utf8'));
    if (ledger.success) return ledger.output;
    throw new Failure(`${this.#ledgerPath} is damaged, or from a newer handoff-tui. Upgrade, or delete it.`);
  }

  #change(change: (ledger: Ledger) => void): void {
    const ledger = this.#read();
    const before = JSON.stringify(ledger);
    change(ledger);
    if (JSON.stringify(ledger) === before) return;
    const recent = { settled: ledger.settled.slice(-MOST_REMEMBERED), pins: ledger.pins.slice(-MOST_REMEMBERED) };
    replaceFile(this.#ledgerPath, `${JSON.stringify({ ...ledger, ...recent })}\n`);
  }
}

export function isCorrection({ log, text, dropped }: Item): boolean {
  return log?.corrects === true && !dropped && text.length <= LONGEST_CORRECTION;
}

function lessonOf(kind: Lesson['kind'], text: string): Lesson {
  return { kind, text: oneLine(text) };
}

/** The same words are the same lesson, whatever their case and punctuation. */
function keyOf(text: string): string {
  return ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `;
}

function appendLine(path: string, line: string): void {
  if (!existsSync(path)) replaceFile(path, LESSONS_HEADER);
  const bytes = readFileSync(path);
  if (bytes.includes(0)) throw new Failure(`${path} is not UTF-8 text. Save it as that, and accept the lesson again.`);
  const present = decodeText(bytes);
  const newline = present.includes('\r\n') ? '\r\n' : '\n';
  appendToFile(path, (present === '' || present.endsWith('\n') ? '' : newline) + line + newline);
}
