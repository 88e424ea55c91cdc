import type { Item } from '../../handoff/model.ts';

/** One cell that says what an item is, and what the user has done to it. */
export function markerOf(item: Item): string {
  if (item.dropped) return '−';
  if (item.pinned) return '◆';
  if (item.kind === 'task') return item.active ? '▶' : '☐';
  return item.kind === 'failure' ? '✗' : '·';
}
