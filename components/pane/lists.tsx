import { basename } from 'node:path';
import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { useScroll } from '../../hooks/use-scroll.ts';
import { STATUS_WORDS } from '../../src/agents/link/agent-link.ts';
import { cellsOf, clipped, wrapIntoLines } from '../../src/text/rows.ts';
import { ageOf, inThousands } from '../../src/text/wording.ts';
import type { GroupName, Overview } from '../../src/ui/pane/overview.ts';
import type { PaneListView } from '../../src/ui/view.ts';
import { markerOf } from '../item-marker.ts';
import { Region } from '../region.tsx';
import { shareRows } from './share-rows.ts';

const TITLES: Record<GroupName, string> = {
  goal: 'Goal',
  pinned: 'Pinned',
  task: 'Tasks',
  'changed-file': 'Changed files',
  failure: 'Failures',
  job: 'Jobs',
};

/** A list with such words stays on show while it is empty. */
const WHEN_EMPTY: Partial<Record<GroupName, string>> = { goal: 'Your first request.', task: 'None open.' };

interface Entry {
  id: string;
  marker: string;
  text: string;
}

interface List {
  title: string;
  entries: Entry[];
  total: number;
  whenEmpty?: string;
}

function listsOf({ session, running, archive }: Overview, extraLists: PaneListView[], now: number): List[] {
  const groups = (session?.groups ?? []).map(({ name, items, total }) => ({
    title: TITLES[name],
    entries: items.map((item) => ({
      id: item.id,
      marker: name === 'goal' && !item.pinned ? '' : markerOf(item),
      text: item.text,
    })),
    total,
    whenEmpty: WHEN_EMPTY[name],
  }));
  const saved = archive.map(({ id, savedAt, title }) => ({
    id,
    marker: (savedAt ? ageOf(Date.parse(savedAt), now) : '?').padStart(3),
    text: title,
  }));
  const others = running.map(({ pid, agentName, project, status, contextTokens, title }) => {
    const facts = [status && STATUS_WORDS[status], contextTokens && inThousands(contextTokens), agentName];
    return {
      id: `running ${pid}`,
      marker: '●',
      text: [...facts, title ?? basename(project)].filter(Boolean).join(' · '),
    };
  });
  const runningNow = { title: 'Running now', entries: others, total: others.length, whenEmpty: undefined };
  const archived = { title: 'Archive', entries: saved, total: saved.length, whenEmpty: 'Each handoff is kept here.' };
  const extra = extraLists.map((list): List => ({ ...list, total: list.entries.length }));
  return [...groups, ...extra, runningNow, archived].filter(({ total, whenEmpty }) => total > 0 || whenEmpty);
}

function linesOf({ marker, text }: Entry, width: number, most: number): string[] {
  const lead = marker && `${marker} `;
  const room = width - cellsOf(lead);
  const lines = wrapIntoLines(clipped(text, room * most * 2), room);
  const fitted =
    lines.length > most ? [...lines.slice(0, most - 1), clipped(lines.slice(most - 1).join(' '), room)] : lines;
  return fitted.map((line, index) => (index === 0 ? lead : ' '.repeat(cellsOf(lead))) + line);
}

interface ListProps {
  list: List;
  lines: { id: string; key: string; text: string }[];
  rows: number;
  selected?: string;
}

function OneList({ list, lines, rows, selected }: ListProps): ReactElement {
  const isSelected = ({ id }: { id: string }): boolean => id === selected;
  const top = useScroll({ from: lines.findIndex(isSelected), to: lines.findLastIndex(isSelected) }, rows, lines.length);
  const shown = lines.slice(top, top + rows);
  const hidden = list.total - new Set(shown.map(({ id }) => id)).size;
  return (
    <Box flexDirection="column" flexShrink={0}>
      <Box justifyContent="space-between" height={1}>
        <Text bold>{list.title}</Text>
        {hidden > 0 && <Text dimColor>{hidden} more</Text>}
      </Box>
      {list.total === 0 && rows > 0 && (
        <Text dimColor wrap="truncate">
          {list.whenEmpty}
        </Text>
      )}
      {shown.map(({ id, key, text }) => (
        <Region key={key} id={id} height={1}>
          <Text inverse={id === selected} wrap="truncate">
            {text}
          </Text>
        </Region>
      ))}
    </Box>
  );
}

const heightsOf = (laidOut: ListProps['lines'][]): number[] => laidOut.map(({ length }) => Math.max(1, length));

/** Each item gets one row. What is left over lets the lists wrap, from the top. */
function layOut(lists: List[], width: number, available: number): ListProps['lines'][] {
  const wrap = ({ entries }: List, most: number): ListProps['lines'] =>
    entries.flatMap((entry) =>
      linesOf(entry, width, most).map((text, row) => ({ id: entry.id, key: `${entry.id} ${row}`, text })),
    );
  const clippedLists = lists.map((list) => wrap(list, 1));
  let spare = available - heightsOf(clippedLists).reduce((sum, rows) => sum + rows, 0);
  return lists.map((list, index) => {
    const least = clippedLists[index] ?? [];
    const roomier = spare > 0 && list.title !== 'Archive' ? [wrap(list, 3), wrap(list, 2)] : [];
    const chosen = roomier.find(({ length }) => length - least.length <= spare) ?? least;
    spare -= chosen.length - least.length;
    return chosen;
  });
}

interface Props {
  overview: Overview;
  extraLists: PaneListView[];
  selected?: string;
  width: number;
  height: number;
  now: number;
}

/** The pane's lists, as airy as the height allows: items wrap and lists stand apart only when there is room. */
export function Lists({ overview, extraLists, selected, width, height, now }: Props): ReactElement {
  const lists = listsOf(overview, extraLists, now);
  const gap = height >= lists.length * 4 ? 1 : 0;
  const available = height - lists.length * (1 + gap) + gap;
  const lines = layOut(lists, width, available);
  const rows = shareRows(heightsOf(lines), available);
  return (
    <Box flexDirection="column" height={Math.max(0, height)} gap={gap} overflowY="hidden">
      {lists.map((list, index) => (
        <OneList key={list.title} list={list} lines={lines[index] ?? []} rows={rows[index] ?? 0} selected={selected} />
      ))}
    </Box>
  );
}
