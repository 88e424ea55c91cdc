import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { useScroll } from '../../hooks/use-scroll.ts';
import { theme } from '../../src/ui/kit/theme.ts';

interface Props {
  options: readonly string[];
  index: number;
  height: number;
}

export function Choices({ options, index, height }: Props): ReactElement {
  const top = useScroll({ from: index, to: index }, height, options.length);
  const rows = options.map((text, row) => ({ text, row })).slice(top, top + height);
  return (
    <Box flexDirection="column">
      {rows.map(({ text, row }) => (
        <Text key={row} wrap="truncate" bold={row === index}>
          <Text color={theme.accent}>{row === index ? '▌ ' : '  '}</Text>
          {text}
        </Text>
      ))}
    </Box>
  );
}
