import type { EventOf, FileChange, SourcePointer } from '../../session/events.ts';
import { counted } from '../../text/wording.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import { type Extractor, keepLast, type Scene } from './extractor.ts';
import { isPath, isScratch, shownPath } from './paths.ts';

import { invocationsOf } from './shell.ts';

const MOST_FILES = 500;
const FILES_WITH_NAMES = 50;
const EDITS_KEPT = 20;
const SYMBOLS_SHOWN = 40;
/** What is left of a name's weight after each further edit of its file. */
const FADING = 0.8;
const WRITTEN = /^(.+?) \((added|updated|deleted)\)(?:: (.*))?$/;

const WRITTEN_MEMORY = /^Memory file, (new|updated|deleted): (.+)$/;

interface Changed {
  change: FileChange;
  /** The names in the code of each of its last edits, oldest first. */
  edits: string[][];
  source?: SourcePointer;
  memory?: boolean;
  at: number;
  sequence: number;
  /** As last shown. */
  item?: Item;
}

export function pathOfChange(text: string): string {
  return WRITTEN.exec(text)?.[1] ?? text;
}

/** The files that edits succeeded on, the latest first, each with the names in the code that changed. */
export class ChangedFiles implements Extractor {
  readonly #scene: Scene;
  readonly #files = new Map<string, Changed>();
  #sequence = 0;
  #now = 0;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  get directory(): string {
    return this.#scene.directory();
  }

  /** As they are shown: from the session's directory, if they are inside it. */
  paths(): string[] {
    return [...this.#files.keys()];
  }

  take(beat: Beat): void {
    if (beat.type === 'file-change' && isPath(beat.path)) this.#record(beat);
    if (beat.type === 'command' && beat.outcome === 'passed' && /\b(?:rm|mv) /.test(beat.command)) this.#removed(beat);
  }

  inherit({ text, source, topic }: Item): void {
    const [, memory, memoryPath] = WRITTEN_MEMORY.exec(text) ?? [];
    const [, path = memoryPath, change = memory === 'new' ? 'added' : memory, symbols = ''] =
      (topic === 'changed-file' && WRITTEN.exec(text)) || [];
    if (!path || this.#files.has(path)) return;
    const names = symbols.split(', ').filter((name) => /^\w+$/.test(name));
    // A handoff lists the latest first, and all of them are older than anything that we have seen.
    const age = { at: 0, sequence: -this.#files.size };
    this.#files.set(path, {
      change: change as FileChange,
      edits: [names],
      source,
      memory: Boolean(memory),
      ...age,
    });
  }

  items(): Item[] {
    const files = [...this.#files].sort(([, a], [, b]) => b.at - a.at || b.sequence - a.sequence);
    const work = files.filter(([path, { memory }]) => !memory && !isScratch(path));
    // Each name is given once, and a file's own name has been given by its path.
    const named = new Set(work.map(([path]) => /([^\\/.]*)[^\\/]*$/.exec(path)?.[1]));
    const changes = work.slice(0, MOST_FILES).map(([path, file], age) => {
      const { change, edits, source } = file;
      const fresh =
        change === 'deleted' || age >= FILES_WITH_NAMES
          ? []
          : namesIn(edits)
              .filter((name) => !named.has(name))
              .slice(0, SYMBOLS_SHOWN);
      for (const name of fresh) named.add(name);
      const note = fresh.length > 0 ? `: ${fresh.join(', ')}` : '';
      const text = `${path} (${change})${note}`;
      if (file.item?.text !== text) file.item = makeItem('changed-file', text, { key: path, source });
      return file.item;
    });
    const memories = files
      .filter(([, { memory }]) => memory)
      .map(([path, { change, source }]) =>
        makeItem('aside', `Memory file, ${change === 'added' ? 'new' : change}: ${path}`, { key: path, source }),
      );
    const scratch = files.filter(([path]) => isScratch(path));
    const notes = [
      work.length > MOST_FILES && `${counted(work.length - MOST_FILES, 'file')} changed earlier`,
      scratch.length > 0 && `${counted(scratch.length, 'changed file')} (locks, logs, scratch)`,
    ].filter(Boolean);
    const omitted =
      notes.length > 0
        ? [makeItem('aside', `Omitted: ${notes.join('; ')}`, { key: 'omitted', source: scratch[0]?.[1].source })]
        : [];
    return [...changes, ...memories, ...omitted];
  }

  /** Only files that are listed already: a command line is no record of what else it touched. */
  #removed({ command, source }: EventOf<'command'>): void {
    for (const { program, args } of invocationsOf(command)) {
      const [verb, ...operands] = (program === 'git' ? args : [program, ...args]).filter(
        (word) => !word.startsWith('-'),
      );
      if ((verb !== 'rm' && verb !== 'mv') || args.includes('--cached')) continue;
      const [from = '', to = ''] = operands;
      const isListed = (path: string): boolean => this.#files.has(shownPath(path, this.directory));
      const isRename = verb === 'mv' && operands.length === 2 && isListed(from) && /\.\w+$/.test(to);
      const gone = verb === 'rm' ? operands.filter(isListed) : isRename ? [from] : [];
      const symbols = namesIn(this.#files.get(shownPath(from, this.directory))?.edits ?? []);
      for (const path of gone) this.#record({ type: 'file-change', path, change: 'deleted', symbols: [], source });
      if (isRename) this.#record({ type: 'file-change', path: to, change: 'added', symbols, source });
    }
  }

  #record({ path: written, change, symbols, source, memory, at = this.#now }: EventOf<'file-change'>): void {
    const path = shownPath(written, this.directory);
    const file: Changed = this.#files.get(path) ?? { change, edits: [], at, sequence: 0 };
    this.#files.set(path, file);
    this.#now = Math.max(this.#now, at);
    file.edits.push(symbols);
    keepLast(file.edits, EDITS_KEPT);
    // A subagent's edits are read after its parent's, whenever they were made.
    if (at < file.at) {
      if (change === 'added' && file.change === 'updated') file.change = 'added';
      return;
    }
    file.change = change === 'deleted' ? change : file.change === 'added' ? 'added' : 'updated';
    file.source = source;
    file.memory = memory;
    file.at = at;
    file.sequence = ++this.#sequence;
    file.item = undefined;
  }
}

/** Those that were edited most often and most lately come first. */
function namesIn(edits: readonly string[][]): string[] {
  const weights = new Map<string, number>();
  for (const [age, names] of edits.toReversed().entries()) {
    for (const [rank, name] of names.entries()) {
      weights.set(name, (weights.get(name) ?? 0) + FADING ** age / (1 + rank / SYMBOLS_SHOWN));
    }
  }
  return [...weights].sort(([, a], [, b]) => b - a).map(([name]) => name);
}
