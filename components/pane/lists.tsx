import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { useScroll } from '../../hooks/use-scroll.ts';
import { cellsOf, clipped } from '../../src/text/rows.ts';
import { TONES, theme } from '../../src/ui/kit/theme.ts';
import type { PaneListView } from '../../src/ui/view.ts';
import { Lines } from '../lines.tsx';
import { Region } from '../region.tsx';
import { type LaidOut, type Line, layOutLists } from './lay-out-lists.ts';

function EntryLine({ line: { entry, row, text }, isSelected }: { line: Line; isSelected: boolean }): ReactElement {
  const { id, marker, note, tone = 'plain' } = entry;
  const colour = tone === 'bad' ? theme.bad : TONES[tone].colour;
  return (
    <Region id={id} height={1} justifyContent="space-between">
      <Text inverse={isSelected} wrap="truncate">
        {marker && <Text color={colour}>{row === 0 ? marker : ' '.repeat(cellsOf(marker))} </Text>}
        {text}
      </Text>
      {note && row === 0 && (
        <Text color={colour} dimColor={!colour}>
          {note}
        </Text>
      )}
    </Region>
  );
}

function OneList({ list, lines, rows, hasGapAbove, selected }: LaidOut & { selected?: string }): ReactElement {
  const isSelected = ({ entry }: Line): boolean => entry.id === selected;
  const top = useScroll({ from: lines.findIndex(isSelected), to: lines.findLastIndex(isSelected) }, rows, lines.length);
  const shown = lines.slice(top, top + rows);
  const hidden = list.total - new Set(shown.map(({ entry }) => entry)).size;
  return (
    <Box flexDirection="column" flexShrink={0} marginTop={Number(hasGapAbove)}>
      <Box justifyContent="space-between" height={1} gap={1}>
        <Box flexShrink={0}>
          <Text bold>{list.title}</Text>
        </Box>
        {list.aside && <Text wrap="truncate-start">{list.aside}</Text>}
        {hidden > 0 && (
          <Text dimColor wrap="truncate">
            {shown.length > 0 ? `${hidden} more` : hidden}
          </Text>
        )}
      </Box>
      {list.total === 0 && rows > 0 && (
        <Text dimColor wrap="truncate">
          {list.whenEmpty}
        </Text>
      )}
      {shown.map((line) => (
        <EntryLine key={`${line.entry.id} ${line.row}`} line={line} isSelected={isSelected(line)} />
      ))}
    </Box>
  );
}

interface Props {
  lists: PaneListView[];
  selected?: string;
  width: number;
  height: number;
}

/** A last row names the lists for which there is no room. The cursor still reaches them. */
export function Lists({ lists, ...room }: Props): ReactElement {
  const whole = layOutLists(lists, room);
  const laidOut = whole.length < lists.length ? layOutLists(lists, { ...room, height: room.height - 1 }) : whole;
  const hidden = lists.filter((list) => !laidOut.some((each) => each.list === list));
  return (
    <Box flexDirection="column" flexShrink={0} height={room.height} overflowY="hidden">
      {laidOut.map((each) => (
        <OneList key={each.list.title} {...each} selected={room.selected} />
      ))}
      {hidden.length > 0 && (
        <Lines lines={[clipped(`↓ ${hidden.map(({ title }) => title).join(', ')}`, room.width)]} dimColor />
      )}
    </Box>
  );
}
