// The tools that run unasked, in a list in an agent's settings. Text in and text out.
import { findNodeAtLocation, getNodeValue, parseTree } from 'jsonc-parser';
import { Failure } from '../platform/failure.ts';
import { withValue } from '../text/json-text.ts';
import { withoutValue } from './json-removal.ts';

export interface Allowance {
  list: string[];
  tools: string[];
}

function valueAt(text: string, place: string[]): unknown {
  const tree = parseTree(text);
  const node = tree && findNodeAtLocation(tree, place);
  return node && getNodeValue(node);
}

export function withAllowed(text: string, { list, tools }: Allowance, path: string): string {
  const [allowed = [], holder = {}] = [valueAt(text, list), valueAt(text, list.slice(0, -1))];
  if (!Array.isArray(allowed) || typeof holder !== 'object' || !holder || Array.isArray(holder))
    throw new Failure(`"${list.join('.')}" in ${path} is not a list. Nothing was changed.`);
  const missing = tools.filter((tool) => !allowed.includes(tool));
  return missing.reduce((edited, tool) => withValue(edited, [...list, -1], tool), text);
}

export function withoutAllowed(text: string, { list, tools }: Allowance): string {
  const allowed = valueAt(text, list);
  const index = Array.isArray(allowed) ? allowed.findLastIndex((tool) => tools.includes(tool)) : -1;
  return index < 0 ? text : withoutAllowed(withoutValue(text, [...list, index]), { list, tools });
}
