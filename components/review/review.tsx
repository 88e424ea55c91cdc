import { Box } from 'ink';
import type { ReactElement } from 'react';
import { innerColumns, reviewBodyRows } from '../../src/ui/geometry.ts';
import type { ReviewView } from '../../src/ui/view.ts';
import { Lines } from '../lines.tsx';
import { Panel } from '../panel.tsx';
import { Choices } from './choices.tsx';
import { Footer } from './footer.tsx';
import { Header, headerLines } from './header.tsx';
import { ItemList } from './item-list.tsx';
import { Preview } from './preview.tsx';
import { BudgetRule, ChangesRule, Rule } from './rules.tsx';
import { SectionTabs } from './section-tabs.tsx';
import { Status, statusLines } from './status.tsx';

function Handoff({ view, width, rows }: { view: ReviewView; width: number; rows: number }): ReactElement {
  const header = headerLines(view);
  const height = Math.max(0, rows - header.height);
  return (
    <>
      <Header lines={header.lines} height={Math.min(rows, header.height)} />
      <ChangesRule view={view} width={width} />
      <SectionTabs view={view} width={width} />
      <Box height={height} flexShrink={0} overflowY="hidden">
        <ItemList view={view} height={height} />
        <Preview view={view} height={height} />
      </Box>
    </>
  );
}

export function Review({ view }: { view: ReviewView }): ReactElement {
  const { size, mode, subtitle } = view;
  const width = innerColumns(size);
  // Warnings, and a status of several lines, take their room from the foot of the list.
  const rows = Math.max(1, reviewBodyRows(size) - (statusLines(view, width).length - 1));
  return (
    <Panel size={size} title="Review handoff" subtitle={subtitle} active>
      {'title' in mode ? (
        <>
          <Lines lines={[mode.title]} bold />
          <Rule width={width} />
          <Box height={rows} flexShrink={0} overflowY="hidden">
            {mode.name === 'reading' && <Lines lines={mode.lines.slice(mode.top, mode.top + rows)} />}
            {mode.name === 'choosing' && <Choices options={mode.options} index={mode.index} height={rows} />}
          </Box>
        </>
      ) : (
        <Handoff view={view} width={width} rows={rows} />
      )}
      <BudgetRule view={view} width={width} />
      <Status view={view} width={width} />
      <Footer view={view} width={width} />
    </Panel>
  );
}
