import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { codeOf } from './failure.ts';

const SHELL = /(^-?|\/)(sh|bash|dash|zsh|fish|ksh|t?csh|nu)$/;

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

interface Described {
  parent: number;
  program: string;
  args: string[];
}

function describe(pid: number): Described {
  try {
    const parent = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
    const [program = '', ...args] = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replace(/\0$/, '').split('\0');
    return { parent, program, args };
  } catch {
    return describeWithoutProc(pid);
  }
}

/** `ps` joins the arguments with spaces, so one that holds a space counts as several. */
function describeWithoutProc(pid: number): Described {
  const ask = (fields: string): string =>
    (spawnSync('ps', ['-ww', '-o', fields, '-p', String(pid)], { encoding: 'utf8' }).stdout ?? '').trim();
  const [, parent, name = ''] = /^(\d+)\s+(.*)/.exec(ask('ppid=,comm=')) ?? [];
  const command = ask('command=');
  const program = command.startsWith(`${name} `) || command === name ? name : (command.split(' ', 1)[0] ?? '');
  return { parent: Number(parent), program, args: command.slice(program.length).split(' ').slice(1) };
}

/** The process that ran this hook, behind any shells. */
export function callingAgent(pid: number = process.ppid): AgentProcess {
  const { parent, program, args } = describe(pid);
  if (SHELL.test(program) && parent > 1) return callingAgent(parent);
  return { pid, shared: program.endsWith('app-server') || args.includes('app-server') };
}

export function argumentsOf(pid: number): string[] {
  return describe(pid).args;
}
