// A session's end has no time to wait for its lock, so it is kept apart from the lifecycle's state.

import type { Agent } from '../../agents/agent.ts';
import type { HookEvent } from '../../agents/hooks/hook-event.ts';
import { messageOf } from '../../platform/failure.ts';
import { argumentsOf, callingAgent } from '../../platform/processes.ts';
import type { Settings } from '../../settings/definitions.ts';
import { logHookTrouble } from '../../store/hook-log.ts';
import { type Ending, endings, flagDue } from './hook-session.ts';

/** Claude Code cuts SessionEnd off after 1.5 s. A larger transcript is left to the next session's start. */
const QUICKLY_READ_BYTES = 2 * 1024 * 1024;

export async function sessionEnded(
  agent: Agent,
  { session, cleared }: Extract<HookEvent, { name: 'ended' }>,
  settings: Settings,
): Promise<void> {
  const { size = 0 } = (await agent.loadSource()).measure(session.transcript) ?? {};
  const unsettled = size > 0 ? { session, headless: isHeadless(agent) } : undefined;
  const ending = { cleared, at: Date.now(), unsettled };
  endings.write(session.id, ending);
  flagDue(session.id, false);
  if (size <= QUICKLY_READ_BYTES) await finish(ending, settings);
}

export async function finishLeftovers(directory: string, settings: Settings): Promise<void> {
  const here = endings.all().filter(({ unsettled }) => unsettled?.session.directory === directory);
  for (const ending of here.sort((one, other) => one.at - other.at)) await finish(ending, settings);
}

async function finish({ unsettled, ...ending }: Ending, settings: Settings): Promise<void> {
  if (!unsettled) return;
  const { finishSession } = await import('./finish-session.ts');
  await finishSession({ ...unsettled, cleared: ending.cleared }, settings).catch((error) =>
    logHookTrouble(messageOf(error)),
  );
  endings.write(unsettled.session.id, ending);
}

/** No hook's payload says so. A daemon runs the sessions of terminals. */
export function isHeadless(agent: Agent): boolean {
  const { pid, shared } = callingAgent();
  return agent.saysHeadless?.(process.env) ?? (!shared && !agent.isInteractive(argumentsOf(pid)));
}
