import { existsSync, rmSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import * as v from 'valibot';
import { projectAt } from '../git/project.ts';
import { isWithin } from '../platform/confined.ts';
import { isAlive } from '../platform/processes.ts';
import { SOCKET_FOLDER_PREFIX } from '../platform/socket.ts';
import { redact } from '../secrets/redact.ts';
import { Records } from '../store/records.ts';

export const StoredSession = v.object({ id: v.string(), transcript: v.string(), directory: v.string() });

const StoredLaunch = v.object({
  pid: v.number(),
  agentName: v.string(),
  project: v.string(),
  socket: v.string(),
  startedAt: v.number(),
  updatedAt: v.number(),
  /** An earlier release knew fewer secrets. */
  title: v.optional(v.pipe(v.string(), v.transform(redact))),
  status: v.optional(v.picklist(['idle', 'busy', 'waiting'])),
  contextTokens: v.optional(v.number()),
  session: v.optional(StoredSession),
  /** The id of a reviewed handoff that has not gone yet. */
  armed: v.optional(v.string()),
});

/** A running wrapper, as others see it. One that is left behind tells of a session that did not end well. */
export type LaunchRecord = v.InferOutput<typeof StoredLaunch>;

export const launches = new Records<LaunchRecord>('launches', { 1: StoredLaunch });

/** The socket rules out another process that has been given the same id. */
export function isRunning({ pid, socket }: LaunchRecord): boolean {
  return isAlive(pid) && existsSync(socket);
}

/** Takes over what launches in this project left behind, newest first. Each goes to one caller only. */
export function takeUnfinished(project: string): LaunchRecord[] {
  const unfinished = launches
    .all()
    .filter((launch) => launch.project === project && !isRunning(launch) && launches.take(String(launch.pid)));
  for (const folder of unfinished.map(({ socket }) => dirname(socket))) {
    if (basename(folder).startsWith(SOCKET_FOLDER_PREFIX)) rmSync(folder, { recursive: true, force: true });
  }
  return unfinished.sort((one, other) => other.updatedAt - one.updatedAt);
}

/** The agents that run under a wrapper now, in any terminal, but for this process's own. The oldest comes first. */
export function runningSessions(): LaunchRecord[] {
  return launches
    .all()
    .filter((launch) => launch.pid !== process.pid && isRunning(launch))
    .sort((one, other) => one.startedAt - other.startedAt);
}

/** Its repository, and its worktree unless that is the main one: `shop`, or `shop (trees/1)`. */
export function placeOf({ project: directory }: Pick<LaunchRecord, 'project'>): string {
  const { directory: main, checkout } = projectAt(directory);
  if (checkout.top === main) return basename(main);
  return `${basename(main)} (${isWithin(main, checkout.top) ? relative(main, checkout.top) : basename(checkout.top)})`;
}

export function nameOf(launch: Pick<LaunchRecord, 'agentName' | 'project'>): string {
  return `${launch.agentName} in ${placeOf(launch)}`;
}
