import { type JsonObject, objectIn, textIn } from '../../../platform/json.ts';
import type { RecordEvent } from '../../../transcript/jsonl/jsonl-format.ts';

const HANDOFF_TITLE = '# Session handoff - ';

/**
 * A handoff that took the conversation's place is undone by another compaction, which writes the old conversation out
 * again under new ids. Only that puts a reply which no model made among the records of a compaction.
 */
export class UndoneHandoffs {
  /** The title and address of each, since an older one may be among what is written again. */
  readonly #seen = new Set<string>();
  #lastOffset?: number;
  #state: 'talking' | 'compacting' | 'restoring' = 'talking';

  /** What stands for a record of the old conversation. Nothing for any other record. */
  read(record: JsonObject, offset: number): RecordEvent[] | undefined {
    if (record.subtype === 'compact_boundary') {
      this.#state = objectIn(record.compactMetadata).trigger === 'manual' ? 'compacting' : 'talking';
    }
    if (this.#state === 'talking' || (record.type !== 'user' && record.type !== 'assistant')) return undefined;
    if (record.type === 'user' ? record.rowSource !== 'hook' : record.madeBy !== 'other') this.#state = 'talking';
    else if (this.#state === 'restoring') return [];
    else if (record.type === 'assistant') return this.#restore();
    else this.#note(textIn(objectIn(record.message).content), offset);
    return undefined;
  }

  #note(text: string, offset: number): void {
    const heading = text.split('\n', 2).join('\n');
    if (!text.startsWith(HANDOFF_TITLE) || this.#seen.has(heading)) return;
    this.#seen.add(heading);
    this.#lastOffset = offset;
  }

  #restore(): RecordEvent[] {
    const to = this.#lastOffset;
    this.#state = 'restoring';
    this.#lastOffset = undefined;
    return to === undefined ? [] : [{ type: 'rewind', to }];
  }
}
