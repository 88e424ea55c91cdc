import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { type PickerView, pickerLayout } from '../../src/app/picker/picker-view.ts';
import { Panel } from '../panel.tsx';
import { Body } from './body.tsx';
import { Footer } from './footer.tsx';
import { Menu } from './menu.tsx';
import { QueryLine } from './query-line.tsx';

export function Picker({ view }: { view: PickerView }): ReactElement {
  const layout = pickerLayout(view.size);
  const { columns, rows } = layout.body;
  return (
    <Panel size={view.size} title="Sessions" active>
      <QueryLine view={view} width={columns} />
      <Box flexShrink={0} height={1}>
        <Text dimColor>{'─'.repeat(columns)}</Text>
      </Box>
      {/* A message of several lines takes its room from here. */}
      <Box flexBasis={rows} flexShrink={1} overflow="hidden">
        {view.menu ? <Menu menu={view.menu} size={layout.body} /> : <Body view={view} layout={layout} />}
      </Box>
      <Footer view={view} width={columns} />
    </Panel>
  );
}
