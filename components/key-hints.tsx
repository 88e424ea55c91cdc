import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { fitHints, HINT_GAP, type Hint } from '../src/ui/kit/hints.ts';
import { theme } from '../src/ui/kit/theme.ts';

export function KeyHints({ hints, width }: { hints: readonly Hint[]; width: number }): ReactElement {
  return (
    <Box height={1} flexShrink={0} gap={HINT_GAP}>
      {fitHints(hints, width, 'first').map(({ label, words }) => (
        <Text key={label} wrap="truncate">
          <Text bold color={theme.accent}>
            {label}
          </Text>{' '}
          {words}
        </Text>
      ))}
    </Box>
  );
}
