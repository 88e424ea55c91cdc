import { Box, Text } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import type { Size } from '../src/terminal/terminal.ts';
import { BORDER, topEdge } from '../src/ui/kit/border.ts';
import { theme } from '../src/ui/kit/theme.ts';

interface Props {
  size: Size;
  title: string;
  subtitle?: string;
  active: boolean;
  children: ReactNode;
}

/** A border with its title let into the top edge. */
export function Panel({ size, title, subtitle, active, children }: Props): ReactElement {
  const edge = { color: active ? theme.accent : undefined, dimColor: !active };
  const { start, aside, end } = topEdge(size.columns, title, subtitle);
  return (
    <Box flexDirection="column" width={size.columns} height={size.rows}>
      <Text wrap="truncate">
        <Text {...edge}>{start} </Text>
        <Text bold>{title} </Text>
        {aside}
        <Text {...edge}>{end}</Text>
      </Text>
      <Box
        flexDirection="column"
        height={size.rows - 1}
        paddingX={1}
        overflowY="hidden"
        borderStyle={BORDER}
        borderTop={false}
        borderColor={edge.color}
        borderDimColor={edge.dimColor}
      >
        {children}
      </Box>
    </Box>
  );
}
