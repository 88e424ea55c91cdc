import type { Item } from '../handoff/model.ts';

/** What memory may keep of a handoff. A session that it continues may have been forgotten since it was read. */
export function keptItems(items: readonly Item[], forgotten: readonly string[]): Item[] {
  return items.filter(({ dropped, source }) => !dropped && !forgotten.some((id) => source?.transcript.includes(id)));
}
