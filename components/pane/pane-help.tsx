import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { wrapIntoLines } from '../../src/text/rows.ts';
import { labelOf, PANE_KEYS } from '../../src/ui/keys.ts';
import { theme } from '../../src/ui/kit/theme.ts';
import { Lines } from '../lines.tsx';

const KEY_COLUMNS = 6;

export function PaneHelp({ width }: { width: number }): ReactElement {
  return (
    <Box flexDirection="column" flexGrow={1} overflowY="hidden">
      {Object.values(PANE_KEYS).map(({ keys, does }) => (
        <Box key={does} flexShrink={0}>
          <Box width={KEY_COLUMNS} flexShrink={0}>
            <Text bold color={theme.accent}>
              {labelOf(keys[0])}
            </Text>
          </Box>
          <Lines lines={wrapIntoLines(does, Math.max(1, width - KEY_COLUMNS))} />
        </Box>
      ))}
    </Box>
  );
}
