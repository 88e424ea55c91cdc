import { oneLine } from '../text/plain-text.ts';
import { ELLIPSIS, shorten, shortenMiddle } from '../text/shorten.ts';
import { isProtected, subjectOf } from './item.ts';
import type { Item, Topic } from './model.ts';
import { byTopic, topicOf } from './topics.ts';

/**
 * A length that an item grows to, and its turn: every step of a lower turn is paid for first. Each item comes
 * `ageing` turns later than the one of its topic that matters next more.
 */
type Rung = [length: number, turn: number, ageing: number];

interface Claim {
  ladder: Rung[];
  /** Which of the topic's items matters most. The last is the newest. */
  favours: 'first' | 'last';
  cut: (text: string, length: number) => string;
}

const WHOLE = Number.POSITIVE_INFINITY;
/** Without the steps up to this turn a handoff is useless, so pins do not crowd them out. */
const ESSENTIAL = 1;
/** Line breaks help a reader only in a text longer than this. */
const ONE_LINE = 320;

// biome-ignore format: a table
const CLAIMS: Record<Topic, Claim> = {
  goal:           { cut: prose,  favours: 'first', ladder: [[120, 0, 0], [400, 22, 0], [1200, 58, 0], [3000, 85, 0], [WHOLE, 110, 0]] },
  latest:         { cut: ends,   favours: 'first', ladder: [[120, 0, 0], [400, 20, 0], [1200, 54, 0], [3000, 84, 0], [WHOLE, 110, 0]] },
  task:           { cut: headed, favours: 'first', ladder: [[0, 1, 0], [140, 24, 1], [400, 48, 2], [WHOLE, 80, 1]] },
  rule:           { cut: prose,  favours: 'last',  ladder: [[110, 5, 0.3], [220, 26, 3], [WHOLE, 56, 1]] },
  decision:       { cut: prose,  favours: 'last',  ladder: [[320, 34, 4], [WHOLE, 70, 2]] },
  git:            { cut: prose,  favours: 'first', ladder: [[240, 8, 20], [WHOLE, 60, 0]] },
  'dirty-files':  { cut: list,   favours: 'first', ladder: [[100, 30, 2], [400, 62, 2], [WHOLE, 105, 0]] },
  state:          { cut: prose,  favours: 'first', ladder: [[260, 6, 1], [WHOLE, 45, 1]] },
  job:            { cut: prose,  favours: 'last',  ladder: [[130, 8, 2], [WHOLE, 38, 2]] },
  failure:        { cut: prose,  favours: 'last',  ladder: [[130, 8, 6], [WHOLE, 30, 6]] },
  plan:           { cut: prose,  favours: 'last',  ladder: [[180, 33, 8], [600, 56, 8], [WHOLE, 80, 0]] },
  insight:        { cut: prose,  favours: 'first', ladder: [[400, 18, 3], [WHOLE, 50, 3]] },
  'changed-file': { cut: list,   favours: 'first', ladder: [[0, 10, 0.3], [80, 26, 1], [160, 31, 3], [280, 34, 3], [480, 40, 4], [WHOLE, 62, 2]] },
  lookup:         { cut: list,   favours: 'first', ladder: [[130, 24, 3], [420, 30, 12], [800, 52, 2], [WHOLE, 88, 0]] },
  message:        { cut: ends,   favours: 'last',  ladder: [[90, 10, 0.3], [260, 46, 1], [1000, 70, 1], [WHOLE, 100, 1]] },
  reply:          { cut: prose,  favours: 'last',  ladder: [[280, 16, 26], [800, 47, 14], [WHOLE, 66, 10]] },
  command:        { cut: prose,  favours: 'last',  ladder: [[WHOLE, 44, 5]] },
  aside:          { cut: list,   favours: 'first', ladder: [[160, 25, 12], [WHOLE, 70, 0]] },
};

export interface Prices {
  /** The characters that an item adds to the handoff when it has this text. */
  item(item: Item, text: string): number;
  /** The characters that a topic's label adds, once. */
  label(topic: Topic): number;
}

/** Chooses the text that each item gets within `room`. An item that is absent from the result is left out. */
export function spend(items: readonly Item[], room: number, prices: Prices): Map<Item, string> {
  const texts = new Map<Item, string>();
  const labelled = new Set<Topic>();
  const costOf = (item: Item, text: string): number => {
    const held = texts.get(item);
    if (held !== undefined) return prices.item(item, text) - prices.item(item, held);
    return prices.item(item, text) + (labelled.has(topicOf(item)) ? 0 : prices.label(topicOf(item)));
  };
  const grant = (item: Item, text: string): void => {
    texts.set(item, text);
    labelled.add(topicOf(item));
  };

  let protectedCost = 0;
  for (const item of items.filter(isProtected)) {
    protectedCost += costOf(item, item.text);
    grant(item, item.text);
  }
  let spent = 0;
  const refused = new Set<Item>();
  for (const { item, length, turn, cut } of stepsOf(items.filter((item) => !isProtected(item)))) {
    if (refused.has(item)) continue;
    const text = cut(item.text, length);
    const cost = costOf(item, text);
    if (spent + cost > (turn <= ESSENTIAL ? room : room - protectedCost)) {
      refused.add(item);
      continue;
    }
    spent += cost;
    grant(item, text);
  }
  return texts;
}

interface Step {
  item: Item;
  length: number;
  turn: number;
  cut: Claim['cut'];
}

function stepsOf(items: readonly Item[]): Step[] {
  const all: Step[] = [];
  for (const [topic, peers] of byTopic(items)) {
    const { ladder, favours, cut } = CLAIMS[topic];
    for (const [age, item] of (favours === 'first' ? peers : peers.reverse()).entries()) {
      let turn = 0;
      for (const [length, base, ageing] of ladder) {
        // Rungs age at different rates, but an item must climb them in order.
        turn = Math.max(turn, base + age * ageing);
        all.push({ item, length, turn, cut });
        if (length >= item.text.length) break;
      }
    }
  }
  return all.sort((a, b) => a.turn - b.turn);
}

function prose(text: string, length: number): string {
  if (text.length <= length) return text;
  return shorten(length > ONE_LINE ? text : oneLine(text.slice(0, 4 * length)), length);
}

/** People often put their request after the log that they pasted. */
function ends(text: string, length: number): string {
  return length > ONE_LINE ? shortenMiddle(text, length) : prose(text, length);
}

/** For "task - context": the task stays whole, and `length` is for its context. */
function headed(text: string, length: number): string {
  const head = subjectOf(text);
  return length === 0 ? prose(head, ONE_LINE) : prose(text, head.length + length);
}

/** For "head: one, two, three": the head stays whole, and `length` is for as many whole entries as fit. */
function list(text: string, length: number): string {
  const headEnd = text.indexOf(': ');
  if (headEnd < 0 || text.length <= headEnd + length) return text;
  const end = text.lastIndexOf(', ', headEnd + length);
  if (end > headEnd) return `${text.slice(0, end)}, ${ELLIPSIS}`;
  return length === 0 ? text.slice(0, headEnd) : shorten(text, headEnd + length);
}
