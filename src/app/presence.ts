import { type LaunchRecord, launches } from '../delivery/launches.ts';

/** Keeps this launch's record up to date, for other launches now and for the next one after a crash. */
export class Presence {
  #record: LaunchRecord;

  constructor(launch: Pick<LaunchRecord, 'agentName' | 'project' | 'socket'>) {
    this.#record = { ...launch, pid: process.pid, updatedAt: Date.now() };
  }

  update(change: Partial<LaunchRecord>): void {
    const changed = { ...this.#record, ...change };
    if (JSON.stringify(changed) === JSON.stringify(this.#record)) return;
    this.#record = { ...changed, updatedAt: Date.now() };
    this.#quietly(() => launches.write(String(process.pid), this.#record));
  }

  /** The record stays when there is something for the next launch to pick up. */
  end(exitCode: number): void {
    if (exitCode === 0 && !this.#record.armed) this.#quietly(() => launches.take(String(process.pid)));
  }

  #quietly(write: () => unknown): void {
    try {
      write();
    } catch {
      // A store that cannot be written is reported when a handoff needs it.
    }
  }
}
