// What installed hooks do for an agent that runs without the wrapper: lock, load, step, save.

import { statSync } from 'node:fs';
import type { Agent } from '../../agents/agent.ts';
import { agentEventOf, type HookDialect, type HookEvent } from '../../agents/hooks/hook-event.ts';
import { loadSettings } from '../../agents/settings.ts';
import { Lifecycle } from '../../lifecycle/lifecycle.ts';
import { callingAgent } from '../../platform/processes.ts';
import { logHookTrouble } from '../../store/hook-log.ts';
import { sessionEnded } from './ending.ts';
import { HookHost } from './hook-host.ts';
import { endings, hookSessions, withSession } from './hook-session.ts';

export async function respondUnattended(
  agent: Agent,
  dialect: HookDialect,
  hook: HookEvent,
): Promise<object | undefined> {
  const { session } = hook;
  const { settings, warnings } = loadSettings({}, process.env, session.directory);
  warnings.forEach(logHookTrouble);
  if (hook.name === 'ended') return void (await sessionEnded(agent, hook, settings));
  const event = agentEventOf(hook, dialect);
  if (!event) return undefined;
  if ('how' in event && event.how === 'resumed') endings.take(session.id);
  // The answer is printed only once the state is saved, so a hook that is killed has given nothing.
  return withSession({ agent: agent.id, session, process: callingAgent() }, async (stored) => {
    const lastMessage = { ids: hook.turnId ? [hook.turnId] : [] };
    const host = new HookHost({ agent, limits: dialect, settings, stored, lastMessage });
    const lifecycle = new Lifecycle(stored.state, host);
    const lastCallAt = statSync(hookSessions.pathOf(session.id), { throwIfNoEntry: false })?.mtimeMs;
    if (lastCallAt && (await dialect.compactedSince?.(session.transcript, lastCallAt)))
      await lifecycle.ask({ name: 'compacted', session, trigger: 'auto' });
    const output = dialect.format(hook, await lifecycle.ask(event));
    await lifecycle.idle;
    stored.state = lifecycle.state;
    return host.notice ? { ...output, systemMessage: host.notice } : output;
  });
}
