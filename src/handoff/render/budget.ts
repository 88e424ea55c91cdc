import { isProtected } from '../item.ts';
import type { Item, LogRole, Topic } from '../model.ts';
import { topicOf } from '../topics.ts';
import { cutOutput, cutProse, cutToStart, gapIn, namingTurn, printedLength } from './cuts.ts';

/**
 * A length that an item grows to, beyond its head, and when: every step of a lower rank is paid for first. Each item
 * comes `ageing` ranks later than the one of its sort that matters next more.
 */
type Step = [length: number, rank: number, ageing: number];

interface Claim {
  steps: Step[];
  /** Which of its items matters most. The last is the newest. */
  favours: 'first' | 'last';
  cut: (text: string, room: number) => string;
  /** How many ranks later it comes for each of the agent's conclusions that has followed it. */
  fading?: number;
}

const WHOLE = Number.POSITIVE_INFINITY;
/** Without the steps up to this rank a handoff is useless, so pins do not crowd them out. */
const ESSENTIAL = 1;
/** A remark this short only announces the next tool call. A longer one has found something. */
const LONGEST_NARRATION = 140;
/** The first conclusion often sets out what the whole session is about, and ages no further than this. */
const OPENING_AGE = 4;
/** A longer head is cut like the rest. */
const LONGEST_HEAD = 320;

/** The ranks from which a wanted entry is hastened, and up to which an unwanted one is not put off. */
const STEERED = { from: 14, alwaysUpTo: 8, putOff: 100 };

// biome-ignore format: a table
const CLAIMS: Record<Exclude<Topic, 'log'> | LogRole | 'narration', Claim> = {
  goal:           { cut: cutToStart, favours: 'first', steps: [[120, 0, 0], [1200, 7, 0], [WHOLE, 70, 0]] },
  standing:       { cut: cutProse,   favours: 'first', steps: [[200, 4, 0], [WHOLE, 12, 0]] },
  latest:         { cut: cutProse,   favours: 'first', steps: [[120, 1, 0], [500, 20, 0], [WHOLE, 70, 0]] },
  opening:        { cut: cutToStart, favours: 'first', steps: [[220, 11, 0], [WHOLE, 70, 0]] },
  task:           { cut: cutToStart, favours: 'first', steps: [[0, 1, 0], [200, 13, 1], [WHOLE, 34, 1]] },
  rule:           { cut: cutToStart, favours: 'last',  steps: [[200, 5, 0.3], [WHOLE, 14, 0.5]] },
  decision:       { cut: cutToStart, favours: 'first', steps: [[600, 9, 0.2], [WHOLE, 40, 1]] },
  git:            { cut: cutToStart, favours: 'first', steps: [[240, 8, 12], [WHOLE, 60, 0]] },
  'dirty-files':  { cut: cutToStart, favours: 'first', steps: [[160, 26, 2], [500, 55, 2], [WHOLE, 105, 0]] },
  state:          { cut: cutToStart, favours: 'first', steps: [[260, 6, 1], [WHOLE, 30, 1]] },
  job:            { cut: cutToStart, favours: 'last',  steps: [[130, 8, 2], [WHOLE, 30, 2]] },
  failure:        { cut: cutToStart, favours: 'last',  steps: [[140, 6, 4], [WHOLE, 18, 6]] },
  check:          { cut: cutToStart, favours: 'last',  steps: [[0, 9, 5], [WHOLE, 36, 6]] },
  plan:           { cut: cutProse,   favours: 'last',  steps: [[600, 9, 8], [3000, 12, 8], [8000, 16, 8], [WHOLE, 27, 0]] },
  insight:        { cut: cutToStart, favours: 'first', steps: [[400, 14, 3], [WHOLE, 50, 3]] },
  'changed-file': { cut: cutToStart, favours: 'first', steps: [[WHOLE, 10, 0.3]] },
  lookup:         { cut: cutToStart, favours: 'first', steps: [[200, 28, 3], [WHOLE, 58, 0]] },
  aside:          { cut: cutToStart, favours: 'first', steps: [[160, 20, 12], [WHOLE, 70, 0]] },
  message:        { cut: cutProse,   favours: 'last',  steps: [[120, 12, 0.3], [WHOLE, 60, 1]] },
  reply:          { cut: cutProse,   favours: 'last',  steps: [[280, 24, 12], [WHOLE, 66, 10]] },
  command:        { cut: cutToStart, favours: 'last',  steps: [[WHOLE, 60, 5]] },
  request:        { cut: cutProse,   favours: 'last',  steps: [[120, 8, 0.2], [450, 14, 0.3], [1300, 16, 0.4], [3000, 34, 8], [WHOLE, 90, 4]] },
  accepted:       { cut: cutProse,   favours: 'last',  steps: [[700, 11, 0], [3000, 17, 0], [WHOLE, 30, 0]] },
  conclusion:     { cut: cutProse,   favours: 'last',  steps: [[400, 13, 1.4], [800, 17, 2.5], [1500, 21, 4], [3500, 30, 8], [WHOLE, 60, 6]] },
  remark:         { cut: cutProse,   favours: 'last',  steps: [[400, 14, 0.7], [1200, 16, 2], [WHOLE, 17, 8]], fading: 18 },
  narration:      { cut: cutProse,   favours: 'last',  steps: [[WHOLE, 14, 2.5]], fading: 30 },
  report:         { cut: cutProse,   favours: 'last',  steps: [[400, 18, 4], [1500, 28, 6], [WHOLE, 50, 8]], fading: 5 },
  outcome:        { cut: cutOutput,  favours: 'last',  steps: [[180, 16, 1], [WHOLE, 70, 2]], fading: 0.5 },
  edit:           { cut: cutToStart, favours: 'last',  steps: [[140, 15, 1.5], [600, 17, 6], [WHOLE, 70, 2]], fading: 24 },
  call:           { cut: cutOutput,  favours: 'last',  steps: [[130, 14, 1.5], [700, 20, 8], [WHOLE, 32, 14]], fading: 24 },
  look:           { cut: cutOutput,  favours: 'last',  steps: [[130, 17, 5], [700, 27, 10], [WHOLE, 50, 14]], fading: 36 },
};

