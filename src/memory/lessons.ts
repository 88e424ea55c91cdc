import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Project } from '../git/project.ts';
import { says } from '../handoff/language/cues.ts';
import type { Handoff, HandoffOrigin, Item } from '../handoff/model.ts';
import { Failure } from '../platform/failure.ts';
import { safeText } from '../secrets/redact.ts';
import { forgottenSessions } from '../store/exclusion-log.ts';
import { appendToFile, replaceFile } from '../store/files.ts';
import { decodeText } from '../text/decode-text.ts';
import { oneLine } from '../text/plain-text.ts';
import { keptItems } from './kept-items.ts';
import { LESSONS_HEADER, lessonsPath, readLessons } from './lessons-file.ts';
import { bareWords, keyOf, type Ledger, ledgerPathOf, type Offer, readLedger, writeLedger } from './lessons-ledger.ts';
import type { MemoryStore } from './store.ts';
import { exclusively, whenFree } from './writing.ts';

/** What had to be pinned or corrected in a second conversation will be needed in a third. */
const TIMES_FOR_A_LESSON = 2;
const LONGEST_CORRECTION = 320;
const MOST_SHOWN = 3;
const MOST_WAITING = 20;
/** Points at no particular thing, though it has a word that often does. */
const WHOLE_PROJECT = /\b(?:in|for|throughout) (?:this|our|the whole) (?:repo|repository|project|codebase)\b/i;

export type Lesson = Pick<Offer, 'kind' | 'text'>;
export type Teachings = Pick<Handoff, 'items' | 'mends'> & { origin: Pick<HandoffOrigin, 'sessionId'> };

/** What a project's sessions have learned the hard way. Nothing reaches MEMORY.md until the user accepts it. */
export class Lessons {
  readonly #ledgerPath: string;
  readonly #store: MemoryStore;
  readonly #project: Project;

  constructor(store: MemoryStore, project: Project) {
    this.#store = store;
    this.#project = project;
    this.#ledgerPath = ledgerPathOf(project);
  }

  get path(): string {
    return lessonsPath(this.#store, this.#project);
  }

  /** The newest few. Each answer makes room for one that waits. */
  offered(): Lesson[] {
    const { offered } = readLedger(this.#ledgerPath);
    const known = offered.length > 0 ? bareWords(readLessons(this.#store, this.#project)) : '';
    const unknown = offered.filter(({ text }) => !known.includes(bareWords(text)));
    return unknown.slice(0, MOST_SHOWN).map(({ kind, text }) => ({ kind, text }));
  }

  /** Looks for lessons in a handoff. `conversation` stays the same when a handoff clears one session for the next. */
  notice({ origin, items, mends = [] }: Teachings, conversation: string): void {
    const forgotten = forgottenSessions();
    if (forgotten.includes(origin.sessionId)) return;
    const live = keptItems(items, forgotten);
    const rules = live.filter(({ section }) => section === 'B');
    this.#change((ledger) => {
      const hasRecurred = ({ text }: Item): boolean =>
        timesSeen(ledger, keyOf(text), conversation) >= TIMES_FOR_A_LESSON;
      const corrections = live.filter((item) => isCorrection(item) && standsAlone(item.text));
      const found = [
        ...mends.map((text) => ({ kind: 'mend' as const, text })),
        ...corrections.filter((item) => laysDownRule(item, rules) || hasRecurred(item)).map(lessonOf('correction')),
        ...rules.filter((rule) => rule.pinned && hasRecurred(rule)).map(lessonOf('pinned')),
      ];
      for (const { kind, text } of found) {
        const key = keyOf(text);
        const isKnown = ledger.settled.includes(key) || ledger.offered.some((offer) => keyOf(offer.text) === key);
        if (!isKnown) ledger.offered.unshift({ kind, text: oneLine(text), session: origin.sessionId });
      }
      ledger.settled.push(...ledger.offered.splice(MOST_WAITING).map(({ text }) => keyOf(text)));
    });
  }

  /** Adds a line to MEMORY.md, in the user's wording if they changed it, and leaves the rest of the file as it is. */
  async accept(lesson: Lesson, wording: string = lesson.text): Promise<void> {
    const { path } = this;
    const line = `- ${oneLine(safeText(wording))}`;
    await exclusively(this.#store, () => whenFree(() => appendLine(path, line)));
    this.#change((ledger) => {
      const session = settle(ledger, lesson)?.session;
      if (session) ledger.kept.push({ key: keyOf(line), session, path });
    });
  }

  dismiss(lesson: Lesson): void {
    this.#change((ledger) => void settle(ledger, lesson));
  }

  #change(change: (ledger: Ledger) => void): void {
    const ledger = readLedger(this.#ledgerPath);
    const before = JSON.stringify(ledger);
    change(ledger);
    if (JSON.stringify(ledger) !== before) writeLedger(this.#ledgerPath, ledger);
  }
}

export function isCorrection({ log, text, dropped }: Item): boolean {
  return log?.corrects === true && !dropped && text.length <= LONGEST_CORRECTION;
}

/** "No, not that one" and "just this once" mean nothing to a session that did not see what they answer. */
function standsAlone(correction: string): boolean {
  const words = correction.replace(WHOLE_PROJECT, '');
  return (
    !/[?？]|\b(?:meant|the other)\b/i.test(words) &&
    !(['refersBack', 'once', 'forNow'] as const).some((cue) => says(words, cue))
  );
}

/** A rule that the user has since taken back, or dropped in the review, is not among `rules`. */
function laysDownRule({ text }: Item, rules: Item[]): boolean {
  return WHOLE_PROJECT.test(text) || rules.some((rule) => rule.kind === 'rule' && text.includes(rule.text));
}

/** Counts this conversation in. */
function timesSeen({ seen }: Ledger, key: string, conversation: string): number {
  // A transcript keeps its name when the agent moves it to another directory's folder.
  const others = seen.flatMap(([each, transcript]) => (each === key ? basename(transcript) : []));
  if (!others.includes(basename(conversation))) seen.push([key, conversation]);
  return new Set([...others, basename(conversation)]).size;
}

function lessonOf(kind: Lesson['kind']): (item: Item) => Lesson {
  return ({ text }) => ({ kind, text });
}

function settle(ledger: Ledger, { text }: Lesson): Offer | undefined {
  const offer = ledger.offered.find((each) => each.text === text);
  ledger.offered = ledger.offered.filter((each) => each !== offer);
  ledger.settled.push(keyOf(text));
  return offer;
}

function appendLine(path: string, line: string): void {
  if (!existsSync(path)) replaceFile(path, LESSONS_HEADER);
  const bytes = readFileSync(path);
  if (bytes.includes(0)) throw new Failure(`${path} is not UTF-8 text. Save it as that, and accept the lesson again.`);
  const present = decodeText(bytes);
  const newline = present.includes('\r\n') ? '\r\n' : '\n';
  appendToFile(path, (present === '' || present.endsWith('\n') ? '' : newline) + line + newline);
}
