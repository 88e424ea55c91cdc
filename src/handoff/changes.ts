// How a handoff differs from the last one of its conversation.
import { recordOf } from './item.ts';
import { isSameSubject, subjectOf } from './language/words.ts';
import type { Handoff, Item } from './model.ts';
import { inHeader, topicOf } from './topics.ts';

export type Change = 'new' | 'changed' | 'gone';

export interface Changes {
  /** By the ids of this handoff's items. One that the user has dropped since is `gone`. */
  byId: ReadonlyMap<string, Change>;
  /** What the last handoff held, and this one has no trace of. */
  gone: Item[];
}

const subjectIn = ({ text, head }: Item): ReturnType<typeof subjectOf> => subjectOf(text.slice(0, head));

/** Tried in turn, so that a loose likeness never takes an item from its exact twin. */
const LIKENESSES: ((old: Item, item: Item) => boolean)[] = [
  (old, item) => old.id === item.id,
  (old, item) => old.section === item.section && old.text === item.text,
  (old, item) => inHeader(old) && topicOf(old) === topicOf(item),
  (old, item) => old.check !== undefined && old.check.command === item.check?.command,
  // A model words the same task or reason anew in each brief.
  (old, item) =>
    [old.origin, item.origin].includes('drafted') &&
    !inHeader(old) &&
    topicOf(old) === topicOf(item) &&
    isSameSubject(subjectIn(old), subjectIn(item)),
];

/** The log only grows: an entry that fades with age has neither changed nor gone. */
export function changesSince(last: Handoff, now: Handoff): Changes {
  const byId = new Map<string, Change>();
  const unmatched = new Set(last.items.filter(({ log, dropped }) => !log && !dropped));
  const unplaced = new Set(now.items.filter(({ log }) => !log));
  for (const isLike of LIKENESSES) {
    for (const item of unplaced) {
      const old = [...unmatched].find((candidate) => isLike(candidate, item));
      if (!old) continue;
      unmatched.delete(old);
      unplaced.delete(item);
      if (item.dropped) byId.set(item.id, 'gone');
      else if (old.text !== item.text || old.section !== item.section || old.done !== item.done)
        byId.set(item.id, 'changed');
    }
  }

  const lastTurn = last.position?.turn ?? 0;
  const logged = new Set(last.items.filter(({ log }) => log).map(recordOf));
  const isLater = (item: Item): boolean =>
    item.log !== undefined &&
    !item.log.isFocus &&
    (item.log.turn > lastTurn || (item.log.turn === lastTurn && !logged.has(recordOf(item))));
  for (const item of [...unplaced, ...now.items.filter(isLater)]) if (!item.dropped) byId.set(item.id, 'new');
  return { byId, gone: [...unmatched].filter((item) => !inHeader(item)) };
}
