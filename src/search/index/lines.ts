// A document's text is kept as one string, a line for each passage, so that it can be searched in one pass.
import { type Passage, VOICES, type Voice } from '../entry.ts';

/** A line starts with a sign for its voice. A name would be found by a search for "error" or "user". */
const SIGNS = '>:$!+#';

export interface Line {
  voice?: Voice;
  /** Where its text starts and ends. */
  from: number;
  to: number;
}

export function linesOf(passages: readonly Passage[]): string {
  return passages.map(([voice, text]) => SIGNS.charAt(VOICES.indexOf(voice)) + text).join('\n');
}

export function lineAround(lines: string, at: number): Line {
  const start = lines.lastIndexOf('\n', at) + 1;
  const end = lines.indexOf('\n', at);
  return { voice: VOICES[SIGNS.indexOf(lines.charAt(start))], from: start + 1, to: end < 0 ? lines.length : end };
}
