import { closeSync, openSync, writeSync } from 'node:fs';
import { setClipboard } from '../terminal/sequences.ts';

/** Asks the terminal itself, so that standard output stays free for the result. False if there is none. */
export function copyThroughTerminal(text: string): boolean {
  try {
    const terminal = openSync('/dev/tty', 'w');
    writeSync(terminal, setClipboard(text));
    closeSync(terminal);
    return true;
  } catch {
    return false;
  }
}
