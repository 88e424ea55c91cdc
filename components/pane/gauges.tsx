import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { cellsOf } from '../../src/text/rows.ts';
import { grouped, inThousands } from '../../src/text/wording.ts';
import { type Colour, TONES, theme } from '../../src/ui/kit/theme.ts';
import type { GaugesView } from '../../src/ui/view.ts';
import { Meter } from '../meter.tsx';

export const GAUGE_ROWS = 4;
/** Shares of the way to the agent's own compaction. */
const NEAR = 0.8;
const IMMINENT = 0.95;

export function contextOf({ tokens, limit, compacts }: GaugesView): {
  used: string;
  share: number;
  colour?: Colour;
  warning: string;
} {
  const share = tokens && limit ? tokens / limit : 0;
  return {
    share,
    used: tokens === undefined ? 'no reply yet' : inThousands(tokens) + (limit ? ` of ${inThousands(limit)}` : ''),
    colour: share >= IMMINENT ? theme.bad : share >= NEAR ? theme.warning : theme.accent,
    warning: share >= NEAR ? ` ${compacts ? 'compacts soon' : 'nearly full'}` : '',
  };
}

function Figure({ label, children }: { label: string; children: ReactElement }): ReactElement {
  return (
    <Box height={1} flexShrink={0} justifyContent="space-between">
      <Text bold>{label}</Text>
      {children}
    </Box>
  );
}

/** How full the context is, how large its handoff would be, and whether that would lose anything. */
export function Gauges({ gauges, width }: { gauges: GaugesView; width: number }): ReactElement {
  const { tokens, characters, budget, verdict } = gauges;
  const { used, share, colour, warning } = contextOf(gauges);
  const tone = TONES[verdict.tone];
  return (
    <>
      <Figure label="Context">
        <Text dimColor={tokens === undefined}>{used}</Text>
      </Figure>
      <Text wrap="truncate">
        <Meter share={share} width={width - cellsOf(warning)} colour={colour} />
        <Text color={colour}>{warning}</Text>
      </Text>
      <Figure label="Size">
        <Text color={characters > budget ? theme.warning : undefined} wrap="truncate">
          {grouped(characters)} of {grouped(budget)}
          {width >= 28 && ' chars'}
        </Text>
      </Figure>
      <Text color={tone.colour} dimColor={verdict.tone === 'plain'} wrap="truncate">
        {tone.sign + verdict.text}
      </Text>
    </>
  );
}
