import { counted } from '../../text/wording.ts';
import type { Handoff, Item, Rendering } from '../model.ts';
import { TOPICS, topicOf } from '../topics.ts';

/** Says what some items are, such as "1 rule, 2 checks, parts of turns 3 to 8". */
export function inventoryOf(items: readonly Item[]): string {
  const nouns = items.filter(({ log }) => !log).map((item) => TOPICS[topicOf(item)].noun);
  const counts = [...new Set(nouns)].map((noun) => {
    const count = counted(nouns.filter((other) => other === noun).length, noun);
    return noun === TOPICS['changed-file'].noun ? count + folderNote(items) : count;
  });
  const turns = items.flatMap(({ log }) => log?.turn ?? []);
  const span = turns[0] === turns.at(-1) ? `turn ${turns[0]}` : `turns ${turns[0]} to ${turns.at(-1)}`;
  return [...counts, ...(turns.length > 0 ? [`parts of ${span}`] : [])].join(', ');
}

/** Files that cannot be named one by one are still placed by their folders. */
function folderNote(items: readonly Item[]): string {
  const folders = [...new Set(items.flatMap(({ path = '' }) => /^(?:[^\s/]+\/){1,2}/.exec(path)?.[0] ?? []))];
  return folders.length > 0 ? ` (under ${folders.slice(0, 3).join(', ')}${folders.length > 3 ? ' and more' : ''})` : '';
}

/** The rules and tasks that the budget leaves out, and the rules that it cuts: half of one may say the opposite. */
export function lostToBudget({ items }: Handoff, fates: Rendering['fates']): Item[] {
  return items.filter(({ id, kind }) =>
    kind === 'rule'
      ? fates[id] === 'left-out' || fates[id] === 'shortened'
      : kind === 'task' && fates[id] === 'left-out',
  );
}
