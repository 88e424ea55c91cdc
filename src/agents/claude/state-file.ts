// Claude Code keeps a state file for each of its processes, once their first dialogs are past.
import { readdirSync, readFileSync } from 'node:fs';
import * as v from 'valibot';
import { orUndefined } from '../../platform/failure.ts';
import { isAlive } from '../../platform/processes.ts';
import type { SessionRef } from '../agent-event.ts';
import type { AgentStatus } from '../link/agent-link.ts';
import { inClaudeHome, projectFolderName } from './home.ts';

const StateFile = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    pid: v.number(),
    sessionId: v.string(),
    cwd: v.string(),
    name: v.nullish(v.string()),
    status: v.nullish(v.string()),
    waitingFor: v.nullish(v.string()),
    /** Set in a process that runs in the background. */
    jobId: v.nullish(v.string()),
    /** No terminal shows that job. */
    unwatched: v.nullish(v.boolean()),
    /** This process has given its conversation to that job, and now only shows jobs. */
    parkedJobId: v.nullish(v.string()),
  }),
);
export type ClaudeState = v.InferOutput<typeof StateFile>;

/** Under `shell` it is idle, and a shell of its runs in the background. */
const STATUSES: Record<string, AgentStatus> = { idle: 'idle', shell: 'idle', busy: 'busy', waiting: 'waiting' };

export function readState(pid: number | string | undefined): ClaudeState | undefined {
  return orUndefined(() => v.parse(StateFile, readFileSync(inClaudeHome('sessions', `${pid}.json`), 'utf8')));
}

export function statusIn(state: ClaudeState | undefined): AgentStatus | undefined {
  return STATUSES[state?.status ?? ''];
}

/** The background jobs that some terminal shows. */
export function watchedJobs(): ClaudeState[] {
  const names = orUndefined(() => readdirSync(inClaudeHome('sessions'))) ?? [];
  const states = names.flatMap((name) => readState(name.replace(/\.json$/, '')) ?? []);
  return states.filter(({ jobId, unwatched, pid }) => jobId && !unwatched && isAlive(pid));
}

/** For when no hook tells us where the transcript is. */
export function sessionOf({ sessionId, cwd }: ClaudeState): SessionRef {
  return {
    id: sessionId,
    transcript: inClaudeHome('projects', projectFolderName(cwd), `${sessionId}.jsonl`),
    directory: cwd,
  };
}
