import { endOf, type Rule } from '../rule.ts';
import { type Value, valueAt, valueIn } from '../value-at.ts';
import type { Shape } from '../value-shape.ts';

export function ifShaped(value: Value, shapes: readonly Shape[], shortest = 0): Value | undefined {
  return shapes.includes(value.shape) && value.text.length >= shortest ? value : undefined;
}

/** The value after a match; or, if the pattern ends in a group, what that took. */
export function valueAfter(match: RegExpExecArray, text: string, offset = 0): Value {
  const end = offset + endOf(match);
  const group = match[1];
  return group === undefined ? valueAt(text, end) : valueIn(text, end - group.length, group);
}

/** The commonest rule: after this sign, a value of one of these shapes is a secret. */
export function followedBy(kind: string, sign: RegExp, shapes: readonly Shape[], shortest = 0): Rule {
  return { kind, sign, read: (match, text) => ifShaped(valueAfter(match, text), shapes, shortest) };
}
