import { isAlive } from '../../platform/processes.ts';
import { endings, flagDue, type HookContext, type HookSession, hookSessions } from './hook-session.ts';

/** The other sessions of this agent, the most recently used first. */
async function others({ agent, stored }: HookContext): Promise<(HookSession & { usedAt: number })[]> {
  const found = hookSessions
    .all()
    .filter((other) => other.agent === agent.id && other.session.id !== stored.session.id);
  if (found.length === 0) return [];
  const source = await agent.loadSource();
  const lastUsedAt = ({ session }: HookSession): number => {
    // Codex ends a thread a minute after it was left, so only a reported /clear counts as a use.
    const ending = endings.read(session.id);
    return Math.max(source.measure(session.transcript)?.modifiedAt ?? 0, ending?.cleared ? ending.at : 0);
  };
  return found
    .map((other) => ({ ...other, usedAt: lastUsedAt(other) }))
    .sort((one, other) => other.usedAt - one.usedAt);
}

function take(found: HookSession | undefined): HookSession | undefined {
  if (!found || !hookSessions.take(found.session.id)) return undefined;
  flagDue(found.session.id, false);
  return found;
}

/**
 * No hook says which session a /clear left. It is the last one of the same process; failing that, the latest in this
 * directory that is no longer running. Each is given to one successor only.
 */
export async function takeCleared(context: HookContext): Promise<HookSession | undefined> {
  const { process, session } = context.stored;
  const recent = (await others(context)).filter(
    ({ usedAt }) => Date.now() - usedAt <= context.settings.latestMaxAge * 1000,
  );
  const ownProcess = recent.filter((other) => other.process.pid === process.pid);
  if (!process.shared && ownProcess.length > 0) return take(ownProcess[0]);

  const here = recent.filter((other) => other.session.directory === session.directory);
  const isOver = (other: HookSession): boolean =>
    !isAlive(other.process.pid) || endings.read(other.session.id) !== undefined;
  const unended = here.filter((other) => other.process.pid === process.pid && !isOver(other));
  // A daemon holds a cleared thread open for a minute, just like one in another terminal. Alone here, it is ours.
  if (unended.length > 0) return here.length === 1 ? take(unended[0]) : undefined;
  return take(here.find(isOver));
}

/** The latest session in this directory whose agent died before it could end it. */
export async function takeCutShort(context: HookContext): Promise<HookSession | undefined> {
  const isCutShort = ({ session, process }: HookSession): boolean =>
    session.directory === context.stored.session.directory && !isAlive(process.pid) && !endings.read(session.id);
  return take((await others(context)).find((other) => other.usedAt > 0 && isCutShort(other)));
}
