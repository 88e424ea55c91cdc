const FIRST_CAPACITY = 16 * 1024;
const MAX_BYTES_PER_UNIT = 3;

/** Collects output as UTF-8. A frame has thousands of pieces, and joining those as strings took a third of its time. */
export class OutputBuffer {
  #bytes = Buffer.allocUnsafe(FIRST_CAPACITY);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** For ASCII, such as a control sequence. */
  ascii(text: string): void {
    const bytes = this.#roomFor(text.length);
    const start = this.#length;
    for (let index = 0; index < text.length; index++) bytes[start + index] = text.charCodeAt(index);
    this.#length = start + text.length;
  }

  codePoint(code: number): void {
    if (code < 0x80) {
      this.#roomFor(1)[this.#length++] = code;
    } else if (code >= 0x800 && code <= 0xffff) {
      // Box drawing and most symbols, of which the agents' screens are full.
      const bytes = this.#roomFor(3);
      bytes[this.#length++] = 0xe0 | (code >> 12);
      bytes[this.#length++] = 0x80 | ((code >> 6) & 0x3f);
      bytes[this.#length++] = 0x80 | (code & 0x3f);
    } else {
      this.text(String.fromCodePoint(code));
    }
  }

  text(text: string): void {
    this.#length += this.#roomFor(text.length * MAX_BYTES_PER_UNIT).write(text, this.#length);
  }

  /** Empties the buffer, and returns what it held. */
  take(encoding: 'latin1' | 'utf8'): string {
    const taken = this.#bytes.toString(encoding, 0, this.#length);
    this.#length = 0;
    return taken;
  }

  #roomFor(count: number): Buffer {
    if (this.#length + count > this.#bytes.length)
      this.#bytes = Buffer.concat([this.#bytes], 2 * (this.#length + count));
    return this.#bytes;
  }
}
