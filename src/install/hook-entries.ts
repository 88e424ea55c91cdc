// Our entries in an agent's table of hooks, as text in and text out.
import { isDeepStrictEqual } from 'node:util';
import type { HookGroup } from '../agents/hooks/hook-protocol.ts';
import { Failure } from '../platform/failure.ts';
import { isObject } from '../platform/json.ts';
import { parseUserJson, withValue } from '../text/json-text.ts';
import { withoutValue } from './json-removal.ts';
import { LAUNCHER_NAME } from './launcher.ts';

export type HookTable = Record<string, HookGroup[]>;

interface Entry {
  event: string;
  group: number;
  index: number;
  command: string;
}

export function tableIn(text: string, path: string): Record<string, unknown[]> {
  const { hooks = {} } = parseUserJson(text, path);
  if (isObject(hooks) && Object.values(hooks).every(Array.isArray)) return hooks as Record<string, unknown[]>;
  throw new Failure(`"hooks" in ${path} is not an object of lists. Nothing was changed.`);
}

const hooksOf = (group: unknown): unknown[] => (isObject(group) && Array.isArray(group.hooks) ? group.hooks : []);

export function entriesIn(table: Record<string, unknown[]>): Entry[] {
  return Object.entries(table).flatMap(([event, groups]) =>
    groups.flatMap((each, group) =>
      hooksOf(each).map((hook, index) => ({
        event,
        group,
        index,
        command: isObject(hook) ? String(hook.command) : '',
      })),
    ),
  );
}

export const isOurs = ({ command }: Entry): boolean => command.includes(LAUNCHER_NAME);

/** Whether the table holds all of `wanted`, and nothing else of ours. */
export function holdsExactly(table: Record<string, unknown[]>, wanted: HookTable): boolean {
  const isThere = (event: string, group: HookGroup): boolean =>
    table[event]?.some((other) => isDeepStrictEqual(JSON.parse(JSON.stringify(other)), group)) ?? false;
  return (
    entriesIn(table).filter(isOurs).length === entriesIn(wanted).length &&
    Object.entries(wanted).every(([event, groups]) => groups.every((group) => isThere(event, group)))
  );
}

/** Ours go last, because Codex trusts the others by their places. */
export function withEntries(text: string, wanted: HookTable): string {
  const groups = Object.entries(wanted).flatMap(([event, each]) => each.map((group) => ({ event, group })));
  const start = text.trim() === '' ? '{}\n' : text;
  return groups.reduce((edited, { event, group }) => withValue(edited, ['hooks', event, -1], group), start);
}

/** Takes out our entries, and whatever held nothing else. */
export function withoutEntries(text: string, path: string): string {
  const table = tableIn(text, path);
  const ours = entriesIn(table).findLast(isOurs);
  if (!ours) return text;
  const { event, group, index } = ours;
  const isAlone = hooksOf(table[event]?.[group]).length === 1;
  const place = ['hooks', event, group, ...(isAlone ? [] : ['hooks', index])];
  return withoutEntries(withoutValue(text, place), path);
}
