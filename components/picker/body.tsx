import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { type PickerLayout, type PickerView, TARGETS } from '../../src/app/picker/picker-view.ts';
import { wrapIntoLines } from '../../src/text/rows.ts';
import { Lines } from '../lines.tsx';
import { Region } from '../region.tsx';
import { ResultRow } from './result-row.tsx';

const NO_SESSIONS =
  'No sessions yet.\n\nEvery conversation with Claude Code or Codex will be listed here, from any project, with your handoffs, bundles and memories. They stay here after the agent has deleted its own transcripts.';
const NO_MATCH = 'Nothing matches. Every word must be found, so try fewer.';

function whyEmpty({ rows, total, indexing, query }: PickerView): string {
  if (!rows) return '';
  if (indexing.isWorking) return indexing.total > 0 ? 'Nothing so far. Sessions appear as they are read.' : '';
  return total === 0 || query.text.trim() === '' ? NO_SESSIONS : NO_MATCH;
}

export function Body({ view, layout }: { view: PickerView; layout: PickerLayout }): ReactElement {
  const { isSideBySide, body, list, preview } = layout;
  const { rows = [], index, marked, now } = view;
  if (rows.length === 0) return <Lines lines={wrapIntoLines(whyEmpty(view), body.columns)} dimColor />;
  return (
    <Box flexDirection={isSideBySide ? 'row' : 'column'} flexShrink={0} height={body.rows}>
      <Box flexDirection="column" flexShrink={0} width={list.columns} height={list.rows}>
        {rows.map((row, place) => (
          <Region key={`${row.entry.agent} ${row.entry.id}`} id={TARGETS.row + place}>
            <ResultRow
              row={row}
              isCurrent={place === index}
              isMarked={marked.includes(row.entry.id)}
              width={list.columns}
              now={now}
            />
          </Region>
        ))}
      </Box>
      {preview.rows > 0 && (
        <>
          <Lines lines={isSideBySide ? Array(body.rows).fill(' │ ') : ['─'.repeat(body.columns)]} dimColor />
          <Region id={TARGETS.preview} width={preview.columns} height={preview.rows}>
            <Preview lines={view.preview} />
          </Region>
        </>
      )}
    </Box>
  );
}

function Preview({ lines }: { lines: readonly string[] }): ReactElement {
  const rows = lines.map((line, row) => ({ line, row }));
  return (
    <Text>
      {rows.map(({ line, row }) => (
        <Text key={row} bold={line.startsWith('## ')}>
          {row > 0 && '\n'}
          {line.replace(/^## |^\*\*(.*)\*\*$/, '$1')}
        </Text>
      ))}
    </Text>
  );
}
