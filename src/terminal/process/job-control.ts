import { readFileSync } from 'node:fs';
import { orUndefined } from '../../platform/failure.ts';
import type { TerminalOptions } from '../terminal.ts';

/**
 * A program suspends itself by sending SIGTSTP to its process group. Alone in a pty, with no shell above it, that signal
 * is discarded, and the program waits for ever to be continued. So a watcher joins the group and passes the signal on
 * to us. The shell then becomes the program, which keeps its process id and exit code; the watcher dies with it.
 */
const WATCH_THEN_EXEC = `
( (
  trap 'kill -TSTP $PPID' TSTP
  sleep 2147483647 &
  while kill -0 $!; do wait $!; done
) & ) <&- >&- 2>&-
exec "$@"`;

const SHELL_NAME = /^[A-Za-z_]\w*$/;

export function withSuspendWatcher({ command, args, env }: TerminalOptions): [file: string, args: string[]] {
  if (process.platform === 'win32') return [command, [...args]];
  // Some shells drop variables that they could not name, such as bash's exported functions.
  const unnameable = Object.entries(env).filter(([name]) => !SHELL_NAME.test(name));
  const restore = unnameable.length > 0 ? ['/usr/bin/env', '--', ...unnameable.map((entry) => entry.join('='))] : [];
  return ['/bin/sh', ['-c', WATCH_THEN_EXEC, 'handoff-tui', ...restore, command, ...args]];
}

/** For a program that uses SIGSTOP, which no watcher can catch. Only Linux tells without starting a process. */
export function isStopped(pid: number): boolean {
  return /\) T [^)]*$/.test(orUndefined(() => readFileSync(`/proc/${pid}/stat`, 'latin1')) ?? '');
}

/** Stops our own job, and returns when the shell continues it; at once, if there is no shell to do so. */
export function stopOwnJob(): void {
  const listeners = process.listeners('SIGTSTP');
  process.removeAllListeners('SIGTSTP');
  process.kill(0, 'SIGTSTP');
  for (const listener of listeners) process.on('SIGTSTP', listener);
}
