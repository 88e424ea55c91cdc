import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { counted } from '../../src/text/wording.ts';
import { labelOf, PANE_KEYS } from '../../src/ui/keys.ts';
import { TONES, theme } from '../../src/ui/kit/theme.ts';
import type { StatusView } from '../../src/ui/view.ts';
import { Meter } from '../meter.tsx';
import { contextOf } from './gauges.tsx';

const METER_COLUMNS = 6;

/** What stays of the pane while it is hidden. */
export function StatusLine({ view }: { view: StatusView }): ReactElement {
  const { columns, hotkey, gauges, tasks, waiting } = view;
  const context = gauges && contextOf(gauges);
  const warning = view.warning ?? (gauges?.verdict.tone === 'warning' ? gauges.verdict.text : undefined);
  const dot = <Text dimColor> · </Text>;
  return (
    <Box width={columns} height={1} paddingX={1} gap={1} justifyContent="space-between">
      <Text wrap="truncate">
        {context && <Meter share={context.share} width={METER_COLUMNS} colour={context.colour} />}
        {context ? ` Context ${context.used}` : 'Handoff'}
        {dot}
        {counted(tasks, 'open task')}
        {waiting && dot}
        {waiting && <Text color={theme.accent}>handoff waiting</Text>}
        {warning && dot}
        {warning && <Text color={theme.warning}>{TONES.warning.sign + warning}</Text>}
      </Text>
      <Box flexShrink={0}>
        <Text
          dimColor
        >{`${labelOf(hotkey)} ${waiting === 'offered' ? `${PANE_KEYS.dismiss.keys[0]} drops it` : 'pane'}`}</Text>
      </Box>
    </Box>
  );
}
