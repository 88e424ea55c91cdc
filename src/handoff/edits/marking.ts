import { randomUUID } from 'node:crypto';
import { redact } from '../../secrets/redact.ts';
import type { Item, ItemKind, SectionId } from '../model.ts';
import { inHeader, PLAIN_TOPIC, TOPICS, topicOf } from '../topics.ts';

const ADDED_KINDS: Partial<Record<SectionId, ItemKind>> = { A: 'task', B: 'rule' };

export function newItem(section: SectionId, text: string): Item {
  return {
    id: `added-${randomUUID()}`,
    section,
    kind: ADDED_KINDS[section] ?? 'note',
    text: redact(text),
    origin: 'added',
  };
}

export function withText(item: Item, text: string): Item {
  return { ...item, text: redact(text), edited: true, dropped: false };
}

export function withPinToggled(item: Item): Item {
  return { ...item, pinned: !item.pinned, dropped: false };
}

/** A goal, or where it stands, for a handoff that has none. */
export function newHeaderItem(topic: 'goal' | 'standing', text: string): Item {
  return { ...newItem('E', text), topic, kind: TOPICS[topic].kind };
}

export function movedTo(item: Item, section: SectionId): Item {
  const topic = PLAIN_TOPIC[section];
  return { ...item, section, topic, kind: TOPICS[topic].kind, log: undefined, edited: true, dropped: false };
}

/** The header and the log say what happened, so a line of theirs is copied. Any other is moved. */
function recast(item: Item, section: SectionId): Item {
  if (item.log || inHeader(item)) return { ...newItem(section, item.text), source: item.source };
  return topicOf(item) === PLAIN_TOPIC[section]
    ? { ...item, dropped: false }
    : { ...movedTo(item, section), origin: 'added' };
}

export function asTask(item: Item): Item {
  return recast(item, 'A');
}

export function asPinnedRule(item: Item): Item {
  return { ...recast(item, 'B'), pinned: true };
}
