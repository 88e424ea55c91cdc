import { existsSync } from 'node:fs';
import { whereNow } from '../../transcript/find-session.ts';
import type { Agent } from '../agent.ts';
import type { HookEvent } from './hook-event.ts';

/** The call with its transcript where that is now. Nothing for a thread that keeps none. */
export async function withTranscript(agent: Agent, hook: HookEvent): Promise<HookEvent | undefined> {
  const { session } = hook;
  // A new session's transcript comes only with its first prompt.
  const isNew = hook.name === 'started' && (hook.how === 'new' || hook.how === 'cleared');
  if (session.transcript && (isNew || existsSync(session.transcript))) return hook;
  const transcript = await whereNow(await agent.loadSource(), session.transcript, session.id);
  return transcript ? { ...hook, session: { ...session, transcript } } : undefined;
}
