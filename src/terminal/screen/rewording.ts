import { type Bytes, encodeUtf8 } from '../../text/bytes.ts';
import { ERASE_BELOW, moveDown, NEW_LINE } from '../sequences.ts';
import type { Emulator } from './emulator.ts';

/** A program's parting words are no longer than this. */
const LAST_ROWS = 8;

/** Output that would rewrite the lines just above the cursor, from the first that `reword` changes. */
export function rewordingOf(emulator: Emulator, reword: (line: string) => string): Bytes {
  const { lines, ybase, y } = emulator.current.active;
  const written: { row: number; text: string }[] = [];
  for (let row = Math.max(0, y - LAST_ROWS); row < y; row++) {
    const line = lines.get(ybase + row);
    const text = line?.translateToString(true, 0, emulator.size.columns) ?? '';
    const last = written.at(-1);
    if (line?.isWrapped && last) last.text += text;
    else written.push({ row, text });
  }
  const first = written.find(({ text }) => reword(text) !== text);
  if (!first) return '';
  const anew = written.filter(({ row }) => row >= first.row).map(({ text }) => reword(text) + NEW_LINE);
  return `${moveDown(first.row - y)}\r${ERASE_BELOW}${encodeUtf8(anew.join(''))}`;
}
