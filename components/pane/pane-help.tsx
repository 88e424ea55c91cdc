import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { labelOf, PANE_KEYS } from '../../src/app/keys.ts';
import { theme } from '../theme.ts';

export function PaneHelp(): ReactElement {
  return (
    <Box flexDirection="column" flexGrow={1} overflow="hidden">
      {Object.values(PANE_KEYS).map(({ keys, does }) => (
        <Box key={does} flexShrink={0}>
          <Box width={6} flexShrink={0}>
            <Text bold color={theme.accent}>
              {labelOf(keys[0])}
            </Text>
          </Box>
          <Text>{does}</Text>
        </Box>
      ))}
    </Box>
  );
}
