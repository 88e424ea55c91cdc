import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { wrapIntoLines } from '../../src/text/rows.ts';
import { innerColumns } from '../../src/ui/geometry.ts';
import { EDITOR_KEYS, PANE_KEYS } from '../../src/ui/keys.ts';
import type { Hint } from '../../src/ui/kit/hints.ts';
import { TONES, theme } from '../../src/ui/kit/theme.ts';
import type { PaneView } from '../../src/ui/view.ts';
import { KeyHints } from '../key-hints.tsx';
import { Lines } from '../lines.tsx';
import { Panel } from '../panel.tsx';
import { GAUGE_ROWS, Gauges } from './gauges.tsx';
import { Lists } from './lists.tsx';
import { PaneDialog } from './pane-dialog.tsx';
import { PaneHelp } from './pane-help.tsx';

/** Two borders and the line of keys. */
const CHROME_ROWS = 3;
/** From this height a blank row stands under the gauges. */
const AIRY_ROWS = 30;

function hintsOf(view: PaneView): Hint[] {
  const { focused, hotkey, dialog, selected, help, canUndo, isVisiting, hasStatusLine } = view;
  if (!focused) return [[{ keys: [hotkey] }, 'use this pane']];
  if (help) return [[PANE_KEYS.leave, 'back']];
  if (dialog?.type === 'page')
    return [
      [{ keys: ['↑↓'] }, 'scroll'],
      [PANE_KEYS.leave, 'back'],
    ];
  if (dialog) {
    return [
      [EDITOR_KEYS.save, dialog.verb],
      [EDITOR_KEYS.discard, 'discard'],
    ];
  }
  if (selected?.dismiss) {
    return [
      [PANE_KEYS.open, selected.open],
      [PANE_KEYS.dismiss, selected.dismiss],
      [PANE_KEYS.help, 'keys'],
    ];
  }
  return [
    selected ? [PANE_KEYS.open, 'open'] : [PANE_KEYS.review, 'review'],
    ...(canUndo ? [[PANE_KEYS.undo, 'undo'] as const] : []),
    ...(isVisiting && !hasStatusLine ? [[PANE_KEYS.statusLine, 'status line'] as const] : []),
    [PANE_KEYS.pin, 'pin'],
    ...(selected ? [[PANE_KEYS.read, 'read'] as const] : []),
    [PANE_KEYS.search, 'search'],
    [PANE_KEYS.hide, 'hide'],
    [PANE_KEYS.help, 'keys'],
  ];
}

/** What is said under the lists, where its coming and going does not push them about. */
function paragraphsOf(
  { messages, hint }: PaneView,
  width: number,
): { text: string; colour?: string; lines: string[] }[] {
  const paragraphs = [
    ...messages.map(({ tone, text }) => ({ text: TONES[tone].sign + text, colour: TONES[tone].colour })),
    ...(hint ? [{ text: hint, colour: theme.accent }] : []),
  ];
  return paragraphs.map((paragraph, index) => ({
    ...paragraph,
    lines: [...(index > 0 ? [''] : []), ...wrapIntoLines(paragraph.text, width)],
  }));
}

function Body({ view, width, height }: { view: PaneView; width: number; height: number }): ReactElement {
  const { size, gauges, dialog, lists, selected, agentName } = view;
  const paragraphs = paragraphsOf(view, width);
  const isWaiting = agentName && !gauges;
  const above = gauges ? GAUGE_ROWS + Number(size.rows >= AIRY_ROWS) : isWaiting ? 2 : 0;
  const below = paragraphs.reduce((rows, { lines }) => rows + lines.length, Number(paragraphs.length > 0));
  const between = Math.max(0, height - above - below);
  return (
    <>
      <Box flexDirection="column" flexShrink={0} height={above}>
        {gauges ? (
          <Gauges gauges={gauges} width={width} />
        ) : (
          isWaiting && <Text wrap="truncate">Waiting for {agentName}.</Text>
        )}
      </Box>
      {dialog ? (
        <PaneDialog dialog={dialog} width={width} height={between} />
      ) : (
        <Lists lists={lists} selected={selected?.id} width={width} height={between} />
      )}
      {paragraphs.length > 0 && <Lines lines={['─'.repeat(width)]} dimColor />}
      {paragraphs.map(({ text, colour, lines }) => (
        <Lines key={text} lines={lines} color={colour} />
      ))}
    </>
  );
}

export function Pane({ view }: { view: PaneView }): ReactElement {
  const { size, dialog } = view;
  const width = innerColumns(size);
  const height = Math.max(0, size.rows - CHROME_ROWS);
  return (
    <Panel size={size} title="Handoff" active={view.focused}>
      <Box flexDirection="column" height={height} overflowY="hidden">
        {view.help ? (
          <PaneHelp width={width} height={height} />
        ) : dialog?.type === 'page' ? (
          <PaneDialog dialog={dialog} width={width} height={height} />
        ) : (
          <Body view={view} width={width} height={height} />
        )}
      </Box>
      <KeyHints hints={hintsOf(view)} width={width} />
    </Panel>
  );
}
