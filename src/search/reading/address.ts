import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { loadSources } from '../../agents/registry.ts';
import { Failure } from '../../platform/failure.ts';
import { findSession } from '../../transcript/find-session.ts';
import type { ConversationAddress } from './turns.ts';

/** What a command is given: a transcript, a session's id, or nothing for this directory's latest. */
export async function addressOf(target: string | undefined): Promise<ConversationAddress> {
  // A path that leads nowhere is left for the reader, which says what is wrong with it.
  if (target !== undefined)
    return existsSync(target) || /[\\/.]/.test(target) ? { path: resolve(target) } : { id: target };
  const latest = await findSession(await loadSources(), process.env, { directory: process.cwd() });
  if (!latest) throw new Failure(`No session has run in ${process.cwd()}. Name a transcript or a session id.`);
  return { id: latest.id, path: latest.location };
}
