import { Text } from 'ink';
import type { ReactElement } from 'react';
import { cellsOf, clipped } from '../src/text/rows.ts';
import { TONES } from '../src/ui/kit/theme.ts';
import type { Message } from '../src/ui/view.ts';

export function Notice({ message, columns }: { message: Message; columns: number }): ReactElement {
  const { colour, sign } = TONES[message.tone];
  const line = clipped(`Handoff: ${sign}${message.text}`, columns - 2);
  return (
    <Text inverse color={colour}>
      {` ${line}${' '.repeat(Math.max(0, columns - 1 - cellsOf(line)))}`}
    </Text>
  );
}
