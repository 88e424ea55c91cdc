// What installed hooks do for an agent that runs without the wrapper.

import { contextOutput, type HookDialect, type HookEvent } from '../../agents/hooks/hook-event.ts';
import { takeParts } from '../../agents/hooks/outbox.ts';
import { agentCalled } from '../../agents/registry.ts';
import { loadSettings } from '../../agents/settings.ts';
import { messageOf } from '../../platform/failure.ts';
import { callingAgent } from '../../platform/processes.ts';
import type { Settings } from '../../settings/definitions.ts';
import { logHookTrouble } from '../../store/hook-log.ts';
import type { Courier } from './handoffs.ts';
import { type Ending, endings, flagDue, sizeOf, type Thread, withThread } from './hook-session.ts';
import { isHeadless, startWithMemory } from './opening.ts';
import { takeCleared, takeCutShort } from './predecessor.ts';

/** Claude Code cuts SessionEnd off after 1.5 s. A larger transcript is left to the next session's start. */
const QUICKLY_READ_BYTES = 2 * 1024 * 1024;

interface Call {
  dialect: HookDialect;
  settings: Settings;
  /** Loaded only for a call that reads a transcript. */
  courier(): Promise<Courier>;
  thread: Thread;
  isNew: boolean;
}

export async function respondUnattended(
  agentId: string,
  event: HookEvent,
  variant?: string,
): Promise<object | undefined> {
  const dialect = agentCalled(agentId).dialect(variant);
  const { session } = event;
  const { settings, warnings } = loadSettings({}, process.env, session.directory);
  warnings.forEach(logHookTrouble);
  const courier = async (): Promise<Courier> => new (await import('./handoffs.ts')).Courier(dialect, settings);
  if (event.name === 'ended') {
    const size = sizeOf(session.transcript);
    const unsettled = size > 0 ? { session, headless: isHeadless(agentCalled(agentId)) } : undefined;
    const ending = { cleared: event.cleared, at: Date.now(), unsettled };
    endings.write(session.id, ending);
    flagDue(session.id, false);
    if (size <= QUICKLY_READ_BYTES) await settle(ending, settings);
    return undefined;
  }
  const fresh = { agent: agentId, session, process: callingAgent(), parts: [] };
  return withThread(fresh, (thread, isNew) => respond(event, { dialect, settings, courier, thread, isNew }));
}

async function settle({ unsettled, ...ending }: Ending, settings: Settings): Promise<void> {
  if (!unsettled) return;
  const { settle: write } = await import('./ending.ts');
  await write({ ...unsettled, cleared: ending.cleared }, settings).catch((error) => logHookTrouble(messageOf(error)));
  endings.write(unsettled.session.id, ending);
}

async function settleLeftovers({ session }: Thread, settings: Settings): Promise<void> {
  const here = endings.all().filter(({ unsettled }) => unsettled?.session.directory === session.directory);
  for (const ending of here.sort((one, other) => one.at - other.at)) await settle(ending, settings);
}

async function respond(event: HookEvent, call: Call): Promise<object | undefined> {
  const { dialect, courier, thread } = call;
  let notice: string | undefined;
  switch (event.name) {
    case 'compacting':
      thread.compacting = true;
      await owe(event.trigger, call);
      return undefined;
    case 'compacted':
      if (!thread.compacting) await owe(event.trigger, call);
      thread.compacting = false;
      return undefined;
    case 'started':
      notice = await start(event.how, call);
      break;
    case 'prompt':
    case 'tool':
      // An older agent starts no session after a compaction, and the next call of any kind must do.
      if (thread.owed && !thread.compacting) await (await courier()).supplement(thread);
      else await (await courier()).confirm(thread);
      break;
    default:
      return undefined;
  }
  const context = takeParts(thread.parts, dialect);
  const output = context === undefined ? undefined : contextOutput(event, context);
  return notice ? { ...output, systemMessage: notice } : output;
}

async function owe(trigger: 'manual' | 'auto', { settings, courier, thread }: Call): Promise<void> {
  thread.owed = false;
  if (trigger === 'auto' && settings.onAuto === 'off') return;
  thread.owed = (await (await courier()).save(thread.session.transcript, trigger)) !== undefined;
}

/** Resolves to a line for the user, if there is one. */
async function start(how: 'new' | 'resumed' | 'cleared' | 'compacted', call: Call): Promise<string | undefined> {
  const { dialect, settings, courier, thread, isNew } = call;
  switch (how) {
    case 'compacted':
      if (thread.owed) await (await courier()).supplement(thread);
      return undefined;
    case 'resumed':
      endings.take(thread.session.id);
      if (thread.owed && !thread.compacting) await (await courier()).supplement(thread);
      return undefined;
    case 'cleared': {
      const cleared = isNew && takeCleared(thread, settings.latestMaxAge);
      if (cleared) await (await courier()).restore(thread, cleared);
      return undefined;
    }
    case 'new': {
      await settleLeftovers(thread, settings);
      const id = takeCutShort(thread)?.session.id;
      const cutShort = id && `The last session here was cut short. "handoff-tui build ${id}" prints its handoff.`;
      return [cutShort, ...startWithMemory(thread, dialect, settings)].filter(Boolean).join('\n');
    }
  }
}
