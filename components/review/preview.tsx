import { Box } from 'ink';
import type { ReactElement } from 'react';
import { headingOf, turnLabel } from '../../src/handoff/render/markdown.ts';
import { wrapIntoLines } from '../../src/text/rows.ts';
import { innerColumns, reviewListColumns } from '../../src/ui/geometry.ts';
import type { ReviewView } from '../../src/ui/view.ts';
import { Lines } from '../lines.tsx';

/** A space, the rule and another space. */
const DIVIDER_COLUMNS = 3;

/** On a wide terminal, the text that the agent will get, from the current section or turn on. */
export function Preview({ view, height }: { view: ReviewView; height: number }): ReactElement | null {
  const { size, section, rendering, rows, cursor } = view;
  const width = innerColumns(size) - reviewListColumns(size) - DIVIDER_COLUMNS;
  if (width <= 0) return null;
  const lines = wrapIntoLines(rendering.text, width);
  const turn = rows.find(({ id }) => id === cursor)?.turn;
  const starts = [...(turn === undefined ? [] : [turnLabel(turn, false), turnLabel(turn, true)]), headingOf(section)];
  const heading = starts.map((start) => lines.findIndex((line) => line.startsWith(start))).find((row) => row >= 0) ?? 0;
  const top = Math.max(0, Math.min(heading, lines.length - height));
  return (
    <Box
      marginLeft={1}
      paddingLeft={1}
      borderStyle="single"
      borderDimColor
      borderTop={false}
      borderBottom={false}
      borderRight={false}
    >
      <Lines lines={lines.slice(top, top + height)} />
    </Box>
  );
}
