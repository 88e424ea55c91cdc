import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import type { Message, ReviewView } from '../../src/app/ui/view.ts';
import { grouped, inThousands } from '../../src/text/wording.ts';
import { Meter } from '../meter.tsx';
import { TONES, theme } from '../theme.ts';

const METER_COLUMNS = 10;

/** The one thing most worth saying now. */
function statusOf({ message, secondsLeft, rendering, draft, mode }: ReviewView): Message | undefined {
  if (secondsLeft !== undefined)
    return { tone: 'warning', text: `Handing off in ${secondsLeft} s. Any key stops the clock.` };
  if (message) return message;
  if (rendering.overBudget) return { tone: 'warning', text: 'Over budget: pins and edits are never cut.' };
  if (draft.name === 'running') return { tone: 'plain', text: 'The model is drafting. Enter does not wait.' };
  if (draft.name !== 'offered' || mode.name !== 'list') return undefined;
  const cost = draft.tokens === undefined ? '' : ` (reads ${inThousands(draft.tokens)} tokens)`;
  return { tone: 'plain', text: `d asks the model for a draft${cost}.` };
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
