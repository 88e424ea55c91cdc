import { refuseIfTooLarge, refuseIfTooLong } from './limits.ts';

export const LINE_FEED = 0x0a;

/** Decoding a line takes up to three times its size in memory. */
export const MAX_LINE_BYTES = 64 * 1024 * 1024;

export interface Line {
  /** Valid only until the next chunk is read. Absent if the line was beyond the limit. */
  bytes?: Buffer;
  offset: number;
}

/** Splits on the LF byte alone: U+2028 and a lone CR are data. Empty lines are passed over. */
export class LineSplitter {
  #pieces: Buffer[] = [];
  #length = 0;
  #offset: number;
  #lines = 0;

  constructor(offset = 0) {
    this.#offset = offset;
  }

  split(chunk: Buffer): Line[] {
    const lines: Line[] = [];
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      if (end > start) this.#add(chunk.subarray(start, end));
      if (this.#length > 0) lines.push(this.unfinished());
      this.discardUnfinished();
      this.#offset++;
      this.#lines++;
      start = end + 1;
    }
    // Copied, because the caller reuses its chunk.
    if (start < chunk.length) this.#add(Buffer.from(chunk.subarray(start)));
    refuseIfTooLong(this.#lines);
    refuseIfTooLarge(this.#offset + this.#length);
    return lines;
  }

  /** What has come since the last line feed. */
  unfinished(): Line {
    if (this.#length > MAX_LINE_BYTES) return { offset: this.#offset };
    return { bytes: this.#pieces.length === 1 ? this.#pieces[0] : Buffer.concat(this.#pieces), offset: this.#offset };
  }

  discardUnfinished(): void {
    this.#offset += this.#length;
    this.#pieces = [];
    this.#length = 0;
  }

  #add(piece: Buffer): void {
    this.#length += piece.length;
    if (this.#length > MAX_LINE_BYTES) this.#pieces = [];
    else this.#pieces.push(piece);
  }
}
