import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Agent } from '../../agents/agent.ts';
import type { Limits } from '../../agents/agent-event.ts';
import { StoredSession } from '../../lifecycle/launches.ts';
import { INITIAL_STATE, isDue } from '../../lifecycle/state.ts';
import { directories } from '../../platform/directories.ts';
import type { Settings } from '../../settings/definitions.ts';
import { fileNameFor } from '../../store/files.ts';
import { logHookTrouble } from '../../store/hook-log.ts';
import { takeLock } from '../../store/lock.ts';
import { Records } from '../../store/records.ts';
import type { LastMessage } from '../../transcript/session-source.ts';
import { VERSION_1, VERSION_2 } from './stored-state.ts';

/** All that installed hooks remember of one session, from one call to the next. */
export type HookSession = v.InferOutput<typeof VERSION_2>;

export const hookSessions = new Records<HookSession>('threads', { 1: VERSION_1, 2: VERSION_2 });

export interface HookContext {
  agent: Agent;
  limits: Limits;
  settings: Settings;
  stored: HookSession;
  lastMessage: LastMessage;
}

const StoredEnding = v.object({
  cleared: v.boolean(),
  at: v.number(),
  /** What SessionEnd had no time for, and left to the next hook. */
  unsettled: v.optional(v.object({ session: StoredSession, headless: v.boolean() })),
});
export type Ending = v.InferOutput<typeof StoredEnding>;

export const endings = new Records<Ending>('endings', { 1: StoredEnding });

const DUE_FOLDER = join(directories.state, 'due');
/** Outlasts the hook that holds the lock. */
const LOCK_TIMEOUT_MS = 40_000;

/** The hooks' shell check starts Node only for a session that has a file here. */
export function flagDue(sessionId: string, isUp: boolean): void {
  const flag = join(DUE_FOLDER, fileNameFor(sessionId));
  if (isUp) {
    mkdirSync(DUE_FOLDER, { recursive: true, mode: 0o700 });
    writeFileSync(flag, '', { mode: 0o600 });
  } else {
    rmSync(flag, { force: true });
  }
}

/** Hooks run side by side, and take turns here. The state that `work` leaves is stored. */
export async function withSession<Result>(
  caller: Omit<HookSession, 'state'>,
  work: (stored: HookSession) => Promise<Result>,
): Promise<Result> {
  const { id } = caller.session;
  const path = hookSessions.pathOf(id);
  const onCompromised = (error: Error): void => logHookTrouble(error.message);
  const unlock = await takeLock(path, { timeoutMs: LOCK_TIMEOUT_MS, onCompromised });
  try {
    const state = hookSessions.read(id)?.state;
    if (!state && existsSync(path)) logHookTrouble(`${path} was corrupt, and starts afresh`);
    const stored = { ...caller, state: state ?? INITIAL_STATE };
    const result = await work(stored);
    hookSessions.write(id, stored);
    flagDue(id, isDue(stored.state));
    return result;
  } finally {
    // A lock that was taken from us cannot be given back, and the answer is claimed already.
    await unlock().catch(onCompromised);
  }
}
