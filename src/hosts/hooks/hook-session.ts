import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import * as v from 'valibot';
import { StoredSession } from '../../lifecycle/launches.ts';
import { directories } from '../../platform/directories.ts';
import { fileNameFor } from '../../store/files.ts';
import { logHookTrouble } from '../../store/hook-log.ts';
import { Records } from '../../store/records.ts';

const StoredThread = v.object({
  agent: v.string(),
  session: StoredSession,
  process: v.object({ pid: v.number(), shared: v.boolean() }),
  /** Between PreCompact and PostCompact. */
  compacting: v.optional(v.boolean()),
  /** A compaction has not had its handoff yet. */
  owed: v.optional(v.boolean()),
  /** A claimed handoff's parts that no hook has fetched yet. */
  parts: v.array(v.string()),
  /** The last handoff, until it is read back from the transcript. `offset` is where to look from. */
  sent: v.optional(v.object({ id: v.string(), text: v.string(), offset: v.number(), at: v.number() })),
});

/** All that installed hooks remember of one session, from one call to the next. */
export type Thread = v.InferOutput<typeof StoredThread>;

export const threads = new Records<Thread>('threads', 1, StoredThread);
const StoredEnding = v.object({
  cleared: v.boolean(),
  at: v.number(),
  /** What SessionEnd had no time for, and left to the next hook. */
  unsettled: v.optional(v.object({ session: StoredSession, headless: v.boolean() })),
});
export type Ending = v.InferOutput<typeof StoredEnding>;

/** Kept apart from the thread, because SessionEnd has no time to wait for its lock. */
export const endings = new Records<Ending>('endings', 1, StoredEnding);

export function sizeOf(transcript: string): number {
  return statSync(transcript, { throwIfNoEntry: false })?.size ?? 0;
}

const DUE_FOLDER = join(directories.state, 'due');
/** Outlasts the hook that holds the lock, in steps short enough not to be felt. */
const PATIENCE = { retries: 1600, factor: 1, minTimeout: 25 };

/** The hooks' shell check starts Node only for a session that has a file here. */
export function flagDue(sessionId: string, isDue: boolean): void {
  const flag = join(DUE_FOLDER, fileNameFor(sessionId));
  if (isDue) {
    mkdirSync(DUE_FOLDER, { recursive: true, mode: 0o700 });
    writeFileSync(flag, '', { mode: 0o600 });
  } else {
    rmSync(flag, { force: true });
  }
}

/** Hooks run side by side, and take turns here. What `work` leaves in the thread is stored, even if it fails. */
export async function withThread<Result>(
  fresh: Thread,
  work: (thread: Thread, isNew: boolean) => Promise<Result>,
): Promise<Result> {
  const { id } = fresh.session;
  const path = threads.pathOf(id);
  mkdirSync(threads.folder, { recursive: true, mode: 0o700 });
  const onCompromised = (error: Error): void => logHookTrouble(error.message);
  const unlock = await lock(path, { realpath: false, retries: PATIENCE, onCompromised });
  try {
    const stored = threads.read(id);
    if (!stored && existsSync(path)) logHookTrouble(`${path} was corrupt, and starts afresh`);
    const thread = { ...fresh, ...stored, session: fresh.session, process: fresh.process };
    try {
      return await work(thread, stored === undefined);
    } finally {
      threads.write(id, thread);
      flagDue(id, Boolean(thread.owed || thread.sent) || thread.parts.length > 0);
    }
  } finally {
    await unlock();
  }
}
