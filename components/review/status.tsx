import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { cellsOf, clipped, wrapIntoLines } from '../../src/text/rows.ts';
import { TONES, theme } from '../../src/ui/kit/theme.ts';
import type { Typed } from '../../src/ui/text-editor.ts';
import type { Message, ReviewView } from '../../src/ui/view.ts';
import { EditorRow, editorLines } from '../editor-row.tsx';
import { Lines } from '../lines.tsx';

/** A terminal with fewer rows has room for one warning. */
const SHORT_ROWS = 20;

/** The one thing most worth saying now. */
function statusOf(view: ReviewView): Message | undefined {
  const { message, secondsLeft, rendering, brief, waitsForBrief, mode, selected, filter } = view;
  if (secondsLeft !== undefined) {
    const what = brief.name === 'failed' ? `${brief.why} Compacting natively` : 'Handing off';
    return { tone: 'warning', text: `${what} in ${secondsLeft} s. Any key stops the clock.` };
  }
  if (message) return message;
  if (waitsForBrief) return { tone: 'warning', text: 'Handing off when the brief arrives. Any other key stays here.' };
  if (selected > 0) return { tone: 'plain', text: `${selected} selected.` };
  if (filter !== '') return { tone: 'plain', text: `/ ${clipped(filter, 60)}` };
  if (brief.name === 'failed') return { tone: 'warning', text: brief.why };
  if (rendering.overBudget) return { tone: 'warning', text: 'Over budget: pins and edits are never cut.' };
  if (brief.name === 'coming') return { tone: 'plain', text: 'The model is writing the brief…' };
  if (brief.name === 'arrived') return { tone: 'good', text: "The model's brief is in." };
  return brief.name === 'offered' && mode.name === 'list'
    ? { tone: 'plain', text: 'd asks the model for the brief.' }
    : undefined;
}

/** The warnings, a line each, and under them the status or what is being typed. */
export function statusLines(view: ReviewView, width: number): { text: string; colour?: string; isDim?: boolean }[] {
  const { warnings, size, mode, message } = view;
  const shown = 'title' in mode ? [] : warnings.slice(0, size.rows < SHORT_ROWS ? 1 : undefined);
  const { tone = 'plain', text = '' } = (mode.name !== 'typing' && statusOf(view)) || {};
  const { colour, sign } = TONES[tone];
  const status = wrapIntoLines(sign + text, width).map((line) => ({
    text: line,
    colour,
    isDim: tone === 'plain' && !message,
  }));
  return [
    ...shown.map((warning) => ({ text: clipped(TONES.warning.sign + warning, width), colour: theme.warning })),
    ...status,
  ];
}

function TypedLine({ label, editor, width }: { label: string; editor: Typed; width: number }): ReactElement {
  const line = editorLines(editor, width - cellsOf(label) - 1).find(({ cursorColumn }) => cursorColumn !== undefined);
  return (
    <Box height={1} flexShrink={0} gap={1}>
      <Box flexShrink={0}>
        <Text bold color={theme.accent}>
          {label}
        </Text>
      </Box>
      {line && <EditorRow {...line} />}
    </Box>
  );
}

export function Status({ view, width }: { view: ReviewView; width: number }): ReactElement {
  const { mode } = view;
  const lines = statusLines(view, width).map((line, row) => ({ ...line, row }));
  return (
    <>
      {(mode.name === 'typing' ? lines.slice(0, -1) : lines).map(({ row, text, colour, isDim }) => (
        <Lines key={row} lines={[text]} color={colour} dimColor={isDim} />
      ))}
      {mode.name === 'typing' && <TypedLine label={mode.label} editor={mode.editor} width={width} />}
    </>
  );
}
