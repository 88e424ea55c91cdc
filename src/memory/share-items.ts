import type { Project } from '../git/project.ts';
import type { Item } from '../handoff/model.ts';
import { oneLine } from '../text/plain-text.ts';
import { addToShared } from './remember.ts';
import type { MemoryStore, Report } from './store.ts';

/** Tells every agent, in every project. What is shared is left out of the Active shard. */
export function shareItems(
  store: MemoryStore,
  project: Project,
  items: readonly Item[],
  report: Report,
): Promise<string> {
  return addToShared(store, { project, body: items.map(({ text }) => `- ${oneLine(text)}`).join('\n') }, report);
}
