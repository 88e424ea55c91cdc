import { readdir } from 'node:fs/promises';
import type { SessionInfo, SessionSource } from '../../transcript/session-source.ts';
import { inCodexHome } from './home.ts';

const CUT = '...';

/** The threads that some Codex has open, and that a window title could be naming. */
export async function openThreadsCalled(title: string, source: SessionSource): Promise<SessionInfo[]> {
  const locks = await readdir(inCodexHome('thread-writer-locks')).catch((): string[] => []);
  const isInTitle = (name: string): boolean =>
    title
      .split(' | ')
      .some((part) => (part.endsWith(CUT) ? name.startsWith(part.slice(0, -CUT.length)) : name === part));
  const threads = await source.list(process.env);
  return threads.filter(({ id, title: name }) => name && locks.includes(`${id}.lock`) && isInTitle(name));
}
