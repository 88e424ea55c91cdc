import type { SourcePointer } from '../../session/events.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import { type Extractor, setNewest } from './extractor.ts';
import { SKILL_FILE } from './paths.ts';

import { entriesAfter } from './quoting.ts';

const MOST_SKILLS = 12;
const LEAD = 'Skills used (load them again as needed): ';

/** The skills in use, whose bodies a compaction drops. The latest come first. */
export class Skills implements Extractor {
  readonly #sources = new Map<string, SourcePointer | undefined>();

  take(beat: Beat): void {
    if (beat.type === 'skill') this.#use(beat.name, beat.source);
    // An agent with no tool for skills loads one by reading its file.
    if (beat.type === 'command' && beat.command.includes('SKILL.md')) {
      this.#use(SKILL_FILE.exec(beat.command)?.[1], beat.source);
    }
  }

  inherit({ text, source }: Item): void {
    for (const name of entriesAfter(LEAD, text).reverse()) this.#use(name, source);
  }

  items(): Item[] {
    const names = [...this.#sources.keys()].reverse();
    const source = [...this.#sources.values()].at(-1);
    return names.length > 0 ? [makeItem('aside', LEAD + names.join(', '), { key: 'skills', source })] : [];
  }

  #use(name: string | undefined, source?: SourcePointer): void {
    if (name) setNewest(this.#sources, name, source, MOST_SKILLS);
  }
}
