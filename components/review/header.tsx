import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { useScroll } from '../../hooks/use-scroll.ts';
import { wrapIntoLines } from '../../src/text/rows.ts';
import { reviewBodyRows, reviewHeaderRows, reviewItemColumns } from '../../src/ui/geometry.ts';
import { REVIEW_KEYS } from '../../src/ui/keys.ts';
import type { ReviewRow, ReviewView } from '../../src/ui/view.ts';
import { Region } from '../region.tsx';
import { shareRows } from '../share-rows.ts';
import { Gutter, type Line, linesOfEditor, RowLine, wrappedWithin } from './row-lines.tsx';

/** What stays of the list while the header is read or edited at length. */
const LEAST_LIST_ROWS = 2;
const KEYS = [REVIEW_KEYS.goal, REVIEW_KEYS.standing];

/** Whose words they are comes first, where no cut can take it. */
function leadOf({ heading, tags }: ReviewRow): { label: string; tags: string } {
  return { label: heading ?? '', tags: `${tags.length > 0 ? ` (${tags.join(', ')})` : ''}:` };
}

function textOf(row: ReviewRow): string {
  const { label, tags } = leadOf(row);
  return `${label}${tags} ${row.text.replace(/\s+/g, ' ') || 'not known yet.'}`;
}

/** The header keeps its height, but for the row with the cursor, which is shown whole. */
export function headerLines({ header, cursor, mode, size }: ReviewView): { lines: Line[]; height: number } {
  const width = reviewItemColumns(size, header[0]);
  const usual = reviewHeaderRows(size);
  const most = Math.max(usual, reviewBodyRows(size) - LEAST_LIST_ROWS);
  const shares = shareRows(
    header.map((row) => wrapIntoLines(textOf(row).slice(0, width * usual * 2), width).length),
    usual,
  );
  const lines = header.flatMap((row, index): Line[] => {
    const isCurrent = row.id === cursor && (mode.name !== 'editing' || mode.rowId === row.id);
    const isEdited = mode.name === 'editing' && isCurrent;
    const room = isCurrent ? most - (shares[1 - index] ?? 0) : (shares[index] ?? 1);
    const texts = isEdited ? [`${row.heading}:`] : wrappedWithin(textOf(row), width, room);
    const keyed = { ...row, marker: KEYS[index]?.keys[0] ?? '', ...(isEdited && { tags: [] }) };
    return [
      ...texts.map((text, at) => ({
        key: `${row.id} ${at}`,
        row: keyed,
        text,
        isCurrent,
        isFirst: at === 0,
        indent: 0,
      })),
      ...(isEdited ? linesOfEditor(mode.editor, width) : []),
    ];
  });
  return { lines, height: Math.min(most, Math.max(usual, lines.length)) };
}

function HeaderLine({ line, row }: { line: Line; row: ReviewRow }): ReactElement {
  const { label, tags } = line.isFirst ? leadOf(row) : { label: '', tags: '' };
  const [start, end] = [label.length, label.length + tags.length];
  return (
    <Region id={row.id} height={1}>
      {/* Its marker is the key that edits it, in the colour of a key. */}
      <Gutter row={{ ...row, isPinned: true }} isFirst={line.isFirst} isCurrent={line.isCurrent} indent={0} />
      <Text wrap="truncate">
        <Text bold>{line.text.slice(0, start)}</Text>
        <Text dimColor>{line.text.slice(start, end)}</Text>
        <Text dimColor={row.isDropped || row.text === ''} strikethrough={row.isDropped}>
          {line.text.slice(end)}
        </Text>
      </Text>
    </Region>
  );
}

/** The goal and where it stands, in view whatever section is. */
export function Header({ lines, height }: ReturnType<typeof headerLines>): ReactElement {
  const typing = lines.findIndex(({ cursorColumn }) => cursorColumn !== undefined);
  const top = useScroll({ from: typing, to: typing }, height, lines.length);
  return (
    <Box flexDirection="column" flexShrink={0} height={height}>
      {lines
        .slice(top, top + height)
        .map((line) =>
          line.row ? <HeaderLine key={line.key} line={line} row={line.row} /> : <RowLine key={line.key} line={line} />,
        )}
    </Box>
  );
}
