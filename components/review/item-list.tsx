import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { useScroll } from '../../hooks/use-scroll.ts';
import type { SectionId } from '../../src/handoff/model.ts';
import { reviewItemColumns, reviewListColumns } from '../../src/ui/geometry.ts';
import type { ReviewView } from '../../src/ui/view.ts';
import { Lines } from '../lines.tsx';
import { type Line, linesOfEditor, RowLine, rowLines } from './row-lines.tsx';

/** Only the item under the cursor is shown at length. */
const FOLDED_ROWS = 2;

const WHEN_EMPTY: Record<SectionId, string> = {
  A: 'No open tasks. Press a to add one.',
  B: 'No rules or decisions yet. Press a to add one.',
  C: 'Nothing from git.',
  D: 'Nothing in flight.',
  E: 'Nothing yet. Changed files and the conversation will be listed here.',
};

type Heading = { key: string; heading: string; isCurrent: boolean };

function linesOf({ rows, header, cursor, mode, size }: ReviewView, height: number): (Line | Heading)[] {
  const editing = mode.name === 'editing' && !header.some(({ id }) => id === mode.rowId) ? mode : undefined;
  const lines = rows.flatMap((row, index): (Line | Heading)[] => {
    const { id, heading } = row;
    const isCurrent = id === cursor && !editing;
    const width = reviewItemColumns(size, row);
    return [
      ...(heading && heading !== rows[index - 1]?.heading ? [{ key: `heading ${id}`, heading, isCurrent }] : []),
      ...(id === editing?.rowId
        ? linesOfEditor(editing.editor, width, row)
        : rowLines(row, isCurrent, width, isCurrent ? Math.max(1, height - 2) : FOLDED_ROWS)),
    ];
  });
  return editing && !editing.rowId ? [...linesOfEditor(editing.editor, reviewItemColumns(size)), ...lines] : lines;
}

function whenEmpty({ filter, onlyChanges, section }: ReviewView): string {
  if (filter.trim() !== '') return 'Nothing matches.';
  return onlyChanges ? 'Nothing here has changed since the last handoff.' : WHEN_EMPTY[section];
}

export function ItemList({ view, height }: { view: ReviewView; height: number }): ReactElement {
  const lines = linesOf(view, height);
  const inView = (line: Line | Heading): boolean =>
    view.mode.name === 'editing' ? 'cursorColumn' in line && line.cursorColumn !== undefined : line.isCurrent;
  // An open turn is brought into view with its entries.
  const current = view.mode.name === 'editing' ? undefined : view.rows.find(({ id }) => id === view.cursor);
  const isWithin = (line: Line | Heading): boolean =>
    current?.type === 'turn' && 'row' in line && line.row?.turn === current.turn;
  const to = lines.findLastIndex((line) => inView(line) || isWithin(line));
  const top = useScroll({ from: lines.findIndex(inView), to }, height, lines.length);
  return (
    <Box flexDirection="column" flexShrink={0} width={reviewListColumns(view.size)}>
      {lines.length === 0 && <Text dimColor wrap="truncate">{`  ${whenEmpty(view)}`}</Text>}
      {lines
        .slice(top, top + height)
        .map((line) =>
          'heading' in line ? (
            <Lines key={line.key} lines={[`  ${line.heading}`]} dimColor />
          ) : (
            <RowLine key={line.key} line={line} />
          ),
        )}
    </Box>
  );
}
