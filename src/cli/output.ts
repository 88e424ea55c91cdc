import { codeOf, Failure } from '../platform/failure.ts';
import { plainText, withControlsEscaped } from '../text/plain-text.ts';

// A reader such as `head` may leave early, and a terminal may hang up.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE' && codeOf(error) !== 'EIO') throw error;
  });
}

/** All that a command prints goes through these two, and so cannot drive the terminal. */
export function print(result: string): void {
  process.stdout.write(`${withControlsEscaped(result)}\n`);
}

export function complain(text: string): void {
  process.stderr.write(`handoff-tui: ${plainText(text)}\n`);
}

/** Ends the process with the work's exit code, or with its `Failure` in words. */
export async function exitAfter(work: Promise<number>): Promise<never> {
  const exitCode = await work.catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    complain(error.message);
    return error.exitCode;
  });
  // Workers and sockets would keep us alive; what is still to be written goes first.
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  process.exit(exitCode);
}

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY) && process.env.TERM !== 'dumb';
}
