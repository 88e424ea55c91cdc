import { readdirSync, readFileSync } from 'node:fs';

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

export const median = (values: number[]): number => quantile(values, 0.5);
export const rounded = (value: number): number => Number(value.toPrecision(3));

/** Each takes its turn in every round, forwards and then backwards, so that other load falls on all alike. */
export function* inTurns<Each>(contenders: Each[], rounds: number): Generator<Each> {
  for (let round = 0; round < rounds; round++) yield* round % 2 ? contenders.toReversed() : contenders;
}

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
