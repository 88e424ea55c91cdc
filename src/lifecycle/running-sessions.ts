import { isRunning, type LaunchRecord, launches } from './launches.ts';

export type RunningSession = LaunchRecord;

/** The agents that run under a wrapper now, in any terminal, but for this process's own. The oldest comes first. */
export function runningSessions(): RunningSession[] {
  return launches
    .all()
    .filter((launch) => launch.pid !== process.pid && isRunning(launch))
    .sort((one, other) => one.startedAt - other.startedAt);
}
