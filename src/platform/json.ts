// Records change shape between an agent's versions, so a field of the wrong type reads as absent instead of failing.

import { orUndefined } from './failure.ts';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function objectIn(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function stringIn(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function numberIn(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined;
}

/** An id, which agents write now as a string and now as a number. */
export function idIn(value: unknown): string {
  return typeof value === 'number' ? String(value) : stringIn(value);
}

export function timeIn(value: unknown): number | undefined {
  return Date.parse(stringIn(value)) || undefined;
}

/** The texts of a message's content, which is a string or a list of strings and blocks. */
export function textsIn(content: unknown): string[] {
  const blocks: unknown[] = Array.isArray(content) ? content : [content];
  return blocks.map((block) => stringIn(isObject(block) ? block.text : block)).filter(Boolean);
}

export function textIn(content: unknown): string {
  return textsIn(content).join('\n');
}

/** All the strings in a JSON value, in order. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** The object in a text that has words or tags round it. */
export function objectWithin(text: string): JsonObject | undefined {
  return parseObject(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
}

export function parseObject(text: string): JsonObject | undefined {
  const value: unknown = orUndefined(() => JSON.parse(text));
  return isObject(value) ? value : undefined;
}
