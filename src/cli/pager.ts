import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Writable } from 'node:stream';
import which from 'which';
import { Failure } from '../platform/failure.ts';
import { withControlsEscaped } from '../text/plain-text.ts';
import { hasTerminal } from './output.ts';

/** As git has it: a text that fits is just printed, and stays on the screen. */
const LESS_DEFAULTS = 'FRX';
const NOT_FOUND = 127;

/** Prints a long text, through the user's pager if there is a terminal. When its reader leaves, no more is made. */
export async function page(pieces: AsyncIterable<string>, { mayUsePager }: { mayUsePager: boolean }): Promise<void> {
  const command =
    mayUsePager && hasTerminal() ? (process.env.PAGER ?? (which.sync('less', { nothrow: true }) && 'less')) : '';
  if (!command) return writeAll(pieces, process.stdout);
  const env = { LESS: LESS_DEFAULTS, ...process.env };
  const pager = spawn(command, { shell: true, env, stdio: ['pipe', 'inherit', 'inherit'] });
  const ended = once(pager, 'close');
  pager.stdin.on('error', () => {});
  // Ctrl+C is for the pager, which would be left on the terminal without us.
  process.on('SIGINT', () => {});
  try {
    await writeAll(pieces, pager.stdin);
  } finally {
    pager.stdin.end();
    await ended;
  }
  if (pager.exitCode === NOT_FOUND) throw new Failure(`Cannot run the pager "${command}". Mend or unset PAGER.`);
}

async function writeAll(pieces: AsyncIterable<string>, output: Writable): Promise<void> {
  for await (const piece of pieces) {
    const error = await new Promise((written) => output.write(withControlsEscaped(piece), written));
    if (error) return;
  }
}
