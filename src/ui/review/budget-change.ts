import type { Item, Rendering } from '../../handoff/model.ts';
import { inventoryOf } from '../../handoff/render/inventory.ts';
import { grouped } from '../../text/wording.ts';
import type { Revision } from './review-document.ts';

const BUDGETS = [1, 2, 3, 4, 6, 8, 10, 12, 14, 16, 18, 20, 25, 30, 40, 50, 75, 100].map(
  (thousands) => thousands * 1000,
);
const SIZES = { 'left-out': 0, shortened: 1, whole: 2 };

export type Shift = 'comes in' | 'grows' | 'shrinks' | 'goes out';

const LEADS: Record<Shift, string> = { 'comes in': 'In', grows: 'Now whole', shrinks: 'Shortened', 'goes out': 'Out' };

/** Lowering starts from the text's length, since no budget above that would change anything. */
export function nextBudget({ budget, rendering }: Revision, direction: 1 | -1): number | undefined {
  if (direction > 0) return BUDGETS.find((step) => step > budget);
  return BUDGETS.findLast((step) => step < Math.min(budget, rendering.text.length));
}

export function shiftsBetween(before: Rendering['fates'], after: Rendering['fates']): Map<string, Shift> {
  const shifts = new Map<string, Shift>();
  for (const [id, now] of Object.entries(after)) {
    const was = before[id];
    if (was === undefined || was === now) continue;
    if (SIZES[now] > SIZES[was]) shifts.set(id, was === 'left-out' ? 'comes in' : 'grows');
    else shifts.set(id, now === 'left-out' ? 'goes out' : 'shrinks');
  }
  return shifts;
}

/** What one step of the budget has done. */
export function describeStep(before: Revision, after: Revision): string {
  const shifts = shiftsBetween(before.rendering.fates, after.rendering.fates);
  const growth = after.rendering.text.length - before.rendering.text.length;
  const shifted = (shift: Shift): Item[] => after.handoff.items.filter(({ id }) => shifts.get(id) === shift);
  // What a lower budget cannot hold may make room for something smaller, which is the lesser news.
  const order: Shift[] =
    growth > 0 ? ['comes in', 'grows', 'goes out', 'shrinks'] : ['goes out', 'shrinks', 'comes in', 'grows'];
  const parts = order
    .filter((shift) => shifted(shift).length > 0)
    .map((shift) => `${LEADS[shift]}: ${inventoryOf(shifted(shift))}.`);
  const length =
    growth === 0
      ? 'The text is the same.'
      : `${grouped(Math.abs(growth))} characters ${growth > 0 ? 'more' : 'fewer'}.`;
  return [`Budget ${grouped(after.budget)}.`, ...(parts.length > 0 ? parts : [length])].join(' ');
}
