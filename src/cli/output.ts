import { codeOf } from '../failure.ts';
import { plainText } from '../text/plain-text.ts';

// A reader such as `head` may leave early, and a terminal may hang up.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE' && codeOf(error) !== 'EIO') throw error;
  });
}

export function print(result: string): void {
  process.stdout.write(`${result}\n`);
}

export function complain(text: string): void {
  process.stderr.write(`handoff-tui: ${plainText(text)}\n`);
}

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY) && process.env.TERM !== 'dumb';
}
