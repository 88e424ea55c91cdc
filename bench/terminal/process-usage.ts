import { readdirSync, readFileSync } from 'node:fs';

const readProcess = (pid: number, file: string): string => readFileSync(`/proc/${pid}/${file}`, 'utf8');

export function parentOf(pid: number): number {
  return Number(/^PPid:\s+(\d+)/m.exec(readProcess(pid, 'status'))?.[1]);
}

/** The time that all of a process's threads have spent running. */
export function cpuMilliseconds(pid: number): number {
  const nanoseconds = readdirSync(`/proc/${pid}/task`).map((task) => readProcess(pid, `task/${task}/schedstat`));
  return nanoseconds.reduce((sum, line) => sum + Number.parseInt(line, 10), 0) / 1e6;
}

export function residentMegabytes(pid: number, when: 'now' | 'peak' = 'now'): number {
  const field = when === 'now' ? /^VmRSS:\s+(\d+)/m : /^VmHWM:\s+(\d+)/m;
  return Number(field.exec(readProcess(pid, 'status'))?.[1]) / 1024;
}
