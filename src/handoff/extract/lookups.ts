import type { EventOf, SourcePointer } from '../../session/events.ts';
import { safeText } from '../../text/redact.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { ChangedFiles } from './changed-files.ts';
import type { Beat } from './dialogue.ts';
import { type Extractor, keepLast, type Scene } from './extractor.ts';
import { isPath, isScratch, SKILL_FILE, shownPath } from './paths.ts';
import { entriesAfter } from './quoting.ts';
import { type Invocation, stagesOf, targetsOf } from './shell.ts';

const MOST_KEPT = 200;
const MOST_SHOWN = 24;
const LEADS = { read: 'Read: ', searched: 'Searched for: ' };
const READERS = new Set(['cat', 'sed', 'nl', 'head', 'tail']);
const SEARCHERS = new Set(['rg', 'grep', 'egrep']);
const MAY_LOOK = /\b(?:cat|sed|nl|head|tail|rg|e?grep)\b/;
const TAKES_VALUE = /^-(?:[ABCgtm]|-glob|-type)$/;
/** A name from the code, as against an ordinary word. */
const CODE_NAME = /\b(?=\w*(?:[a-z\d][A-Z]|[A-Za-z]_[A-Za-z]))[A-Za-z_]\w{3,60}\b/g;
const FILE_NAME = /(?<![\w./@-])[\w./@-]+\.[A-Za-z]\w*/g;

type Look = EventOf<'file-read' | 'search' | 'command'>;

type Sighting = readonly [entry: string, source: SourcePointer | undefined];

/**
 * The files that the agent read without changing them, and the names that it searched for. The latest come first,
 * after any file that an open task names.
 */
export class Lookups implements Extractor {
  readonly #scene: Scene;
  readonly #changed: ChangedFiles;
  readonly #openTasks: () => string[];
  readonly #looks: Look[] = [];
  readonly #inherited: Item[] = [];

  constructor(scene: Scene, changed: ChangedFiles, openTasks: () => string[]) {
    this.#scene = scene;
    this.#changed = changed;
    this.#openTasks = openTasks;
  }

  take(beat: Beat): void {
    const isShellLook = beat.type === 'command' && beat.outcome !== 'failed' && MAY_LOOK.test(beat.command);
    if (beat.type === 'file-read' || beat.type === 'search' || isShellLook) this.#looks.push(beat);
    keepLast(this.#looks, MOST_KEPT);
  }

  inherit(item: Item): void {
    if (item.topic === 'lookup') this.#inherited.unshift(item);
  }

  items(): Item[] {
    const changed = new Set(this.#changed.paths());
    const reads = this.#looks.flatMap((look) =>
      pathsRead(look).map((path) => [shownPath(path, this.#scene.directory()), look.source] as const),
    );
    const searches = this.#looks.flatMap((look) => namesSearched(look).map((name) => [name, look.source] as const));
    const isKey = ([path]: Sighting): boolean =>
      isPath(path) && !changed.has(path) && !isScratch(path) && !SKILL_FILE.test(path);
    const files = [...reads.reverse(), ...this.#recalled(LEADS.read)].filter(isKey);
    const named = this.#openTasks().flatMap((task) => task.match(FILE_NAME) ?? []);
    const needed = named.flatMap((name) => files.filter(([path]) => `/${path}`.endsWith(`/${name}`)));
    return [
      ...listOf(LEADS.read, [...needed, ...files]),
      ...listOf(LEADS.searched, [...searches.reverse(), ...this.#recalled(LEADS.searched)]),
    ];
  }

  #recalled(lead: string): Sighting[] {
    return this.#inherited.flatMap(({ text, source }) =>
      entriesAfter(lead, text).map((entry) => [entry, source] as const),
    );
  }
}

function listOf(lead: string, sightings: readonly Sighting[]): Item[] {
  const entries = [...new Set(sightings.map(([entry]) => entry))].slice(0, MOST_SHOWN);
  const source = sightings[0]?.[1];
  return entries.length > 0 ? [makeItem('lookup', lead + entries.join(', '), { key: lead, source })] : [];
}

function namesSearched(look: Look): string[] {
  // Backwards, since the list is turned round to put the latest first.
  const names = patternsOf(look).flatMap((pattern) => safeText(pattern).replace(/\\\w/g, ' ').match(CODE_NAME) ?? []);
  return names.reverse();
}

function pathsRead(look: Look): string[] {
  if (look.type === 'file-read') return [look.path];
  const readers = runsOf(look, READERS);
  return readers.flatMap(targetsOf).filter((word) => /^[\w.~/@-]+\.[A-Za-z]\w*$/.test(word));
}

function patternsOf(look: Look): string[] {
  if (look.type === 'search') return [look.pattern];
  return runsOf(look, SEARCHERS).flatMap(
    ({ args }) => args.find((word, index) => !word.startsWith('-') && !TAKES_VALUE.test(args[index - 1] ?? '')) ?? [],
  );
}

function runsOf(look: Look, programs: ReadonlySet<string>): Invocation[] {
  return look.type === 'command' ? stagesOf(look.command).filter(({ program }) => programs.has(program)) : [];
}
