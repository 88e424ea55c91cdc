import { Failure } from '../../platform/failure.ts';
import type { Outline } from './turns.ts';

/** Gives the range back, unless a part of it is not there. */
export function rangeWithin({ first, last }: Outline, from: number, to: number): { from: number; to: number } {
  if (to < from) throw new Failure(`Turns ${from}-${to} run backwards. Name the earlier first.`, { exitCode: 2 });
  const missing = [from, to].find((turn) => turn < first || turn > last);
  if (missing === undefined) return { from, to };
  const there = last < first ? 'none yet' : last === first ? `only turn ${first}` : `turns ${first} to ${last}`;
  throw new Failure(`There is no turn ${missing}: this conversation has ${there}.`);
}
