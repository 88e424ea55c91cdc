import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { useScroll } from '../../hooks/use-scroll.ts';
import type { Item, SectionId } from '../../src/handoff/model.ts';
import { TOPICS, topicOf } from '../../src/handoff/topics.ts';
import { cellsOf, clipped, wrapIntoLines } from '../../src/text/rows.ts';
import { GUTTER_COLUMNS, reviewBodyRows, reviewItemColumns, reviewListColumns } from '../../src/ui/geometry.ts';
import { theme } from '../../src/ui/kit/theme.ts';
import type { ReviewView } from '../../src/ui/view.ts';
import { type EditorLine, EditorRow, editorLines } from '../editor-row.tsx';
import { markerOf } from '../item-marker.ts';
import { Lines } from '../lines.tsx';
import { Region } from '../region.tsx';

/** Only the item under the cursor is shown at length. */
const FOLDED_ROWS = 3;

const WHEN_EMPTY: Record<SectionId, string> = {
  A: 'No open tasks. Press a to add one.',
  B: 'No rules or decisions yet. Press a to add one.',
  C: 'Nothing from git.',
  D: 'Nothing in flight.',
  E: 'Nothing yet. Changed files and the conversation will be listed here.',
};

interface Line extends EditorLine {
  key: string;
  item?: Item;
  first: boolean;
  current: boolean;
  tags?: string;
  isHeading?: boolean;
}

function tagsOf(item: Item, { rendering, ticked }: ReviewView): string {
  const fate = rendering.fates[item.id];
  const tags = [
    item.origin !== 'extracted' && item.origin,
    item.edited && item.origin !== 'added' && 'edited',
    item.pinned && 'pinned',
    ticked.includes(item.id) && 'ticked',
    item.dropped && (item.delegatedTo ? `delegated to ${item.delegatedTo}` : 'dropped'),
    fate && fate !== 'whole' && fate.replace('-', ' '),
  ];
  return tags.filter(Boolean).join(', ');
}

function itemLines(item: Item, current: boolean, view: ReviewView): Line[] {
  const { size } = view;
  const width = reviewItemColumns(size);
  const most = current ? Math.max(1, reviewBodyRows(size) - 1) : FOLDED_ROWS;
  const spoken = item.log?.speaker ? `${item.log.speaker}: ${item.text}` : item.text;
  const all = wrapIntoLines(spoken.slice(0, width * (most + 1) * 2).toWellFormed(), width);
  const texts = all.length > most ? [...all.slice(0, most - 1), clipped(`${all[most - 1]} …`, width)] : all;
  const tags = tagsOf(item, view);
  if (tags && cellsOf(`${texts.at(-1)}  ${tags}`) > width) texts.push('');
  return texts.map((text, row) => ({
    ...{ key: `${item.id} ${row}`, item, text, current, first: row === 0 },
    tags: row === texts.length - 1 ? tags : undefined,
  }));
}

function labelOf(item: Item): string | undefined {
  return item.log ? `Turn ${item.log.turn}` : TOPICS[topicOf(item)].label;
}

/** Stands above the first item of a topic, or of a turn. */
function headingOver(item: Item, before: Item | undefined, current: boolean): Line[] {
  const label = labelOf(item);
  if (!label || (before && labelOf(before) === label)) return [];
  return [{ key: `heading ${item.id}`, text: label, first: false, current, isHeading: true }];
}

function linesOf(view: ReviewView): Line[] {
  const { items, index, mode, size } = view;
  const listed = (linesFor: (item: Item, at: number) => Line[]): Line[] =>
    items.flatMap((item, at) => [...headingOver(item, items[at - 1], at === index), ...linesFor(item, at)]);
  if (mode.name !== 'editing') return listed((item, at) => itemLines(item, at === index, view));
  const editing = editorLines(mode.editor, reviewItemColumns(size)).map((line, row) => {
    return { ...line, key: `editor ${row}`, first: row === 0, current: true };
  });
  const lines = listed((item) => (item.id === mode.itemId ? editing : itemLines(item, false, view)));
  return items.some((item) => item.id === mode.itemId) ? lines : [...editing, ...lines];
}

function ItemRow({ line }: { line: Line }): ReactElement {
  const { item, first, current, text, tags } = line;
  if (line.isHeading) return <Lines lines={[`  ${text}`]} dimColor />;
  return (
    <Region id={item?.id ?? 'editor'} height={1}>
      <Box width={GUTTER_COLUMNS} flexShrink={0}>
        <Text color={theme.accent}>{current ? '▌ ' : '  '}</Text>
        <Text color={item?.pinned || !item ? theme.accent : undefined}>{first && (item ? markerOf(item) : '›')}</Text>
      </Box>
      {item ? (
        <Text wrap="truncate">
          <Text bold={current && !item.dropped} dimColor={item.dropped} strikethrough={item.dropped}>
            {text}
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

export function ItemList({ view }: { view: ReviewView }): ReactElement {
  const height = reviewBodyRows(view.size);
  const lines = linesOf(view);
  const inView = (line: Line): boolean =>
    view.mode.name === 'editing' ? line.cursorColumn !== undefined : line.current;
  const top = useScroll({ from: lines.findIndex(inView), to: lines.findLastIndex(inView) }, height, lines.length);
  return (
    <Box flexDirection="column" flexShrink={0} width={reviewListColumns(view.size)}>
      {lines.length === 0 && <Text dimColor>{WHEN_EMPTY[view.section]}</Text>}
      {lines.slice(top, top + height).map((line) => (
        <ItemRow key={line.key} line={line} />
      ))}
    </Box>
  );
}
