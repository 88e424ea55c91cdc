import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { wrapIntoLines } from '../../src/text/rows.ts';
import { labelOf, PANE_KEYS } from '../../src/ui/keys.ts';
import { fittedLines } from '../../src/ui/kit/fitting.ts';
import { theme } from '../../src/ui/kit/theme.ts';
import { Lines } from '../lines.tsx';
import { shareRows } from '../share-rows.ts';

const KEY_COLUMNS = 6;

/** Where the pane is too short for every key's words, the last are cut short. */
export function PaneHelp({ width, height }: { width: number; height: number }): ReactElement {
  const room = Math.max(1, width - KEY_COLUMNS);
  const bindings = Object.values(PANE_KEYS);
  const rows = shareRows(
    bindings.map(({ does }) => wrapIntoLines(does, room).length),
    height,
  );
  return (
    <Box flexDirection="column" flexGrow={1} overflowY="hidden">
      {bindings.map(({ keys, does }, index) => (
        <Box key={does} flexShrink={0}>
          <Box width={KEY_COLUMNS} flexShrink={0}>
            <Text bold color={theme.accent}>
              {labelOf(keys[0])}
            </Text>
          </Box>
          <Lines lines={fittedLines(does, room, rows[index] || 1)} />
        </Box>
      ))}
    </Box>
  );
}
