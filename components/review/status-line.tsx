import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { grouped } from '../../src/text/wording.ts';
import { TONES, theme } from '../../src/ui/kit/theme.ts';
import type { Message, ReviewView } from '../../src/ui/view.ts';
import { Meter } from '../meter.tsx';

const METER_COLUMNS = 10;

/** The one thing most worth saying now. */
function statusOf({ message, secondsLeft, rendering, brief, waitsForBrief, mode }: ReviewView): Message | undefined {
  if (secondsLeft !== undefined) {
    const what = brief.name === 'failed' ? `${brief.why} Compacting natively` : 'Handing off';
    return { tone: 'warning', text: `${what} in ${secondsLeft} s. Any key stops the clock.` };
  }
  if (message) return message;
  if (waitsForBrief) return { tone: 'warning', text: 'Handing off when the brief arrives. Any other key stays here.' };
  if (brief.name === 'failed') return { tone: 'warning', text: brief.why };
  if (rendering.overBudget) return { tone: 'warning', text: 'Over budget: pins and edits are never cut.' };
  if (brief.name === 'coming') return { tone: 'plain', text: 'The model is writing the brief…' };
  if (brief.name === 'arrived') return { tone: 'good', text: "The model's brief is in." };
  return brief.name === 'offered' && mode.name === 'list'
    ? { tone: 'plain', text: 'd asks the model for the brief.' }
    : undefined;
}

export function StatusLine({ view }: { view: ReviewView }): ReactElement {
  const status = statusOf(view);
  return (
    <Box flexShrink={0} minHeight={1}>
      {status && (
        <Text color={TONES[status.tone].colour} dimColor={status.tone === 'plain' && !view.message}>
          {TONES[status.tone].sign + status.text}
        </Text>
      )}
    </Box>
  );
}

/** A rule with the handoff's size let into its end. */
export function BudgetRule({ view: { rendering, budget }, width }: { view: ReviewView; width: number }): ReactElement {
  const figure = ` ${grouped(rendering.text.length)} of ${grouped(budget)} characters `;
  const colour = rendering.overBudget ? theme.warning : undefined;
  return (
    <Box flexShrink={0} height={1}>
      <Text wrap="truncate">
        <Text dimColor>{'─'.repeat(Math.max(0, width - figure.length - METER_COLUMNS))}</Text>
        <Text color={colour}>{figure}</Text>
        <Meter share={rendering.text.length / budget} width={METER_COLUMNS} colour={colour ?? theme.accent} />
      </Text>
    </Box>
  );
}
