import { characterBoundary } from '../text/shorten.ts';

const CUT_MARK = '… [truncated]';

/** At most `budget` characters, the mark included. It ends with a whole line where that wastes little. */
export function fitted(text: string, budget: number): string {
  if (text.length <= budget) return text;
  const room = budget - CUT_MARK.length;
  const lineEnd = text.lastIndexOf('\n', room - 1) + 1;
  return text.slice(0, lineEnd > room * 0.8 ? lineEnd : characterBoundary(text, room)) + CUT_MARK;
}

/** Splits a budget evenly, and passes on what the short texts do not need. */
export function fairShares(lengths: readonly number[], budget: number): number[] {
  const shares = lengths.map(() => 0);
  const shortestFirst = [...lengths.entries()].sort(([, first], [, second]) => first - second);
  let left = budget;
  for (const [rank, [index, length]] of shortestFirst.entries()) {
    const share = Math.min(length, Math.floor(left / (lengths.length - rank)));
    shares[index] = share;
    left -= share;
  }
  return shares;
}
