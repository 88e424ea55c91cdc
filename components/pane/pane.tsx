import { Box } from 'ink';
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

function hintsOf({ focused, hotkey, dialog, lists, selected, help, canUndo }: PaneView): Hint[] {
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
  if (lists.some(({ entries }) => entries.some(({ id, dismissible }) => id === selected && dismissible))) {
    return [
      [PANE_KEYS.open, 'keep'],
      [PANE_KEYS.dismiss, 'dismiss'],
      [PANE_KEYS.help, 'keys'],
    ];
  }
  return [
    selected ? [PANE_KEYS.open, 'open'] : [PANE_KEYS.review, 'review'],
    ...(canUndo ? [[PANE_KEYS.undo, 'undo'] as const] : []),
    [PANE_KEYS.pin, 'pin'],
    [PANE_KEYS.search, 'search'],
    [PANE_KEYS.hide, 'hide'],
    [PANE_KEYS.help, 'keys'],
  ];
}

/** What is said above the lists. */
function paragraphsOf({ messages, hint, agentName, overview }: PaneView): { text: string; colour?: string }[] {
  const waiting = agentName && !overview?.session && messages.length === 0;
  return [
    ...messages.map(({ tone, text }) => ({ text: TONES[tone].sign + text, colour: TONES[tone].colour })),
    ...(hint ? [{ text: hint, colour: theme.accent }] : []),
    ...(waiting ? [{ text: `Waiting for ${agentName}.` }] : []),
  ];
}

export function Pane({ view }: { view: PaneView }): ReactElement {
  const { size, overview, dialog, lists, selected, now } = view;
  const width = innerColumns(size);
  const paragraphs = paragraphsOf(view).map(({ text, colour }) => ({
    text,
    colour,
    lines: [...wrapIntoLines(text, width), ''],
  }));
  const above = paragraphs.reduce((rows, { lines }) => rows + lines.length, overview?.session ? GAUGE_ROWS + 1 : 0);
  const height = Math.max(0, size.rows - CHROME_ROWS - above);
  return (
    <Panel size={size} title="Handoff" active={view.focused}>
      <Box flexDirection="column" height={Math.max(0, size.rows - CHROME_ROWS)} overflowY="hidden">
        {view.help ? (
          <PaneHelp width={width} />
        ) : dialog?.type === 'page' ? (
          <PaneDialog dialog={dialog} width={width} height={size.rows - CHROME_ROWS} />
        ) : (
          <>
            {overview?.session && (
              <Box flexDirection="column" flexShrink={0} marginBottom={1}>
                <Gauges session={overview.session} usage={view.usage} width={width} />
              </Box>
            )}
            {paragraphs.map(({ text, colour, lines }) => (
              <Lines key={text} lines={lines} color={colour} />
            ))}
            {dialog ? (
              <PaneDialog dialog={dialog} width={width} height={height} />
            ) : (
              overview && (
                <Lists
                  overview={overview}
                  extraLists={lists}
                  selected={selected}
                  width={width}
                  height={height}
                  now={now}
                />
              )
            )}
          </>
        )}
      </Box>
      <KeyHints hints={hintsOf(view)} width={width} />
    </Panel>
  );
}
