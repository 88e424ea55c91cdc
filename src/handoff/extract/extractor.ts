import type { Item } from '../model.ts';
import type { HandoffOptions } from '../options.ts';
import type { Beat, Dialogue } from './dialogue.ts';

/** Finds one sort of fact. It keeps a bounded state, so that an event costs the same however long the session is. */
export interface Extractor {
  take(beat: Beat): void;
  /** Takes up an item from the text of a handoff whose session cannot be read. */
  inherit?(item: Item): void;
  /** An item marked `done` is reported as finished instead of being shown. */
  items(): Item[];
}

/** What all extractors share. */
export interface Scene {
  readonly options: HandoffOptions;
  readonly dialogue: Dialogue;
  /** The ids of items that were open and have been seen to end. One that merely lapsed is not among them. */
  readonly finished: Set<string>;
  /** Set while taking in events so far back that whatever lapses will have lapsed, and need not be worked out. */
  isDistant: boolean;
  directory(): string;
}

export function keepLast(list: unknown[], count: number): void {
  if (list.length > count) list.splice(0, list.length - count);
}

/** Makes the key the newest in the map, and forgets the oldest beyond `count`. */
export function setNewest<Key, Value>(
  map: Map<Key, Value>,
  key: Key,
  value: Value,
  count = Number.POSITIVE_INFINITY,
): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > count) map.delete(map.keys().next().value as Key);
}
