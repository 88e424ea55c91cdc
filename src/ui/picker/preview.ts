import { messageOf } from '../../platform/failure.ts';
import type { Entry } from '../../search/entry.ts';
import type { Size } from '../../terminal/terminal.ts';
import { plainText } from '../../text/plain-text.ts';
import { wrapIntoLines } from '../../text/rows.ts';
import { clamp } from '../geometry.ts';

/** Longer than the gap between the keys of a word, or of a held arrow: no preview is made for a row in passing. */
const SETTLE_MS = 120;

/** The handoff of the row under the cursor. The last one stays on show until the next has come, so nothing blinks. */
export class Preview {
  readonly #load: (entry: Entry) => Promise<string>;
  readonly #onChange: () => void;
  #wanted?: string;
  #timer?: NodeJS.Timeout;
  #text = '';
  #wrapped?: { columns: number; lines: string[] };
  #top = 0;

  constructor(load: (entry: Entry) => Promise<string>, onChange: () => void) {
    this.#load = load;
    this.#onChange = onChange;
  }

  follow(entry: Entry | undefined): void {
    const wanted = entry && `${entry.id} ${entry.updatedAt}`;
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    clearTimeout(this.#timer);
    if (!entry) {
      this.#show('');
      return;
    }
    this.#timer = setTimeout(async () => {
      const text = await this.#load(entry).catch(messageOf);
      if (wanted !== this.#wanted) return;
      this.#show(text);
      this.#onChange();
    }, SETTLE_MS);
  }

  /** Has the next `follow` load again, as after an edit. */
  expire(): void {
    this.#wanted = undefined;
  }

  scrollBy(distance: number): void {
    this.#top += distance;
  }

  lines({ columns, rows }: Size): string[] {
    if (this.#wrapped?.columns !== columns) this.#wrapped = { columns, lines: wrapIntoLines(this.#text, columns) };
    this.#top = clamp(this.#top, 0, this.#wrapped.lines.length - rows);
    return this.#wrapped.lines.slice(this.#top, this.#top + rows);
  }

  #show(text: string): void {
    this.#text = plainText(text);
    this.#wrapped = undefined;
    this.#top = 0;
  }
}
