import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { cellsOf } from '../src/text/rows.ts';
import { type Binding, labelOf } from '../src/ui/keys.ts';
import { theme } from './theme.ts';

export type Hint = readonly [binding: Pick<Binding, 'keys'>, words: string];

const GAP = 2;

/** One line of keys. Where it is too narrow, hints go from the end, but for the last. */
export function KeyHints({ hints, width }: { hints: readonly Hint[]; width: number }): ReactElement {
  const shown = hints.map(([{ keys }, words]) => ({ label: labelOf(keys[0] ?? ''), words }));
  const needed = (): number => shown.reduce((sum, { label, words }) => sum + cellsOf(`${label} ${words}`) + GAP, -GAP);
  while (shown.length > 1 && needed() > width) shown.splice(Math.max(1, shown.length - 2), 1);
  return (
    <Box height={1} flexShrink={0} gap={GAP}>
      {shown.map(({ label, words }) => (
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
