import { projectAt } from '../../../git/project.ts';
import type { HandoffOrigin, Item } from '../../../handoff/model.ts';
import { shareItems } from '../../../memory/share-items.ts';
import { MemoryStore } from '../../../memory/store.ts';
import type { Settings } from '../../../settings/definitions.ts';
import { message } from '../../../ui/messages.ts';
import type { Message } from '../../../ui/view.ts';

/** Adds an item under review to this agent's Shared shard, as a note from the project that it came from. */
export async function shareItem(settings: Settings, item: Item, { directory }: HandoffOrigin): Promise<Message> {
  if (settings.memory === 'off') return message('warning', 'Nothing was shared: the memory setting is off.');
  const problems: string[] = [];
  await shareItems(new MemoryStore(settings), projectAt(directory), [item], (problem) => problems.push(problem));
  return message(
    problems.length > 0 ? 'warning' : 'good',
    `Shared with every agent, in every project. ${problems[0] ?? ''}`,
  );
}
