import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../platform/failure.ts';
import type { Settings } from '../../settings/definitions.ts';
import type { Recalled, RecallRequest } from '../query/searcher.ts';
import { SearchIndex } from '../search-index.ts';

/** A first indexing takes longer. It goes newest first, and goes on behind the answer. */
const LONGEST_WAIT_MS = 5000;
/** Look-ups come in bursts, and to see that nothing has changed takes 0.1 s for every 1,000 sessions. */
const FRESH_FOR_MS = 30_000;

/** The index, for a process that lives as long as an agent and is asked now and then. */
export class KeptIndex {
  readonly #index: SearchIndex;
  #refreshing?: Promise<string | undefined>;
  #last = { at: 0, notice: undefined as string | undefined };

  constructor(settings: Settings) {
    const onEmptied = (): void => {
      this.#last.at = 0;
    };
    this.#index = new SearchIndex({ project: process.cwd(), settings, onDamage: onEmptied, onReplaced: onEmptied });
  }

  /** `notice` says why the answer may not be whole. The sessions whose keys it is to `leave` are not indexed. */
  async recall(request: RecallRequest, leave: readonly string[]): Promise<{ found: Recalled[]; notice?: string }> {
    const ask = async (): ReturnType<KeptIndex['recall']> => {
      const notice = await this.#bringUpToDate(leave);
      return { notice, found: await this.#index.recall(request) };
    };
    const answer = await ask();
    const wasEmptied = this.#last.at === 0 && !this.#refreshing;
    return wasEmptied ? ask() : answer;
  }

  /** An indexing that is under way ends with the process. */
  async close(): Promise<void> {
    if (!this.#refreshing) await this.#index.close();
  }

  async #bringUpToDate(leave: readonly string[]): Promise<string | undefined> {
    if (Date.now() - this.#last.at < FRESH_FOR_MS) return this.#last.notice;
    this.#refreshing ??= this.#refresh(leave);
    const late = setTimeout(LONGEST_WAIT_MS, 'Older sessions are still being indexed.', { ref: false });
    return Promise.race([this.#refreshing, late]);
  }

  async #refresh(leave: readonly string[]): Promise<string | undefined> {
    const notice = await this.#index.refresh(undefined, leave).then((progress) => progress.notice, messageOf);
    this.#last = { at: Date.now(), notice };
    this.#refreshing = undefined;
    return notice;
  }
}
