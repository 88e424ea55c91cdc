import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { SECTION_IDS, SECTION_TITLES, type SectionId } from '../../src/handoff/model.ts';
import { theme } from '../../src/ui/kit/theme.ts';
import type { ReviewView } from '../../src/ui/view.ts';
import { Region } from '../region.tsx';

const SHORT_TITLES: Record<SectionId, string> = { A: 'Tasks', B: 'Why', C: 'Git', D: 'In-flight', E: 'Map' };
const FULL_TITLES_FROM = 100;
const SHORT_TITLES_FROM = 72;

export function SectionTabs({ view, width }: { view: ReviewView; width: number }): ReactElement {
  const labelOf = (id: SectionId): string => {
    if (id === view.section || width >= FULL_TITLES_FROM) return `${id}. ${SECTION_TITLES[id]}`;
    return width >= SHORT_TITLES_FROM ? `${id}. ${SHORT_TITLES[id]}` : id;
  };
  return (
    <Box height={1} flexShrink={0} overflow="hidden">
      {SECTION_IDS.map((id) => (
        <Region key={id} id={id}>
          <Text inverse={id === view.section} color={id === view.section ? theme.accent : undefined}>
            {` ${labelOf(id)} `}
            <Text dimColor={id !== view.section}>{view.tabs[id].count}</Text>
            {view.tabs[id].hasChanged ? '•' : ' '}
          </Text>
        </Region>
      ))}
    </Box>
  );
}
