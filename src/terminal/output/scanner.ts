// biome-ignore-all lint/suspicious/noControlCharactersInRegex: control characters are what this file reads
import { type Bytes, unfinishedCharacterLength } from '../../text/bytes.ts';
import { ESC } from '../sequences.ts';

/** A string that has run this long without its end is given up on, so that it cannot fill the memory. */
const MAX_STRING_BYTES = 16 * 1024 * 1024;

/** Inside tmux, programs wrap what is meant for the outer terminal, and double each Esc in it. */
const TMUX_START = 'Ptmux;';
const TMUX_BODY = /Ptmux;[^\x1b]*(?:\x1b\x1b[^\x1b]*)*/.source;
const OPEN_TMUX_STRING = new RegExp(`\\x1b${TMUX_BODY}\\x1b?$`, 'y');
const OPEN_STRING = /\x1b(?:\][^\x07\x18\x1a\x1b]*|[PX^_][^\x18\x1a\x1b]*)\x1b?$/y;
const OPEN_SEQUENCE = /\x1b(?:\[[0-?]*)?[ -/]*$/y;
const MAY_END_STRING = /[\x07\x18\x1a\x1b]/;

/** All that does more than draw. Text, colours and cursor movement, nearly all output, do not match. */
const NOTABLE_SEQUENCES = [
  /\x1b(?:\[(?:[<=>?][\d:;]*[ -/]*[@-~]|[\d;]*(?:[cnt]|[ !$][pq])|3J)|[=>c])/.source,
  /\x1b\][^\x07\x18\x1a\x1b]*(?:\x07|\x1b\\)/.source,
  `\\x1b${TMUX_BODY}\\x1b\\\\`,
  /\x1b[PX^_][^\x18\x1a\x1b]*\x1b\\/.source,
  /\x07/.source,
].join('|');
const NOTABLE = new RegExp(NOTABLE_SEQUENCES, 'g');

/** Keeps back the end of a read while it is inside a sequence or a character, so that we may write between any two. */
export class WholeSequences {
  #held: Bytes = '';
  #inLongString = false;

  take(chunk: Bytes): Bytes {
    const output = this.#held + chunk;
    const canGrow = output.length < MAX_STRING_BYTES;
    if (this.#inLongString && canGrow && !MAY_END_STRING.test(chunk)) {
      this.#held = output;
      return '';
    }
    const end = canGrow ? startOfUnfinished(output) : output.length;
    this.#held = output.slice(end);
    this.#inLongString = this.#held.length > chunk.length && !chunk.endsWith(ESC) && isOpen(OPEN_STRING, output, end);
    return output.slice(0, end);
  }
}

function startOfUnfinished(output: Bytes): number {
  const wrapped = output.includes(TMUX_START) ? output.lastIndexOf(ESC + TMUX_START) : -1;
  if (isOpen(OPEN_TMUX_STRING, output, wrapped)) return wrapped;
  const last = output.lastIndexOf(ESC);
  // A final Esc may be the first half of the terminator of a string.
  const opening = last > 0 && last === output.length - 1 ? output.lastIndexOf(ESC, last - 1) : last;
  if (isOpen(OPEN_STRING, output, opening)) return opening;
  if (isOpen(OPEN_SEQUENCE, output, last)) return last;
  return output.length - unfinishedCharacterLength(output);
}

function isOpen(pattern: RegExp, output: Bytes, at: number): boolean {
  pattern.lastIndex = at;
  return at >= 0 && pattern.test(output);
}

/** Walks whole output in order, telling what merely draws from each sequence that does more. */
export function scan(output: Bytes, onDrawing: (bytes: Bytes) => void, onNotable: (sequence: Bytes) => void): void {
  let at = 0;
  for (;;) {
    NOTABLE.lastIndex = at;
    const match = NOTABLE.exec(output);
    const end = match?.index ?? output.length;
    if (end > at) onDrawing(output.slice(at, end));
    if (!match) return;
    at = end + match[0].length;
    onNotable(match[0]);
  }
}

const ANY_SEQUENCE = new RegExp(`${NOTABLE_SEQUENCES}|${/\x1b(?:\[[0-?]*)?[ -/]*[0-~]/.source}`, 'g');

export function hasText(output: Bytes): boolean {
  return /[^\x00-\x20]/.test(output.replace(ANY_SEQUENCE, ''));
}
