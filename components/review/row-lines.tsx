// How one row of the review is laid out and drawn, in the header and in the list alike.
import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { cellsOf, clipped, wrapIntoLines } from '../../src/text/rows.ts';
import { GUTTER_COLUMNS, NESTING_COLUMNS } from '../../src/ui/geometry.ts';
import { theme } from '../../src/ui/kit/theme.ts';
import type { Typed } from '../../src/ui/text-editor.ts';
import type { ReviewRow } from '../../src/ui/view.ts';
import { type EditorLine, EditorRow, editorLines } from '../editor-row.tsx';
import { Region } from '../region.tsx';

export const SIGN_COLUMNS = 2;
const CHANGES = {
  new: { sign: '+', colour: theme.good },
  changed: { sign: '~', colour: theme.warning },
  gone: { sign: '-', colour: theme.bad },
};
/** The share of a turn's line that its request may take from a long reply. */
const REQUEST_SHARE = 0.55;

export interface Line extends EditorLine {
  key: string;
  /** Absent in the editor. */
  row?: ReviewRow;
  isFirst: boolean;
  isCurrent: boolean;
  indent: number;
  /** Follows the text, less brightly. */
  aside?: string;
  tags?: string;
}

const indentOf = (row?: ReviewRow): number => (row?.isNested ? NESTING_COLUMNS : 0);

/** At most `most` lines, with an ellipsis if there was more. */
export function wrappedWithin(text: string, width: number, most: number): string[] {
  const all = wrapIntoLines(text.slice(0, width * (most + 1) * 2).toWellFormed(), width);
  return all.length > most ? [...all.slice(0, most - 1), clipped(`${all[most - 1]} …`, width)] : all;
}

export function rowLines(row: ReviewRow, isCurrent: boolean, width: number, most: number): Line[] {
  const tags = row.tags.join(', ');
  const line = { row, isCurrent, indent: indentOf(row) };
  if (row.type === 'turn')
    return [{ ...line, key: row.id, isFirst: true, tags, ...gistOf(row, width - (tags ? cellsOf(tags) + 2 : 0)) }];
  const texts = wrappedWithin(row.text, width, most);
  if (tags && cellsOf(`${texts.at(-1)}  ${tags}`) > width) texts.push('');
  return texts.map((text, index) => ({
    ...{ ...line, key: `${row.id} ${index}`, text, isFirst: index === 0 },
    tags: index === texts.length - 1 ? tags : undefined,
  }));
}

function gistOf({ text, outcome }: ReviewRow, width: number): Pick<Line, 'text' | 'aside'> {
  if (!outcome) return { text: clipped(text, width) };
  const aside = `→ ${outcome}`;
  const request = clipped(
    text,
    Math.max(Math.floor(width * REQUEST_SHARE), width - cellsOf(clipped(aside, width)) - 1),
  );
  return { text: request, aside: ` ${clipped(aside, width - cellsOf(request) - 1)}` };
}

export function linesOfEditor(editor: Typed, width: number, row?: ReviewRow): Line[] {
  return editorLines(editor, width).map((line, index) => ({
    ...{ ...line, key: `editor ${index}`, indent: indentOf(row) },
    ...{ isFirst: index === 0, isCurrent: true },
  }));
}

/** Where the cursor or the selection is, and what has changed since the last handoff. */
export function Signs({ line: { row, isFirst, isCurrent } }: { line: Line }): ReactElement {
  const change = isFirst && row?.change ? CHANGES[row.change] : undefined;
  return (
    <>
      <Text color={theme.accent}>{isCurrent ? '▌' : row?.isSelected ? '│' : ' '}</Text>
      <Text color={change?.colour}>{change?.sign ?? ' '}</Text>
    </>
  );
}

export function RowLine({ line }: { line: Line }): ReactElement {
  const { row, isFirst, isCurrent, indent, text, aside, tags } = line;
  return (
    <Region id={row?.id ?? 'editor'} height={1}>
      <Box width={GUTTER_COLUMNS + indent} flexShrink={0}>
        <Text>
          <Signs line={line} />
          {' '.repeat(indent)}
          <Text color={!row || row.isPinned ? theme.accent : undefined}>{isFirst && (row?.marker ?? '›')}</Text>
        </Text>
      </Box>
      {row ? (
        <Text wrap="truncate">
          <Text dimColor={row.isDropped} strikethrough={row.isDropped} inverse={row.isSelected}>
            <Text bold={isCurrent && !row.isDropped}>{text}</Text>
            {aside && <Text dimColor>{aside}</Text>}
          </Text>
          {tags && (
            <Text dimColor italic>
              {text && '  '}
              {tags}
            </Text>
          )}
        </Text>
      ) : (
        <EditorRow text={text} cursorColumn={line.cursorColumn} />
      )}
    </Region>
  );
}
