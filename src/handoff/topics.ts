import { type Item, type ItemKind, SECTION_IDS, type SectionId, type Topic } from './model.ts';

interface Placing {
  section: SectionId;
  kind: ItemKind;
  /** Stands above the topic's items, or before the item if that is printed in the header. */
  label?: string;
  inHeader?: boolean;
  /** What one such item is called in the note of what was left out. */
  noun: string;
}

/** In reading order. Within a section, the topics with no label come first. */
export const TOPICS: Record<Topic, Placing> = {
  goal: { section: 'E', kind: 'goal', label: 'Goal', inHeader: true, noun: 'message' },
  standing: { section: 'E', kind: 'note', label: 'Where it stands', inHeader: true, noun: 'note' },
  latest: { section: 'E', kind: 'goal', label: 'Latest instruction', inHeader: true, noun: 'message' },
  opening: { section: 'E', kind: 'note', label: 'Began with', inHeader: true, noun: 'message' },
  task: { section: 'A', kind: 'task', noun: 'task' },
  rule: { section: 'B', kind: 'rule', label: 'From the user', noun: 'rule' },
  decision: { section: 'B', kind: 'note', label: "The agent's reasoning", noun: 'decision' },
  git: { section: 'C', kind: 'note', noun: 'note' },
  'dirty-files': { section: 'C', kind: 'note', noun: 'note' },
  state: { section: 'D', kind: 'note', noun: 'note' },
  job: { section: 'D', kind: 'job', noun: 'job' },
  failure: { section: 'D', kind: 'failure', noun: 'failure' },
  check: { section: 'D', kind: 'note', noun: 'check' },
  plan: { section: 'D', kind: 'note', noun: 'note' },
  insight: { section: 'E', kind: 'note', noun: 'note' },
  'changed-file': { section: 'E', kind: 'changed-file', label: 'Files changed', noun: 'changed file' },
  lookup: { section: 'E', kind: 'note', label: 'Looked at', noun: 'note' },
  aside: { section: 'E', kind: 'note', label: 'Also', noun: 'note' },
  message: { section: 'E', kind: 'note', label: "The user's other messages", noun: 'message' },
  reply: { section: 'E', kind: 'note', label: "The agent's last words", noun: 'agent message' },
  command: { section: 'E', kind: 'note', label: 'Recent commands (? = result not recorded)', noun: 'command' },
  log: { section: 'E', kind: 'note', label: 'The conversation, oldest first', noun: 'step' },
};

export const TOPIC_ORDER = Object.keys(TOPICS) as Topic[];

/** The topic of an item that has none of its own. */
export const PLAIN_TOPIC: Record<SectionId, Topic> = { A: 'task', B: 'rule', C: 'git', D: 'state', E: 'insight' };

export function topicOf({ topic, kind, section }: Pick<Item, 'topic' | 'kind' | 'section'>): Topic {
  // A journal may have been written by a later version, with topics that this one does not know.
  if (topic && TOPICS[topic]?.section === section) return topic;
  return kind !== 'note' && TOPICS[kind].section === section ? kind : PLAIN_TOPIC[section];
}

export function inHeader(item: Item): boolean {
  return TOPICS[topicOf(item)].inHeader === true;
}

/** By section and topic, and otherwise as given. */
export function inReadingOrder(items: readonly Item[]): Item[] {
  const groups = byTopic(items);
  return SECTION_IDS.flatMap((section) =>
    TOPIC_ORDER.filter((topic) => TOPICS[topic].section === section).flatMap((topic) => groups.get(topic) ?? []),
  );
}

/** The topics that have items, in the order of their first. */
export function byTopic(items: readonly Item[]): Map<Topic, Item[]> {
  const groups = new Map<Topic, Item[]>();
  for (const item of items) {
    const topic = topicOf(item);
    if (!groups.get(topic)?.push(item)) groups.set(topic, [item]);
  }
  return groups;
}
