import { readdirSync, writeFileSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';

/** Lowers the priority of this process, which must lead a session of its own. It never raises it. */
export function giveWay(wanted: number): void {
  const priority = Math.max(wanted, getPriority());
  setPriority(priority);
  if (process.platform !== 'linux') return;
  try {
    // Linux gives each thread a priority of its own, and may first share the CPU equally among sessions.
    for (const thread of readdirSync('/proc/self/task')) setPriority(Number(thread), priority);
    writeFileSync('/proc/self/autogroup', String(priority));
  } catch {
    // Not every kernel groups by session, and a thread may just have ended.
  }
}
