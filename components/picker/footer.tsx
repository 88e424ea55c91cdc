import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { PICKER_KEYS as KEYS } from '../../src/app/picker/picker-keys.ts';
import type { PickerView } from '../../src/app/picker/picker-view.ts';
import type { Message } from '../../src/app/view.ts';
import { oneLine, plainText } from '../../src/text/plain-text.ts';
import { counted, grouped } from '../../src/text/wording.ts';
import { type Hint, KeyHints } from '../key-hints.tsx';
import { TONES } from '../theme.ts';

const FILTERS = 'Narrow with "a phrase"  agent:codex  project:.  branch:fix  since:3d';

/** The one thing most worth saying now. */
function statusOf({ message, menu, total: indexed, indexing }: PickerView): Message | undefined {
  const { isWorking, done, total, skipped, notice } = indexing;
  if (message || menu) return message;
  const progress = isWorking && total > 0 ? `Indexing, newest first: ${grouped(done)} of ${grouped(total)}.` : '';
  if (notice) return { tone: 'warning', text: oneLine(plainText(`${notice} ${progress}`)) };
  if (progress) return { tone: 'plain', text: progress };
  if (skipped.length > 0) {
    return {
      tone: 'plain',
      text: `Skipped ${counted(skipped.length, 'unreadable file')}. \`handoff-tui search\` says why.`,
    };
  }
  return indexed > 0 ? { tone: 'plain', text: FILTERS } : undefined;
}

function hintsOf({ menu, rows = [], marked, canAdd }: PickerView): Hint[] {
  const leave: Hint = [KEYS.cancel, canAdd || menu ? 'back' : 'quit'];
  if (menu) return [[KEYS.accept, 'choose'], [{ keys: ['↑↓'] }, 'move'], leave];
  if (rows.length === 0 && marked.length === 0) return [leave];
  const review = marked.length > 1 ? `merge ${marked.length}` : 'review';
  return [
    [KEYS.accept, `${review} and ${canAdd ? 'add' : 'start'}`],
    [KEYS.actions, 'more'],
    [KEYS.mark, 'mark'],
    ...(marked.length > 1 ? [] : [[KEYS.resume, 'resume'] as const]),
    [KEYS.other, 'other agent'],
    ...(canAdd
      ? ([
          [KEYS.tasks, 'tasks alone'],
          [KEYS.fresh, 'start afresh'],
        ] as const)
      : []),
    [KEYS.copy, 'copy'],
    [{ keys: ['shift+↑↓'] }, 'preview'],
    leave,
  ];
}

export function Footer({ view, width }: { view: PickerView; width: number }): ReactElement {
  const status = statusOf(view);
  return (
    <>
      <Box flexShrink={0} minHeight={1}>
        {status && (
          <Text
            color={TONES[status.tone].colour}
            dimColor={status.tone === 'plain'}
            wrap={status.tone === 'plain' ? 'truncate' : 'wrap'}
          >
            {TONES[status.tone].sign + status.text}
          </Text>
        )}
      </Box>
      <KeyHints hints={hintsOf(view)} width={width} />
    </>
  );
}
