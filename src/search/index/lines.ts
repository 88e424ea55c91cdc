// A document's text is kept as one string, a line for each passage, so that it can be searched in one pass.
import { deflateSync, inflateSync } from 'node:zlib';
import { type Passage, VOICES, type Voice } from '../entry.ts';
import { fold } from '../words.ts';

/** A line starts with a sign for its voice. A name would be found by a search for "error" or "user". */
const SIGNS = '>:$!+#|';
/** Stands for a line break within a passage. Plain text has none of its own. */
const INNER_BREAK = '\r';

/** A document's passages, a line each. */
export interface Text {
  lines: string;
  folded: string;
}

export interface Line {
  voice?: Voice;
  /** Where its text starts and ends. */
  from: number;
  to: number;
}

export function linesOf(passages: readonly Passage[]): string {
  return passages
    .map(({ voice, text }) => SIGNS.charAt(VOICES.indexOf(voice)) + text.replaceAll('\n', INNER_BREAK))
    .join('\n');
}

/** Plain, they would be half of the index. */
export function packLines(lines: string): Uint8Array {
  return deflateSync(lines);
}

export function unpackLines(packed: unknown): string {
  return packed instanceof Uint8Array ? inflateSync(packed, { chunkSize: 4 * packed.length + 64 }).toString() : '';
}

export function textOf(lines: string): Text {
  return { lines, folded: fold(lines) };
}

/** A part of a passage, with its own line breaks. */
export function partOf(lines: string, from: number, to: number): string {
  return lines.slice(from, to).replaceAll(INNER_BREAK, '\n');
}

export function lineAround(lines: string, at: number): Line {
  const start = lines.lastIndexOf('\n', at) + 1;
  const end = lines.indexOf('\n', at);
  return { voice: VOICES[SIGNS.indexOf(lines.charAt(start))], from: start + 1, to: end < 0 ? lines.length : end };
}

/** Which passage that is, counting from 0. */
export function lineNumberAt(lines: string, at: number): number {
  let number = 0;
  for (let end = lines.indexOf('\n'); end >= 0 && end < at; end = lines.indexOf('\n', end + 1)) number++;
  return number;
}
