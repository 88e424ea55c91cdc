import { statSync } from 'node:fs';
import { isAlive } from '../../platform/processes.ts';
import { endings, flagDue, type Thread, threads } from './hook-session.ts';

function lastUsedAt({ session }: Thread): number {
  const written = statSync(session.transcript, { throwIfNoEntry: false })?.mtimeMs;
  // Codex ends a thread a minute after it was left, so only a reported /clear counts as a use.
  const ending = endings.read(session.id);
  return Math.max(written ?? 0, ending?.cleared ? ending.at : 0);
}

/** The other sessions of this agent, the most recently used first. */
function others({ agent, session }: Thread): (Thread & { usedAt: number })[] {
  return threads
    .all()
    .filter((other) => other.agent === agent && other.session.id !== session.id)
    .map((other) => ({ ...other, usedAt: lastUsedAt(other) }))
    .sort((one, other) => other.usedAt - one.usedAt);
}

function take(thread: Thread | undefined): Thread | undefined {
  if (!thread || !threads.take(thread.session.id)) return undefined;
  flagDue(thread.session.id, false);
  return thread;
}

/**
 * No hook says which session a /clear left. It is the last one of the same process; failing that, the latest in this
 * directory that is no longer running. Each is given to one successor only.
 */
export function takeCleared(successor: Thread, maxAgeSeconds: number): Thread | undefined {
  const { process, session } = successor;
  const recent = others(successor).filter(({ usedAt }) => Date.now() - usedAt <= maxAgeSeconds * 1000);
  const ownProcess = recent.filter((other) => other.process.pid === process.pid);
  if (!process.shared && ownProcess.length > 0) return take(ownProcess[0]);

  const here = recent.filter((other) => other.session.directory === session.directory);
  const isOver = (other: Thread): boolean =>
    !isAlive(other.process.pid) || endings.read(other.session.id) !== undefined;
  const unended = here.filter((other) => other.process.pid === process.pid && !isOver(other));
  // A daemon holds a cleared thread open for a minute, just like one in another terminal. Alone here, it is ours.
  if (unended.length > 0) return here.length === 1 ? take(unended[0]) : undefined;
  return take(here.find(isOver));
}

/** The latest session in this directory whose agent died before it could end it. */
export function takeCutShort(successor: Thread): Thread | undefined {
  const isCutShort = ({ session, process }: Thread): boolean =>
    session.directory === successor.session.directory && !isAlive(process.pid) && !endings.read(session.id);
  return take(others(successor).find((other) => other.usedAt > 0 && isCutShort(other)));
}
