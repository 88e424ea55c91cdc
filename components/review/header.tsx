import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { useScroll } from '../../hooks/use-scroll.ts';
import { oneLine } from '../../src/text/plain-text.ts';
import { innerColumns, reviewBodyRows, reviewHeaderRows, reviewItemColumns } from '../../src/ui/geometry.ts';
import { REVIEW_KEYS } from '../../src/ui/keys.ts';
import { theme } from '../../src/ui/kit/theme.ts';
import type { ReviewRow, ReviewView } from '../../src/ui/view.ts';
import { Region } from '../region.tsx';
import { shareRows } from '../share-rows.ts';
import { type Line, linesOfEditor, RowLine, SIGN_COLUMNS, Signs, wrappedWithin } from './row-lines.tsx';

/** What stays of the list while the header is read or edited at length. */
const LEAST_LIST_ROWS = 2;

/** The key that edits it, its name, and whose words they are: that comes first, where no cut can take it. */
function leadOf({ id, heading = '', tags }: ReviewRow): [key: string, name: string, tags: string] {
  const { keys } = id === 'goal' ? REVIEW_KEYS.goal : REVIEW_KEYS.standing;
  return [`[${keys[0]}] `, heading, tags.length > 0 ? ` (${tags.join(', ')}):` : ':'];
}

function textOf(row: ReviewRow): string {
  return `${leadOf(row).join('')} ${oneLine(row.text) || 'not known yet.'}`;
}

/** The header keeps its height, but for the row with the cursor, which is shown whole. */
export function headerLines({ header, cursor, mode, size }: ReviewView): { lines: Line[]; height: number } {
  const width = Math.max(2, innerColumns(size) - SIGN_COLUMNS);
  const usual = reviewHeaderRows(size);
  const most = Math.max(usual, reviewBodyRows(size) - LEAST_LIST_ROWS);
  const shares = shareRows(
    header.map((row) => wrappedWithin(textOf(row), width, usual).length),
    usual,
  );
  const lines = header.flatMap((row, index): Line[] => {
    const isCurrent = row.id === cursor && (mode.name !== 'editing' || mode.rowId === row.id);
    const editor = mode.name === 'editing' && isCurrent ? mode.editor : undefined;
    const room = isCurrent ? most - (shares[1 - index] ?? 0) : (shares[index] ?? 1);
    const texts = editor ? [leadOf(row).join('')] : wrappedWithin(textOf(row), width, room);
    return [
      ...texts.map((text, at) => ({ key: `${row.id} ${at}`, row, text, isCurrent, isFirst: at === 0, indent: 0 })),
      ...(editor ? linesOfEditor(editor, reviewItemColumns(size, row)) : []),
    ];
  });
  return { lines, height: Math.min(most, Math.max(usual, lines.length)) };
}

function HeaderLine({ line, row }: { line: Line; row: ReviewRow }): ReactElement {
  const [key, name, tags] = line.isFirst ? leadOf(row) : ['', '', ''];
  const [start, end] = [key.length + name.length, key.length + name.length + tags.length];
  return (
    <Region id={row.id} height={1}>
      <Text wrap="truncate">
        <Signs line={line} />
        <Text color={theme.accent}>{key}</Text>
        <Text bold>{line.text.slice(key.length, start)}</Text>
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
