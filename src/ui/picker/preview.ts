import { messageOf } from '../../platform/failure.ts';
import type { Entry } from '../../search/entry.ts';
import type { Size } from '../../terminal/terminal.ts';
import { matchedWords } from '../drawing/best-match.ts';
import { clamp } from '../geometry.ts';
import type { PreviewLine, Row } from './picker-view.ts';
import { type Previewed, previewLines } from './preview-lines.ts';

/** Longer than the gap between the keys of a word, or of a held arrow: no preview is made for a row in passing. */
const SETTLE_MS = 120;
const MOST_PASSAGES = 12;

export interface PreviewSource {
  handoff(entry: Entry): Promise<string>;
  passages(entry: Entry, query: string, limit: number): Promise<Previewed['passages']>;
}

/**
 * The passages that match, or else the handoff, of the row under the cursor.
 * The last one stays on show until the next has come, so nothing blinks.
 */
export class Preview {
  readonly #source: PreviewSource;
  readonly #onChange: () => void;
  #wanted?: string;
  #timer?: NodeJS.Timeout;
  #shown?: Previewed;
  #shownFor?: string;
  #laidOut?: { size: string; lines: PreviewLine[] };
  #top = 0;

  constructor(source: PreviewSource, onChange: () => void) {
    this.#source = source;
    this.#onChange = onChange;
  }

  follow(row: Row | undefined, query: string): void {
    const wanted = row && `${row.entry.id} ${row.entry.updatedAt} ${query.trim()}`;
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    clearTimeout(this.#timer);
    if (!row) {
      this.#show(undefined);
      return;
    }
    this.#timer = setTimeout(async () => {
      const previewed = await this.#load(row, query.trim());
      if (wanted !== this.#wanted) return;
      this.#show(previewed);
      this.#onChange();
    }, SETTLE_MS);
  }

  /** False while that of another row, or of another query, is still on show. */
  get isCurrent(): boolean {
    return this.#shownFor === this.#wanted;
  }

  /** Has the next `follow` load again, as after an edit. */
  expire(): void {
    this.#wanted = undefined;
  }

  scrollBy(distance: number): void {
    this.#top += distance;
  }

  lines(room: Size): PreviewLine[] {
    const size = `${room.columns} ${room.rows}`;
    if (this.#laidOut?.size !== size)
      this.#laidOut = { size, lines: this.#shown ? previewLines(this.#shown, room) : [] };
    this.#top = clamp(this.#top, 0, this.#laidOut.lines.length - room.rows);
    return this.#laidOut.lines.slice(this.#top, this.#top + room.rows);
  }

  /** Filters match no passage, and only a session has any. */
  async #load({ entry, title, snippets }: Row, query: string): Promise<Previewed> {
    const asks = query !== '' && entry.kind === 'session';
    const passages = asks ? await this.#source.passages(entry, query, MOST_PASSAGES).catch(() => []) : [];
    const handoff = passages.length > 0 ? '' : await this.#source.handoff(entry).catch(messageOf);
    return { passages, handoff, words: [title, ...snippets].flatMap(matchedWords) };
  }

  #show(previewed: Previewed | undefined): void {
    this.#shown = previewed;
    this.#shownFor = this.#wanted;
    this.#laidOut = undefined;
    this.#top = 0;
  }
}
