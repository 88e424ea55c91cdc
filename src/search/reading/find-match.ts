// Finding text as `less -i` does: literally, and without regard to case unless it has a capital.
import type { Span } from '../query/find-run.ts';
import { fold } from '../words.ts';
import type { Match, Outline, Place, Turn } from './turns.ts';

/** Read at once. */
const TURNS_AT_A_TIME = 10;

export type Direction = 'next' | 'previous';

interface Readable {
  outline: Pick<Outline, 'first' | 'last'>;
  read(from: number, to: number): Promise<Turn[]>;
}

export function occurrencesOf(needle: string, text: string): Span[] {
  const [wanted, within] = needle === needle.toLowerCase() ? [fold(needle), fold(text)] : [needle, text];
  const spans: Span[] = [];
  if (wanted === '') return spans;
  for (let at = within.indexOf(wanted); at >= 0; at = within.indexOf(wanted, at + wanted.length))
    spans.push([at, at + wanted.length]);
  return spans;
}

/** Beyond a match, or from a place on. It does not come round again. */
export async function findMatch(
  conversation: Readable,
  needle: string,
  from: Place | Match,
  direction: Direction,
): Promise<Match | undefined> {
  const { first, last } = conversation.outline;
  const sign = direction === 'next' ? 1 : -1;
  const isAhead = (match: Match): boolean => {
    const byStep = match.turn - from.turn || match.step - from.step;
    if (byStep !== 0 || !('span' in from)) return sign * byStep >= 0;
    return sign * (Number(match.part === 'text') - Number(from.part === 'text') || match.span[0] - from.span[0]) > 0;
  };
  const start = sign > 0 ? Math.max(first, from.turn) : Math.min(last, from.turn);
  for (let near = start; near >= first && near <= last; near += sign * TURNS_AT_A_TIME) {
    const far = near + sign * (TURNS_AT_A_TIME - 1);
    const turns = await conversation.read(Math.min(near, far), Math.max(near, far));
    const matches = turns.flatMap((turn) => matchesIn(turn, needle));
    const found = sign > 0 ? matches.find(isAhead) : matches.findLast(isAhead);
    if (found) return found;
  }
  return undefined;
}

function matchesIn({ number: turn, steps }: Turn, needle: string): Match[] {
  return steps.flatMap((content, step) =>
    (['head', 'text'] as const).flatMap((part) =>
      occurrencesOf(needle, content[part]).map((span) => ({ turn, step, part, span })),
    ),
  );
}
