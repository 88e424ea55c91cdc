// Shares the pane's height among its lists, and fits each entry to its width.
import { cellsOf, wrapIntoLines } from '../../src/text/rows.ts';
import { fittedLines, fittedPath } from '../../src/ui/kit/fitting.ts';
import type { PaneEntryView, PaneListView } from '../../src/ui/view.ts';
import { shareRows } from '../share-rows.ts';

const MOST_ROWS = { prose: 5, work: 3, rest: 2 };

export interface Line {
  entry: PaneEntryView;
  /** Counted within the entry. */
  row: number;
  text: string;
}

export interface LaidOut {
  list: PaneListView;
  lines: Line[];
  /** How many of them there is room for, under the title. */
  rows: number;
  hasGapAbove: boolean;
}

function linesOf(entry: PaneEntryView, width: number, most: number): Line[] {
  const { marker, text, note, isPath } = entry;
  const room = Math.max(2, width - (marker ? cellsOf(marker) + 1 : 0) - (note ? note.length + 1 : 0));
  const texts = isPath ? wrapIntoLines(fittedPath(text, room), room) : fittedLines(text, room, most);
  return texts.map((line, row) => ({ entry, row, text: line }));
}

/** Each entry gets one row. What is left over lets them wrap, from the top. */
function linesWithin({ entries, claim }: PaneListView, width: number, rows: number): Line[] {
  let spare = rows - entries.length;
  return entries.flatMap((entry) => {
    const lines = linesOf(entry, width, Math.min(MOST_ROWS[claim], 1 + Math.max(0, spare)));
    spare -= lines.length - 1;
    return lines;
  });
}

interface Need extends Pick<PaneListView, 'claim'> {
  /** In rows, less the title: with a row for each entry, and with every entry wrapped. */
  tight: number;
  roomy: number;
  hasCursor: boolean;
}

const upTo = (most: number, { claim, tight, roomy }: Need): number =>
  1 + Math.min(most, claim === 'prose' ? roomy : tight);

/** The heights, title included, that the lists are brought up to in turn. */
const ROUNDS: ((need: Need) => number)[] = [
  (need) => (need.claim !== 'rest' || need.hasCursor ? upTo(1, need) : 0),
  (need) => (need.claim === 'rest' ? 0 : upTo(2, need)),
  () => 1,
  (need) => (need.claim === 'rest' ? 0 : upTo(3, need)),
  (need) => upTo(1, need),
  (need) => upTo({ prose: 3, work: 5, rest: 2 }[need.claim], need),
];
const ROUNDS_AFTER_GAPS: typeof ROUNDS = [
  ({ claim, roomy }) => (claim === 'work' ? 1 + Math.min(roomy, 8) : 0),
  (need) => upTo(5, need),
  ({ tight }) => 1 + tight,
  ({ roomy }) => 1 + roomy,
];

/** Lists stand apart, and entries wrap, only when there is room. A list for which there is none is left out. */
export function layOutLists(
  lists: readonly PaneListView[],
  { width, height, selected }: { width: number; height: number; selected?: string },
): LaidOut[] {
  const needs = lists.map((list): Need => {
    const rowsWith = (rows: number): number => linesWithin(list, width, rows).length || Number(Boolean(list.whenEmpty));
    return {
      claim: list.claim,
      tight: rowsWith(0),
      roomy: rowsWith(Infinity),
      hasCursor: list.entries.some(({ id }) => id === selected),
    };
  });
  let heights = needs.map(() => 0);
  const left = (): number => heights.reduce((rest, rows) => rest - rows, height);
  const deal = (rounds: typeof ROUNDS, reserved: number): void => {
    for (const round of rounds) {
      const wanted = needs.map((need, index) => Math.max(0, round(need) - (heights[index] ?? 0)));
      heights = shareRows(wanted, left() - reserved).map((rows, index) => rows + (heights[index] ?? 0));
    }
  };
  deal(ROUNDS, 0);
  // Between all the lists if there is room, or else between their three sorts.
  const gapsBy = (isApart: (list: PaneListView, above: PaneListView) => boolean): PaneListView[] =>
    lists.filter((list, index) => index > 0 && isApart(list, lists[index - 1] ?? list));
  const gaps =
    [gapsBy(() => true), gapsBy((list, above) => list.claim !== above.claim)].find(({ length }) => length <= left()) ??
    [];
  deal(ROUNDS_AFTER_GAPS, gaps.length);
  return lists.flatMap((list, index) => {
    const rows = (heights[index] ?? 0) - 1;
    return rows < 0 ? [] : { list, rows, lines: linesWithin(list, width, rows), hasGapAbove: gaps.includes(list) };
  });
}
