import { Box, Text } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import type { Size } from '../src/terminal/terminal.ts';
import { cellsOf, clipped } from '../src/text/rows.ts';
import { theme } from './theme.ts';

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
  const room = size.columns - cellsOf(`╭─ ${title} ╮`);
  const aside = subtitle && room > 8 ? `${clipped(`· ${subtitle}`, room - 2)} ` : '';
  return (
    <Box flexDirection="column" width={size.columns} height={size.rows}>
      <Text wrap="truncate">
        <Text {...edge}>╭─ </Text>
        <Text bold>{title} </Text>
        {aside}
        <Text {...edge}>{'─'.repeat(Math.max(0, room - cellsOf(aside)))}╮</Text>
      </Text>
      <Box
        flexDirection="column"
        height={size.rows - 1}
        paddingX={1}
        overflowY="hidden"
        borderStyle="round"
        borderTop={false}
        borderColor={edge.color}
        borderDimColor={edge.dimColor}
      >
        {children}
      </Box>
    </Box>
  );
}
