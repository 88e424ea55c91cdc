import { oneLine } from '../text/plain-text.ts';
import { ELLIPSIS, shorten, shortenMiddle } from '../text/shorten.ts';
import { isProtected, subjectOf } from './item.ts';
import type { Item, Topic } from './model.ts';
import { topicOf } from './topics.ts';

interface Claim {
  /** The lengths that an item grows through, each with its turn. Every step of a lower turn is paid for first. */
  steps: [length: number, turn: number][];
  /** How many turns later each item comes than the one that matters next more. */
  ageing: number;
  /** Set where the first item matters most. Otherwise the last, which is the newest, does. */
  fromTop?: boolean;
  cut: (text: string, length: number) => string;
}

const WHOLE = Number.POSITIVE_INFINITY;
/** Without the steps up to this turn a handoff is useless, so pins do not crowd them out. */
const ESSENTIAL = 1;
/** Line breaks help a reader only in a text longer than this. */
const ONE_LINE = 320;

// biome-ignore format: a table
const CLAIMS: Record<Topic, Claim> = {
  goal:           { cut: prose,    ageing: 0,    steps: [[120, 0], [400, 22], [1200, 58], [3000, 85], [WHOLE, 110]] },
  latest:         { cut: bothEnds, ageing: 0,    steps: [[120, 0], [400, 20], [1200, 54], [3000, 84], [WHOLE, 110]] },
  task:           { cut: headed,   ageing: 0,    steps: [[0, 1], [140, 24], [400, 48], [WHOLE, 80]], fromTop: true },
  rule:           { cut: prose,    ageing: 0.4,  steps: [[110, 5], [320, 26], [WHOLE, 60]] },
  decision:       { cut: prose,    ageing: 5,    steps: [[320, 36], [WHOLE, 70]] },
  git:            { cut: prose,    ageing: 8,    steps: [[240, 8], [WHOLE, 60]], fromTop: true },
  'dirty-files':  { cut: list,     ageing: 2,    steps: [[100, 30], [400, 62], [WHOLE, 105]], fromTop: true },
  state:          { cut: prose,    ageing: 1,    steps: [[200, 6], [WHOLE, 40]], fromTop: true },
  job:            { cut: prose,    ageing: 2,    steps: [[130, 8], [WHOLE, 38]] },
  failure:        { cut: prose,    ageing: 6,    steps: [[130, 8], [WHOLE, 30]] },
  plan:           { cut: prose,    ageing: 10,   steps: [[180, 28], [600, 56], [WHOLE, 80]], fromTop: true },
  insight:        { cut: prose,    ageing: 3,    steps: [[400, 18], [WHOLE, 50]], fromTop: true },
  'changed-file': { cut: list,     ageing: 0.4,  steps: [[0, 10], [70, 32], [200, 40], [420, 46], [WHOLE, 75]], fromTop: true },
  lookup:         { cut: list,     ageing: 2,    steps: [[130, 27], [330, 42], [700, 52], [WHOLE, 88]], fromTop: true },
  message:        { cut: bothEnds, ageing: 0.4,  steps: [[90, 10], [260, 50], [1000, 72], [WHOLE, 100]] },
  reply:          { cut: prose,    ageing: 9,    steps: [[280, 16], [800, 47], [WHOLE, 66]] },
  command:        { cut: prose,    ageing: 4,    steps: [[WHOLE, 44]] },
  aside:          { cut: list,     ageing: 12,   steps: [[160, 25], [WHOLE, 70]], fromTop: true },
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
  for (const [topic, { steps, ageing, fromTop, cut }] of Object.entries(CLAIMS)) {
    const peers = items.filter((item) => topicOf(item) === topic);
    for (const [age, item] of (fromTop ? peers : peers.reverse()).entries()) {
      for (const [length, turn] of steps) {
        all.push({ item, length, turn: turn + age * ageing, cut });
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
function bothEnds(text: string, length: number): string {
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
