import { readdir, readFile } from 'node:fs/promises';
import * as v from 'valibot';
import type { SessionRef } from '../agent-event.ts';
import { inClaudeHome } from './home.ts';

const StateFile = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    sessionId: v.string(),
    cwd: v.string(),
    status: v.fallback(v.optional(v.picklist(['idle', 'busy', 'waiting'])), undefined),
  }),
);

export type ClaudeState = v.InferOutput<typeof StateFile>;

async function read(name: string): Promise<ClaudeState | undefined> {
  const state = v.safeParse(StateFile, await readFile(inClaudeHome('sessions', name), 'utf8').catch(() => undefined));
  return state.success ? state.output : undefined;
}

/** Claude Code keeps a state file per process, once its first dialogs are past. */
export async function readState(pid: number, sessionId?: string): Promise<ClaudeState | undefined> {
  const own = await read(`${pid}.json`);
  if (own || !sessionId) return own;
  // Behind a launcher script, the process that we started is not Claude Code itself.
  const names = await readdir(inClaudeHome('sessions')).catch(() => []);
  const matches = (await Promise.all(names.map(read))).filter((state) => state?.sessionId === sessionId);
  return matches.length === 1 ? matches[0] : undefined;
}

/** For when no hook tells us where the transcript is. */
export function sessionOf({ sessionId, cwd }: ClaudeState): SessionRef {
  const transcript = inClaudeHome('projects', cwd.replace(/[^a-zA-Z0-9]/g, '-'), `${sessionId}.jsonl`);
  return { id: sessionId, transcript, directory: cwd };
}
