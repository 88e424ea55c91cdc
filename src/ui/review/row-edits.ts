// What the review's keys do to the rows that are chosen. Each is one change, which one undo takes back.
import { asPinnedRule, asTask, movedTo, newItem } from '../../handoff/edits/marking.ts';
import { type Item, SECTION_IDS, SECTION_TITLES } from '../../handoff/model.ts';
import { Failure } from '../../platform/failure.ts';
import { counted } from '../../text/wording.ts';
import type { Listing } from './listing.ts';
import type { ReviewDocument } from './review-document.ts';
import type { Row } from './rows.ts';

/** Gives what there is to say, if the list does not show it. */
export type RowEdit = (listing: Listing, document: ReviewDocument) => string | undefined | Promise<undefined>;

/** Once each, though an open turn's row holds the entries under it too. */
function itemsIn(rows: readonly Row[]): Item[] {
  return [...new Set(rows.flatMap(({ type, items }) => (type === 'gone' ? [] : items)))];
}

function taken(listing: Listing): Row[] {
  const { chosen } = listing;
  listing.endSelection();
  return chosen;
}

const drop: RowEdit = (listing, document) => {
  const rows = taken(listing);
  const items = itemsIn(rows);
  if (items.length === 0) return bringBack(rows, document);
  const dropped = !items.every((item) => item.dropped);
  document.mark(
    items
      .filter((item) => Boolean(item.dropped) !== dropped)
      .map((item) => ({ ...item, dropped, delegatedTo: undefined })),
  );
  return undefined;
};

function bringBack(rows: readonly Row[], document: ReviewDocument): undefined {
  const { finished = [] } = document.revision.handoff;
  const gone = rows.flatMap(({ items }) => items);
  const open = gone.filter(({ id, kind }) => kind !== 'task' || !finished.includes(id));
  if (open.length < gone.length && open.length === 0) throw new Failure('That task is finished. a adds a new one.');
  document.mark(open.map(({ section, text }) => newItem(section, text)));
}

const pin: RowEdit = (listing, document) => {
  const rows = taken(listing);
  const items = itemsIn(rows);
  const pinned = !items.every((item) => item.pinned);
  const turns = rows.flatMap(({ type, turn }) => (type === 'turn' && turn !== undefined ? turn : []));
  if (pinned && turns.length > 0) return document.keepWhole(turns, items).then(() => undefined);
  document.mark(items.map((item) => ({ ...item, pinned, dropped: false })));
  return undefined;
};

const recasting =
  (recast: (item: Item) => Item, noun: string, section: string): RowEdit =>
  (listing, document) => {
    // A turn's line is its request.
    const lines = taken(listing).flatMap(({ type, items: [item] }) => {
      return item ? [type === 'gone' ? newItem(item.section, item.text) : item] : [];
    });
    const items = [...new Set(lines)].map(recast);
    document.mark(items);
    return items.length > 0 ? `Made ${counted(items.length, noun)}, in ${section}.` : undefined;
  };

const moving =
  (direction: 1 | -1): RowEdit =>
  (listing, document) => {
    const section = SECTION_IDS.at((SECTION_IDS.indexOf(listing.section) + direction) % SECTION_IDS.length) ?? 'A';
    const items = itemsIn(taken(listing).filter(({ type }) => type !== 'header')).map((item) => movedTo(item, section));
    document.mark(items);
    listing.follow(items);
    return items.length > 0
      ? `Moved ${counted(items.length, 'item')} to ${section}. ${SECTION_TITLES[section]}.`
      : undefined;
  };

export const ROW_EDITS = {
  drop,
  pin,
  makeTask: recasting(asTask, 'task', 'A'),
  makeRule: recasting(asPinnedRule, 'pinned rule', 'B'),
  moveBack: moving(-1),
  moveOn: moving(1),
} satisfies Record<string, RowEdit>;
