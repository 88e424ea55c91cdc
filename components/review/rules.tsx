// The two rules of the review, above and below its list, each with figures let into it.
import { Box, Text } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import { cellsOf } from '../../src/text/rows.ts';
import { counted, grouped } from '../../src/text/wording.ts';
import { REVIEW_KEYS } from '../../src/ui/keys.ts';
import { theme } from '../../src/ui/kit/theme.ts';
import type { ReviewView } from '../../src/ui/view.ts';
import { Meter } from '../meter.tsx';

const METER_COLUMNS = 10;

interface Props {
  view: ReviewView;
  width: number;
}

interface RuleProps {
  width: number;
  words?: string;
  /** A key, and the words after it. */
  hint?: [key: string, words: string];
  colour?: string;
  end?: { columns: number; content: ReactNode };
}

export function Rule({ width, words, hint, colour, end }: RuleProps): ReactElement {
  const start = words ? ` ${words} ` : '';
  const spare = width - cellsOf(start) - (end?.columns ?? 2) - 2;
  const [key, after] = hint && cellsOf(` ${hint.join(' ')} `) <= spare ? [` ${hint[0]}`, ` ${hint[1]} `] : ['', ''];
  return (
    <Box flexShrink={0} height={1}>
      <Text wrap="truncate">
        <Text dimColor>──</Text>
        {start}
        <Text dimColor>{'─'.repeat(Math.max(0, spare - cellsOf(key + after)))}</Text>
        <Text bold color={theme.accent}>
          {key}
        </Text>
        <Text color={colour}>{after}</Text>
        {end?.content ?? <Text dimColor>──</Text>}
      </Text>
    </Box>
  );
}

export function ChangesRule({ view: { changes, onlyChanges }, width }: Props): ReactElement {
  if (!changes) return <Rule width={width} />;
  const counts = [
    changes.turns > 0 && counted(changes.turns, 'turn'),
    ...(['new', 'changed', 'gone'] as const).map((change) => changes[change] > 0 && `${changes[change]} ${change}`),
  ].filter(Boolean);
  const words = `Since last handoff: ${counts.join(', ') || 'no change'}`;
  return (
    <Rule width={width} words={words} hint={[REVIEW_KEYS.changes.keys[0], onlyChanges ? 'show all' : 'only these']} />
  );
}

export function BudgetRule({ view: { rendering, budget, masked }, width }: Props): ReactElement {
  const colour = rendering.overBudget ? theme.warning : undefined;
  const keys = `${REVIEW_KEYS.moreBudget.keys[0]}/${REVIEW_KEYS.lessBudget.keys[0]}`;
  const meter = <Meter share={rendering.text.length / budget} width={METER_COLUMNS} colour={colour ?? theme.accent} />;
  return (
    <Rule
      {...{ width, colour, end: { columns: METER_COLUMNS, content: meter } }}
      words={masked > 0 ? `${counted(masked, 'value')} masked` : undefined}
      hint={[keys, `${grouped(rendering.text.length)} of ${grouped(budget)} characters`]}
    />
  );
}