export interface Prices {
  /** The characters that an item adds to the handoff beside its text. */
  frame(item: Item): number;
  /** The labels above it, each of which is paid for once. */
  labels(item: Item): string[];
}

interface Grant {
  item: Item;
  length: number;
  rank: number;
}

function claimOf(item: Item): Claim {
  const topic = topicOf(item);
  if (item.log?.role === 'remark' && item.text.length <= LONGEST_NARRATION) return CLAIMS.narration;
  return CLAIMS[topic === 'log' ? (item.log?.role ?? 'insight') : topic] ?? CLAIMS.insight;
}

/** Chooses the text that each item gets within `room`. An item that is absent from the result is left out. */
export function spend(items: readonly Item[], room: number, prices: Prices): Map<Item, string> {
  const lengths = new Map<Item, number>();
  const paid = new Set<string>();
  const costOf = (item: Item, length: number): number => {
    const held = lengths.get(item);
    if (held !== undefined) return length - held;
    const labels = prices.labels(item).filter((label) => !paid.has(label));
    return length + prices.frame(item) + labels.join('').length;
  };
  const grant = (item: Item, length: number): number => {
    const cost = costOf(item, length);
    if (!lengths.has(item)) for (const label of prices.labels(item)) paid.add(label);
    lengths.set(item, length);
    return cost;
  };

  const vouched = items.filter(isProtected).reduce((sum, item) => sum + grant(item, printedLength(item.text)), 0);
  let spent = 0;
  const refused = new Set<Item>();
  for (const { item, length, rank } of grantsOf(items.filter((item) => !isProtected(item)))) {
    if (refused.has(item)) continue;
    if (spent + costOf(item, length) > (rank <= ESSENTIAL ? room : room - vouched)) refused.add(item);
    else spent += grant(item, length);
  }
  return new Map(Array.from(lengths, ([item, length]) => [item, cut(item, length)]));
}

function headOf({ head, text }: Item): number {
  return head === undefined || head > LONGEST_HEAD ? 0 : Math.min(head, text.length);
}

/** How many conclusions have followed each entry of the log. Work that was broken off has none to speak for it, and counts as nearer. */
function distancesOf(items: readonly Item[]): Map<Item, number> {
  const distances = new Map<Item, number>();
  let conclusions = 0;
  let concludedTurn: number | undefined;
  for (const item of items.toReversed()) {
    distances.set(item, item.log?.turn === concludedTurn ? conclusions : conclusions / 4);
    if (item.log?.role !== 'conclusion' && item.log?.role !== 'accepted') continue;
    conclusions++;
    concludedTurn = item.log.turn;
  }
  return distances;
}

/** What the user asked for after /compact does not fade, and grows sooner. What they set aside keeps only the start of its request. */
function steered({ log }: Item, rank: number, ageing: number): number {
  if (log?.steer === 'wanted') return Math.min(rank, STEERED.from + (rank - STEERED.from) / 3) + ageing / 100;
  return rank + ageing + (log?.steer === 'unwanted' && rank > STEERED.alwaysUpTo ? STEERED.putOff : 0);
}

function grantsOf(items: readonly Item[]): Grant[] {
  const distances = distancesOf(items);
  const peers = new Map<Claim, Item[]>();
  for (const item of items) if (!peers.get(claimOf(item))?.push(item)) peers.set(claimOf(item), [item]);
  const grants: Grant[] = [];
  for (const [{ steps, favours, fading = 0 }, sorted] of peers) {
    for (const [place, item] of (favours === 'first' ? sorted : sorted.reverse()).entries()) {
      const isOpening = item.log?.role === 'conclusion' && item.log.turn === 1;
      const age = isOpening ? Math.min(place, OPENING_AGE) : place;
      const whole = printedLength(item.text);
      const faded = fading * (distances.get(item) ?? 0);
      let rank = 0;
      for (const [beyondHead, base, ageing] of steps) {
        // Steps age at different rates, but an item must take them in order.
        rank = Math.max(rank, steered(item, base, age * ageing + faded));
        const length = Math.min(whole, headOf(item) + beyondHead || LONGEST_HEAD);
        grants.push({ item, length, rank });
        if (length === whole) break;
      }
    }
  }
  return grants.sort((a, b) => a.rank - b.rank);
}

function cut(item: Item, length: number): string {
  const { text, log } = item;
  if (printedLength(text) <= length) return text;
  if (!log) return cutBeyondHead(item, length);
  return namingTurn(cutBeyondHead(item, length - gapIn(log.turn).length - 1), log.turn);
}

function cutBeyondHead(item: Item, length: number): string {
  const head = item.text.slice(0, headOf(item));
  if (printedLength(head) >= length) return cutToStart(head, length);
  // What parts the head from the rest stays with the head.
  const [lead = ''] = head ? (/^[\s:>-]{0,4}/.exec(item.text.slice(head.length)) ?? []) : [];
  const room = length - printedLength(head + lead);
  return head + lead + claimOf(item).cut(item.text.slice(head.length + lead.length), room);
}
