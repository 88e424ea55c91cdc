import { Text } from 'ink';
import type { ReactElement } from 'react';
import { clamp } from '../src/ui/geometry.ts';

export function Meter({ share, width, colour }: { share: number; width: number; colour?: string }): ReactElement {
  const filled = clamp(Math.ceil(share * width), 0, width);
  return (
    <Text>
      <Text color={colour}>{'━'.repeat(filled)}</Text>
      <Text dimColor>{'─'.repeat(Math.max(0, width - filled))}</Text>
    </Text>
  );
}
