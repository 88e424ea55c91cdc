import type { EventOf, SourcePointer } from '../../session/events.ts';
import { safeText } from '../../text/redact.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { ChangedFiles } from './changed-files.ts';
import type { Beat } from './dialogue.ts';
import { type Extractor, keepLast, type Scene } from './extractor.ts';
import { isPath, isScratch, shownPath } from './paths.ts';
import { type Invocation, invocationsOf, targetsOf } from './shell.ts';

const MOST_KEPT = 200;
const MOST_SHOWN = 20;
const LEADS = { read: 'Read: ', searched: 'Searched for: ' };
const READERS = new Set(['cat', 'sed', 'nl', 'head', 'tail']);
const SEARCHERS = new Set(['rg', 'grep', 'egrep']);
const MAY_LOOK = /\b(?:cat|sed|nl|head|tail|rg|e?grep)\b/;
const TAKES_VALUE = /^-(?:[ABCgtm]|-glob|-type)$/;
/** A name from the code, as against an ordinary word. */
const CODE_NAME = /\b(?=\w*(?:[a-z\d][A-Z]|[A-Za-z]_[A-Za-z]))[A-Za-z_]\w{3,60}\b/g;

type Look = EventOf<'file-read' | 'search' | 'command'>;

/** The files that the agent read without changing them, and the names that it searched for. The latest come first. */
export class Lookups implements Extractor {
  readonly #scene: Scene;
  readonly #changed: ChangedFiles;
  readonly #looks: Look[] = [];
  readonly #inherited: Item[] = [];

  constructor(scene: Scene, changed: ChangedFiles) {
    this.#scene = scene;
    this.#changed = changed;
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
    const looks = this.#looks.toReversed();
    const changed = new Set(this.#changed.paths());
    const paths = (look: Look): string[] =>
      pathsRead(look)
        .map((path) => shownPath(path, this.#scene.directory()))
        .filter((path) => isPath(path) && !isScratch(path));
    const names = (look: Look): string[] =>
      patternsOf(look).flatMap((pattern) => safeText(pattern).replace(/\\\w/g, ' ').match(CODE_NAME) ?? []);
    return [
      ...this.#list(LEADS.read, looks, paths, (path) => !changed.has(path)),
      ...this.#list(LEADS.searched, looks, names),
    ];
  }

  #list(
    lead: string,
    looks: Look[],
    entriesOf: (look: Look) => string[],
    isWanted = (_entry: string): boolean => true,
  ): Item[] {
    const sources = new Map<string, SourcePointer | undefined>();
    const add = (entries: string[], source?: SourcePointer): void => {
      for (const entry of entries)
        if (sources.size < MOST_SHOWN && isWanted(entry) && !sources.has(entry)) sources.set(entry, source);
    };
    for (const look of looks) if (sources.size < MOST_SHOWN) add(entriesOf(look), look.source);
    for (const { text, source } of this.#inherited.filter((item) => item.text.startsWith(lead))) {
      add(
        text
          .slice(lead.length)
          .split(', ')
          .filter((entry) => !entry.endsWith('…')),
        source,
      );
    }
    const [source] = sources.values();
    return sources.size > 0 ? [makeItem('lookup', lead + [...sources.keys()].join(', '), { key: lead, source })] : [];
  }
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
  return look.type === 'command' ? invocationsOf(look.command).filter(({ program }) => programs.has(program)) : [];
}
