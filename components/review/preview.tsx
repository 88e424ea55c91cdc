import { Box } from 'ink';
import type { ReactElement } from 'react';
import { wrapIntoLines } from '../../src/text/rows.ts';
import { innerColumns, reviewBodyRows, reviewListColumns } from '../../src/ui/geometry.ts';
import type { ReviewView } from '../../src/ui/view.ts';
import { Lines } from '../lines.tsx';

/** A space, the rule and another space. */
const DIVIDER_COLUMNS = 3;

/** On a wide terminal, the text that the agent will get, from the current section on. */
export function Preview({ view: { size, section, rendering } }: { view: ReviewView }): ReactElement | null {
  const width = innerColumns(size) - reviewListColumns(size) - DIVIDER_COLUMNS;
  if (width <= 0) return null;
  const height = reviewBodyRows(size);
  const lines = wrapIntoLines(rendering.text, width);
  const heading = section === 'A' ? 0 : lines.findIndex((line) => line.startsWith(`## ${section}. `));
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
