import { readdirSync, writeFileSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';

/** Lowers the priority of a process, which must lead a session of its own. It never raises it. */
export function lowerPriority(pid: number, wanted: number): void {
  try {
    const priority = Math.max(wanted, getPriority(pid));
    setPriority(pid, priority);
    if (process.platform !== 'linux') return;
    // Linux gives each thread a priority of its own, and may first share the CPU equally among sessions.
    for (const thread of readdirSync(`/proc/${pid}/task`)) setPriority(Number(thread), priority);
    writeFileSync(`/proc/${pid}/autogroup`, String(priority));
  } catch {
    // Not every kernel groups by session, and a thread or the process may just have ended.
  }
}
