import type { AgentLink } from '../../../agents/link/agent-link.ts';
import { type LaunchRecord, launches } from '../../../lifecycle/launches.ts';
import { orUndefined } from '../../../platform/failure.ts';
import { isForgotten } from '../../../store/exclusion-log.ts';
import { clipped } from '../../../text/rows.ts';
import type { LiveSession } from './live-session.ts';

const REFRESH_MS = 1000;
const TITLE_COLUMNS = 120;

/** Keeps this launch's record up to date, for other launches now and for the next one after a crash. */
export class LaunchRecorder {
  #record: LaunchRecord;
  #hasEnded = false;

  constructor(launch: Pick<LaunchRecord, 'agentName' | 'project' | 'socket'>) {
    this.#record = { ...launch, pid: process.pid, startedAt: Date.now(), updatedAt: Date.now() };
  }

  /** Shows other launches what the agent is doing. */
  follow(link: AgentLink, live: LiveSession): void {
    const refresh = async (): Promise<void> => {
      const session = live.overview?.session;
      const goal = session?.groups.find(({ name }) => name === 'goal')?.items[0]?.text;
      const title = session && goal && !isForgotten(session.id) ? clipped(goal, TITLE_COLUMNS) : undefined;
      this.update({ title, contextTokens: session?.status.contextTokens, status: await link.status() });
    };
    setInterval(() => void refresh(), REFRESH_MS);
  }

  update(change: Partial<LaunchRecord>): void {
    const changed = { ...this.#record, ...change };
    if (this.#hasEnded || JSON.stringify(changed) === JSON.stringify(this.#record)) return;
    this.#record = { ...changed, updatedAt: Date.now() };
    // A store that cannot be written is reported when a handoff needs it.
    orUndefined(() => launches.write(String(process.pid), this.#record));
  }

  /** The record stays when there is something for the next launch to pick up. */
  end(exitCode: number): void {
    this.#hasEnded = true;
    if (exitCode === 0 && !this.#record.armed) orUndefined(() => launches.take(String(process.pid)));
  }
}
