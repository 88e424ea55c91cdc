import { cellsOf } from '../../text/rows.ts';
import { type Binding, labelOf } from '../keys.ts';

export type Hint = readonly [binding: Pick<Binding, 'keys'>, words: string];

export const HINT_GAP = 2;

/** Where a line is too narrow, hints go from the end, but for the last. `survivor` is for a line with room for one. */
export function fitHints(
  hints: readonly Hint[],
  width: number,
  survivor: 'first' | 'last',
): { label: string; words: string }[] {
  const shown = hints.map(([{ keys }, words]) => ({ label: labelOf(keys[0] ?? ''), words }));
  const needed = (): number => cellsOf(shown.map(({ label, words }) => `${label} ${words}`).join(' '.repeat(HINT_GAP)));
  while (shown.length > 1 && needed() > width)
    shown.splice(Math.max(survivor === 'first' ? 1 : 0, shown.length - 2), 1);
  return shown;
}
