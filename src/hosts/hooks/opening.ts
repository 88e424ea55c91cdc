import { projectAt } from '../../git/project.ts';
import { openingContext, openingNotice } from '../../memory/opening.ts';
import { recall } from '../../memory/recall.ts';
import { SKILL_CUE } from '../../memory/skill.ts';
import { MemoryStore } from '../../memory/store.ts';
import { finishLeftovers, isHeadless } from './ending.ts';
import type { HookContext } from './hook-session.ts';
import { takeCutShort } from './predecessor.ts';

/** What a new session remembers, and what the user should be told of that and of the session before. */
export async function opening(context: HookContext): Promise<{ text?: string; notice: string }> {
  const { agent, settings, stored } = context;
  await finishLeftovers(stored.session.directory, settings);
  const id = (await takeCutShort(context))?.session.id;
  const cutShort = id ? `The last session here was cut short. "handoff-tui build ${id}" prints its handoff.` : '';
  if (settings.memory === 'off' || isHeadless(agent)) return { notice: cutShort };
  const recalled = recall(new MemoryStore(settings), projectAt(stored.session.directory));
  return {
    text: [openingContext(recalled), agent.listsSkillsByName && SKILL_CUE].filter(Boolean).join('\n\n'),
    notice: [cutShort, openingNotice(recalled), ...recalled.problems].filter(Boolean).join('\n'),
  };
}
