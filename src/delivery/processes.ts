import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { codeOf } from '../failure.ts';

const SHELL = /^-?(\S*\/)?(sh|bash|dash|zsh|fish|ksh|t?csh|nu)(\s|$)/;

export interface AgentProcess {
  pid: number;
  /** Codex's daemon, which runs the sessions of every terminal. */
  shared: boolean;
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function describe(pid: number): { parent: number; command: string } {
  try {
    const parent = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
    return { parent, command: readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ') };
  } catch {
    const { stdout } = spawnSync('ps', ['-o', 'ppid=,command=', '-p', String(pid)], { encoding: 'utf8' });
    const [, parent, command = ''] = /(\d+)\s+(.*)/.exec(stdout ?? '') ?? [];
    return { parent: Number(parent), command };
  }
}

/** The process that ran this hook, behind any shells. */
export function callingAgent(pid: number = process.ppid): AgentProcess {
  const { parent, command } = describe(pid);
  return SHELL.test(command) && parent > 1 ? callingAgent(parent) : { pid, shared: /\bapp-server\b/.test(command) };
}

/** A process's arguments, as words: one with a space in it counts as several. */
export function argumentsOf(pid: number): string[] {
  return describe(pid).command.split(' ').slice(1);
}
