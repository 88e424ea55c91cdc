// The rows of the review's list: one section with its log folded, or whatever of all the sections is being looked for.
import type { Changes } from '../../handoff/changes.ts';
import { type Item, SECTION_IDS, SECTION_TITLES, type SectionId } from '../../handoff/model.ts';
import { TOPICS, topicOf } from '../../handoff/topics.ts';
import type { ReviewRow } from '../view.ts';

export const HEADER_TOPICS = ['goal', 'standing'] as const;
export type HeaderTopic = (typeof HEADER_TOPICS)[number];

export interface Row extends Pick<ReviewRow, 'id' | 'type' | 'heading' | 'turn'> {
  section: SectionId;
  /** What a key acts on. A row of the header may have none. */
  items: Item[];
  isOpen?: boolean;
  isNested?: boolean;
}

export interface Scope {
  items: readonly Item[];
  changes?: Changes;
  openTurns: ReadonlySet<number>;
  onlyChanges: boolean;
  /** Present while there is a filter. */
  matches?(row: Row): boolean;
}

export const turnRowId = (turn: number): string => `turn ${turn}`;

export function headerRows(items: readonly Item[]): Row[] {
  return HEADER_TOPICS.map((topic) => ({
    ...{ id: topic, type: 'header', section: 'E', heading: TOPICS[topic].label },
    items: items.filter((item) => topicOf(item) === topic).slice(0, 1),
  }));
}

export function sectionRows(section: SectionId, scope: Scope): Row[] {
  const { items, changes, onlyChanges, matches } = scope;
  const above = headerRows(items).flatMap((row) => row.items);
  const own = items.filter((item) => item.section === section && !above.includes(item));
  const gone = (changes?.gone ?? [])
    .filter((item) => item.section === section)
    .map(
      (item): Row => ({
        id: `gone ${item.id}`,
        type: 'gone',
        section,
        items: [item],
        heading: 'Gone since the last handoff',
      }),
    );
  // A filter looks into every turn.
  const rows = [...(matches ? own.map(itemRow) : folded(own, scope.openTurns)), ...gone];
  const hasChanged = (row: Row): boolean => row.type === 'gone' || row.items.some(({ id }) => changes?.byId.has(id));
  return rows.filter((row) => (!onlyChanges || hasChanged(row)) && (matches?.(row) ?? true));
}

/** Every section's rows in one list. */
export function allRows(scope: Scope): Row[] {
  return SECTION_IDS.flatMap((section) =>
    sectionRows(section, scope).map((row) => ({
      ...row,
      heading: `${section}. ${SECTION_TITLES[section]}${scope.matches && row.turn !== undefined ? `, turn ${row.turn}` : ''}`,
    })),
  );
}

function itemRow(item: Item): Row {
  const { id, section, log } = item;
  return { id, type: 'item', section, items: [item], turn: log?.turn, heading: TOPICS[topicOf(item)].label };
}

function folded(items: readonly Item[], openTurns: ReadonlySet<number>): Row[] {
  const rows: Row[] = [];
  let turnRow: Row | undefined;
  for (const row of items.map(itemRow)) {
    const { turn } = row;
    if (turn === undefined) {
      rows.push(row);
      continue;
    }
    if (turnRow?.turn !== turn) {
      turnRow = { ...row, id: turnRowId(turn), type: 'turn', items: [], isOpen: openTurns.has(turn) };
      rows.push(turnRow);
    }
    turnRow.items.push(...row.items);
    if (turnRow.isOpen) rows.push({ ...row, isNested: true });
  }
  return rows;
}
