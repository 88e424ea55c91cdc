import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import type { Usage } from '../../src/agents/link/agent-link.ts';
import { cellsOf } from '../../src/text/rows.ts';
import { grouped, inThousands } from '../../src/text/wording.ts';
import { theme } from '../../src/ui/kit/theme.ts';
import type { SessionOverview } from '../../src/ui/pane/overview.ts';
import { Meter } from '../meter.tsx';

export const GAUGE_ROWS = 3;
/** Shares of the way to the agent's own compaction. */
const NEAR = 0.8;
const IMMINENT = 0.95;

interface Props {
  session: SessionOverview;
  usage: Usage;
  width: number;
}

function Figure({ label, children }: { label: string; children: ReactElement }): ReactElement {
  return (
    <Box height={1} flexShrink={0} justifyContent="space-between">
      <Text bold>{label}</Text>
      {children}
    </Box>
  );
}

/** How full the context is, and how large its handoff would be. */
export function Gauges({ session, usage, width }: Props): ReactElement {
  const { status, characters, budget } = session;
  const tokens = status.contextTokens;
  const limit = usage.compactsAt ?? usage.window ?? status.contextWindow;
  const share = tokens && limit ? tokens / limit : 0;
  const colour = share >= IMMINENT ? theme.bad : share >= NEAR ? theme.warning : theme.accent;
  const warning = share >= NEAR ? ` ${usage.compactsAt ? 'compacts soon' : 'nearly full'}` : '';
  const used = tokens === undefined ? 'no reply yet' : inThousands(tokens) + (limit ? ` of ${inThousands(limit)}` : '');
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
    </>
  );
}
