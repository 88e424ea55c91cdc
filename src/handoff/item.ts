import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { safeText } from '../secrets/redact.ts';
import type { Item, Topic } from './model.ts';
import { TOPICS } from './topics.ts';

/** `key` is whatever makes a fact the same fact later on: a path, a command, the words of a message. */
export function idOf(family: string, key: string): string {
  return `${family}-${createHash('sha256').update(key).digest('hex').slice(0, 12)}`;
}

export interface ItemFields extends Partial<Omit<Item, 'id' | 'section' | 'kind' | 'topic' | 'text'>> {
  key?: string;
  /** The start of its id, if that is not its topic. */
  family?: string;
}

/** Redacts, for what comes from git or a note, and for a secret that only shows once its lines have been joined. */
export function makeItem(topic: Topic, text: string, { key = text, family = topic, ...fields }: ItemFields = {}): Item {
  const { section, kind } = TOPICS[topic];
  return { id: idOf(family, key), section, kind, topic, text: safeText(text).trim(), origin: 'extracted', ...fields };
}

const CONTEXT_MARK = ' - ';

/** A task is known by its words up to the first dash, so that its context can change. */
export function taskIdOf(text: string): string {
  return idOf('task', text.split(CONTEXT_MARK, 1)[0] ?? text);
}

export function makeTask(subject: string, context: string | undefined, fields: ItemFields = {}): Item {
  const text = context ? subject + CONTEXT_MARK + context : subject;
  const task = makeItem('task', text, { head: subject.length, ...fields });
  return fields.key === undefined ? { ...task, id: taskIdOf(subject) } : task;
}

/** For a task that comes as one text: from a model, a note or an earlier handoff. */
export function taskFrom(text: string, fields: ItemFields = {}): Item {
  const [subject = '', ...context] = text.split(CONTEXT_MARK);
  return makeTask(subject, context.join(CONTEXT_MARK), fields);
}

/** Names the record that something came from, wherever its transcript has been moved. */
export function recordOf({ source }: Pick<Item, 'source'>): string | undefined {
  return source && `${basename(source.transcript)} ${source.offset}`;
}

export function isUsersMessage({ log, topic }: Item): boolean {
  return log?.role === 'request' || topic === 'message';
}

/** The user has vouched for these, so no budget cuts them. */
export function isProtected(item: Item): boolean {
  return Boolean(item.pinned || item.edited) || item.origin === 'added';
}
