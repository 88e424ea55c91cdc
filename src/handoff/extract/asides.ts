import type { SourcePointer } from '../../session/events.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import { type Extractor, setNewest } from './extractor.ts';

const MOST_SKILLS = 12;
const SKILLS_LEAD = 'Skills used (load them again as needed): ';

/** The skills in use, whose bodies a compaction drops; and the memory files that an earlier handoff named. */
export class Asides implements Extractor {
  readonly #skills = new Map<string, SourcePointer | undefined>();
  readonly #memories = new Map<string, Item>();

  take(beat: Beat): void {
    if (beat.type === 'skill' && beat.name) setNewest(this.#skills, beat.name, beat.source, MOST_SKILLS);
  }

  inherit({ topic, text, source }: Item): void {
    if (topic !== 'aside') return;
    const path = /^Memory file, \w+: (.+)/.exec(text)?.[1];
    if (path) this.#memories.set(path, makeItem('aside', text, { key: path, source }));
    const names = text.startsWith(SKILLS_LEAD) ? text.slice(SKILLS_LEAD.length).split(', ').reverse() : [];
    for (const name of names) if (!name.endsWith('…')) setNewest(this.#skills, name, source, MOST_SKILLS);
  }

  items(): Item[] {
    const names = [...this.#skills.keys()].reverse();
    const source = [...this.#skills.values()].at(-1);
    const skills =
      names.length > 0 ? [makeItem('aside', SKILLS_LEAD + names.join(', '), { key: 'skills', source })] : [];
    return [...skills, ...this.#memories.values()];
  }
}
