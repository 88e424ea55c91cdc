import { isProtected } from '../handoff/item.ts';
import type { Item, Topic } from '../handoff/model.ts';
import { type Prices, spend } from '../handoff/render/budget.ts';
import { TOPICS, topicOf } from '../handoff/topics.ts';
import { oneLine } from '../text/plain-text.ts';
import { fitted } from './budget.ts';

/** What outlasts a session, in reading order. Its commands, look-ups and earlier messages do not. */
const LABELS = {
  goal: 'Goal',
  standing: 'Where it stands',
  latest: 'Last asked',
  task: 'Open tasks',
  rule: 'From the user',
  decision: 'Decided',
  failure: 'Failing',
  plan: 'Plan',
  insight: 'Notes',
  git: 'Git',
  'changed-file': 'Changed',
} satisfies Partial<Record<Topic, string>>;

type Kept = keyof typeof LABELS;

const isKept = (topic: Topic): topic is Kept => topic in LABELS;
/** The user's own items stay, whatever they are about. */
const placeOf = (item: Item): Kept => [topicOf(item)].find(isKept) ?? 'insight';
const isSingle = (topic: Topic): boolean => TOPICS[topic].inHeader === true;

function entryOf(item: Item, text: string): string {
  const topic = placeOf(item);
  return isSingle(topic) ? `${LABELS[topic]}: ${oneLine(text)}` : `- ${topic === 'task' ? '[ ] ' : ''}${oneLine(text)}`;
}

const PRICES: Prices = {
  frame: (item) => entryOf(item, '').length + '\n'.length,
  labels: (item) => (isSingle(placeOf(item)) ? [] : [`${LABELS[placeOf(item)]}:\n`]),
};

/** The body of an Active shard: a handoff's items, without its frame, within a far smaller budget. */
export function workingState(all: readonly Item[], budget: number): string {
  const items = all.filter((item) => !item.dropped && !item.done && (isProtected(item) || isKept(topicOf(item))));
  const texts = spend(items, budget, PRICES);
  const lines = Object.entries(LABELS).flatMap(([topic, label]) => {
    const entries = items.flatMap((item) => {
      const text = texts.get(item);
      return text !== undefined && placeOf(item) === topic ? entryOf(item, text) : [];
    });
    return entries.length === 0 || isSingle(topic as Topic) ? entries : [`${label}:`, ...entries];
  });
  // Pins may take a handoff over its budget, but not a shard.
  return fitted(lines.join('\n'), budget);
}
