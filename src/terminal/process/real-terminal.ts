import { spawnSync } from 'node:child_process';
import { type Bytes, toBuffer } from '../../text/bytes.ts';
import type { Size } from '../terminal.ts';

/** What to assume of a terminal that reports no size, as a serial line does. */
const FALLBACK_SIZE: Size = { columns: 80, rows: 24 };

export function realSize(): Size {
  const { columns, rows } = process.stdout;
  return columns > 0 && rows > 0 ? { columns: Math.max(2, columns), rows } : FALLBACK_SIZE;
}

/** The one owner of stdin and stdout. Writes are synchronous, so a slow terminal slows the agent as it would without us. */
export class RealTerminal {
  #translatesNewlines = true;

  constructor() {
    // A terminal that has gone away fails every call. The hang-up that follows ends us in good order.
    process.stdout.on('error', () => {});
    process.stdin.on('error', () => {});
  }

  listen(onInput: (bytes: Bytes) => void, onGone: () => void): void {
    process.stdin.on('data', (chunk: Buffer) => onInput(chunk.toString('latin1')));
    process.stdin.on('end', onGone).on('error', onGone);
  }

  take(): void {
    process.stdin.setRawMode(true).resume();
  }

  release(): void {
    process.stdin.setRawMode(false).pause();
    this.#translatesNewlines = true;
  }

  /** Node's raw mode still puts a carriage return before each line feed, which would move the agent's cursor. */
  passNewlinesUnchanged(): void {
    if (this.#translatesNewlines && process.platform !== 'win32') {
      spawnSync('/bin/sh', ['-c', 'command -p stty -opost'], { stdio: ['inherit', 'ignore', 'ignore'] });
    }
    this.#translatesNewlines = false;
  }

  write(text: string): void {
    if (text) process.stdout.write(text);
  }

  writeBytes(bytes: Bytes): void {
    if (bytes) process.stdout.write(toBuffer(bytes));
  }
}
