import { createHash } from 'node:crypto';
import { safeText } from '../text/redact.ts';
import type { Item, SourcePointer, Topic } from './model.ts';
import { TOPICS } from './topics.ts';

/** `key` is whatever makes a fact the same fact later on: a path, a command, the words of a message. */
export function idOf(family: string, key: string): string {
  return `${family}-${createHash('sha256').update(key).digest('hex').slice(0, 12)}`;
}

/** A task is written "subject - context", and is known by its subject. */
export function subjectOf(task: string): string {
  return task.split(' - ', 1)[0] ?? task;
}

/** Every item is made here, so no text gets into a handoff unredacted. */
export function makeItem(
  topic: Topic,
  text: string,
  { key = topic === 'task' ? subjectOf(text) : text, source }: { key?: string; source?: SourcePointer } = {},
): Item {
  const { section, kind } = TOPICS[topic];
  return { id: idOf(topic, key), section, kind, topic, text: safeText(text).trim(), origin: 'extracted', source };
}

/** The user has vouched for these, so no budget cuts them. */
export function isProtected(item: Item): boolean {
  return Boolean(item.pinned || item.edited) || item.origin === 'added';
}
