import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { innerColumns, reviewBodyRows } from '../../src/ui/geometry.ts';
import type { ReviewView } from '../../src/ui/view.ts';
import { Lines } from '../lines.tsx';
import { Panel } from '../panel.tsx';
import { Choices } from './choices.tsx';
import { Footer } from './footer.tsx';
import { ItemList } from './item-list.tsx';
import { Preview } from './preview.tsx';
import { SectionTabs } from './section-tabs.tsx';
import { BudgetRule, StatusLine } from './status-line.tsx';

export function Review({ view }: { view: ReviewView }): ReactElement {
  const { size, mode, subtitle } = view;
  const width = innerColumns(size);
  const height = reviewBodyRows(size);
  return (
    <Panel size={size} title="Review handoff" subtitle={subtitle} active>
      {'title' in mode ? <Lines lines={[mode.title]} bold /> : <SectionTabs view={view} width={width} />}
      <Box flexShrink={0} height={1}>
        <Text dimColor>{'─'.repeat(width)}</Text>
      </Box>
      {/* A status of several lines takes its room from here. */}
      <Box flexBasis={height} flexShrink={1} overflowY="hidden">
        {mode.name === 'reading' && <Lines lines={mode.lines.slice(mode.top, mode.top + height)} />}
        {mode.name === 'choosing' && <Choices options={mode.options} index={mode.index} height={height} />}
        {!('title' in mode) && (
          <>
            <ItemList view={view} />
            <Preview view={view} />
          </>
        )}
      </Box>
      <BudgetRule view={view} width={width} />
      <StatusLine view={view} />
      <Footer view={view} width={width} />
    </Panel>
  );
}
