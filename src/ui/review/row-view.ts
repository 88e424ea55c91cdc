// What a row of the review says of itself: whose it is, what has been done to it, and how it fares.
import type { Change, Changes } from '../../handoff/changes.ts';
import { isUsersMessage } from '../../handoff/item.ts';
import type { Handoff, Item, Rendering } from '../../handoff/model.ts';
import { markerOf } from '../kit/marker.ts';
import type { ReviewRow } from '../view.ts';
import type { Shift } from './budget-change.ts';
import type { Row } from './rows.ts';

/** More than the widest terminal shows on the one line of a turn. */
const LONGEST_GIST = 600;

export interface Circumstances extends Pick<Handoff, 'finished'>, Pick<Rendering, 'fates'> {
  changes?: Changes;
  shifts: ReadonlyMap<string, Shift>;
  ticked: ReadonlySet<string>;
}

/** A quotation or a record needs no tag. */
function authorOf({ origin, edited, asOf, topic, recorded }: Item): string | false {
  if (origin === 'added') return 'added';
  if (edited) return 'edited';
  if (origin === 'drafted') return asOf === undefined ? "the model's" : `the model's, at turn ${asOf}`;
  return (topic === 'goal' || topic === 'standing' || (topic === 'task' && !recorded)) && 'inferred';
}

function changeOf({ type, items }: Row, { changes }: Circumstances): Change | undefined {
  if (type === 'gone') return 'gone';
  const all = items.map(({ id }) => changes?.byId.get(id));
  return all.every((change) => change === all[0]) ? all[0] : 'changed';
}

function fateOf(items: readonly Item[], { fates, shifts }: Circumstances): string | undefined {
  const all = items.flatMap(({ id }) => fates[id] ?? []);
  const shift = items.map(({ id }) => shifts.get(id)).find(Boolean);
  if (all.every((fate) => fate === 'whole')) return shift;
  const isOut = all.every((fate) => fate === 'left-out');
  // A turn that only loses an entry has not gone out.
  if (shift) return shift === 'goes out' && !isOut ? 'shrinks' : shift;
  return isOut ? 'left out' : 'shortened';
}

export function tagsOf(row: Row, circumstances: Circumstances): string[] {
  const { type, items } = row;
  const [item] = items;
  if (!item) return [];
  if (type === 'gone') return [circumstances.finished?.includes(item.id) ? 'gone: finished' : 'gone'];
  const isTurn = type === 'turn';
  const change = changeOf(row, circumstances);
  const tags = [
    isTurn ? items.some(({ edited }) => edited) && 'edited' : authorOf(item),
    items.every(({ pinned }) => pinned)
      ? isTurn
        ? 'kept whole'
        : 'pinned'
      : items.some(({ pinned }) => pinned) && 'partly pinned',
    circumstances.ticked.has(item.id) && 'ticked',
    items.every(({ dropped }) => dropped) && (item.delegatedTo ? `delegated to ${item.delegatedTo}` : 'dropped'),
    change !== 'gone' && change,
    items.some(({ log }) => log?.steer === 'wanted') && 'in focus',
    fateOf(items, circumstances),
  ];
  return tags.flatMap((tag) => tag || []);
}

export function viewOfRow(row: Row, circumstances: Circumstances, isSelected: boolean): ReviewRow {
  const { id, type, heading, turn, items, isOpen = false, isNested = false } = row;
  const [item] = items;
  const common = {
    ...{ id, type, heading, turn, isOpen, isNested, isSelected },
    tags: tagsOf(row, circumstances),
    change: changeOf(row, circumstances),
    isPinned: type !== 'gone' && item !== undefined && items.every(({ pinned }) => pinned),
    isDropped: type === 'gone' || (item !== undefined && items.every(({ dropped }) => dropped)),
  };
  if (type === 'turn') {
    const request = items.find(isUsersMessage);
    const last = items.findLast(({ log }) => log?.speaker?.startsWith('Agent')) ?? items.at(-1);
    const text = `Turn ${turn}. ${request?.text.slice(0, LONGEST_GIST) ?? ''}`.toWellFormed();
    const outcome = isOpen || last === request ? undefined : last?.text.slice(0, LONGEST_GIST).toWellFormed();
    return { ...common, marker: isOpen ? '▾' : '▸', text, outcome };
  }
  const speaker = item?.log?.speaker ? `${item.log.speaker}: ` : '';
  return { ...common, marker: item && type !== 'gone' ? markerOf(item) : ' ', text: speaker + (item?.text ?? '') };
}
