import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { Failure } from './failure.ts';

/** The terminal sends these to the child as well, so we only have to outlive them. */
const FROM_THE_KEYBOARD = ['SIGINT', 'SIGQUIT'] as const;
const FOR_US_ALONE = ['SIGTERM', 'SIGHUP'] as const;

/** Runs a program on our own standard streams, with no UI, and resolves to its exit code. */
export function runPlainly(
  executable: string,
  args: readonly string[],
  place: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): Promise<number> {
  const child = spawn(executable, args, { ...place, stdio: 'inherit' });
  for (const signal of FROM_THE_KEYBOARD) process.on(signal, () => process.stdin.isTTY || child.kill(signal));
  for (const signal of FOR_US_ALONE) process.on(signal, () => child.kill(signal));
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new Failure(`Cannot run ${executable}: ${error.message}.`)));
    child.on('exit', (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
  });
}
