import type { Agent } from '../../agents/agent.ts';
import type { HookDialect } from '../../agents/hooks/hook-event.ts';
import { partsOf } from '../../agents/hooks/outbox.ts';
import { agentCalled } from '../../agents/registry.ts';
import { projectAt } from '../../git/project.ts';
import { openingContext, openingNotice } from '../../memory/opening.ts';
import { recall } from '../../memory/recall.ts';
import { SKILL_CUE } from '../../memory/skill.ts';
import { MemoryStore } from '../../memory/store.ts';
import { argumentsOf, callingAgent } from '../../platform/processes.ts';
import type { Settings } from '../../settings/definitions.ts';
import type { Thread } from './hook-session.ts';

/** Lines up what a new session remembers, and gives what the user should be told of it. */
export function startWithMemory(thread: Thread, dialect: HookDialect, settings: Settings): string[] {
  const agent = agentCalled(thread.agent);
  if (settings.memory === 'off' || isHeadless(agent)) return [];
  const recollection = recall(new MemoryStore(settings), projectAt(thread.session.directory));
  const context = [openingContext(recollection), agent.listsSkillsByName && SKILL_CUE].filter(Boolean).join('\n\n');
  if (context) thread.parts.push(...partsOf({ id: 'memory', text: context }, dialect));
  return [openingNotice(recollection) ?? [], recollection.problems].flat();
}

/** No hook's payload says so. A daemon runs the sessions of terminals. */
export function isHeadless(agent: Agent): boolean {
  const { pid, shared } = callingAgent();
  return agent.saysHeadless?.(process.env) ?? (!shared && !agent.isInteractive(argumentsOf(pid)));
}
