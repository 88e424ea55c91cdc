import { Box, Text, type TextProps } from 'ink';
import type { ReactElement } from 'react';

/** Lines that are already wrapped. An empty one keeps its row. */
export function Lines({ lines, ...style }: TextProps & { lines: readonly string[] }): ReactElement {
  return (
    <Box flexShrink={0} height={lines.length}>
      <Text {...style}>{lines.join('\n')}</Text>
    </Box>
  );
}
