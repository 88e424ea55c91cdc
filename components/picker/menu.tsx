import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { useScroll } from '../../hooks/use-scroll.ts';
import { labelOf } from '../../src/app/keys.ts';
import { type MenuView, TARGETS } from '../../src/app/picker/picker-view.ts';
import type { Size } from '../../src/terminal/terminal.ts';
import { wrapIntoLines } from '../../src/text/rows.ts';
import { Lines } from '../lines.tsx';
import { Region } from '../region.tsx';
import { theme } from '../theme.ts';

const KEY_GAP = 3;

export function Menu({ menu: { title, options, index }, size }: { menu: MenuView; size: Size }): ReactElement {
  const heading = [...wrapIntoLines(title, size.columns), ''];
  const height = Math.max(1, size.rows - heading.length);
  const top = useScroll({ from: index, to: index }, height, options.length);
  const keyColumn = Math.max(...options.map(({ label }) => label.length)) + KEY_GAP;
  return (
    <Box flexDirection="column">
      <Lines lines={heading} bold />
      {options.slice(top, top + height).map(({ label, key }, row) => (
        <Region key={label} id={TARGETS.option + (top + row)}>
          <Text wrap="truncate">
            <Text color={theme.accent}>{top + row === index ? '▌ ' : '  '}</Text>
            <Text bold={top + row === index}>{label.padEnd(keyColumn)}</Text>
            <Text color={theme.accent}>{key && key !== 'enter' && labelOf(key)}</Text>
          </Text>
        </Region>
      ))}
    </Box>
  );
}
