import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import type { PickerView } from '../../src/app/picker/picker-view.ts';
import { grouped } from '../../src/text/wording.ts';
import { EditorRow, editorLines } from '../editor-row.tsx';
import { theme } from '../theme.ts';

const PROMPT = '› ';

function countsOf({ rows, matching, total, marked }: PickerView): string {
  if (!rows) return '';
  return ` ${marked.length > 0 ? `${marked.length} marked · ` : ''}${grouped(matching)} of ${grouped(total)}`;
}

/** Of a query that is too long for it, the stretch with the cursor. */
export function QueryLine({ view, width }: { view: PickerView; width: number }): ReactElement {
  const counts = countsOf(view);
  const lines = editorLines(view.query, width - PROMPT.length - counts.length);
  const { text = '', cursorColumn } = lines.find((line) => line.cursorColumn !== undefined) ?? {};
  return (
    <Box flexShrink={0} height={1}>
      <Text color={theme.accent}>{PROMPT}</Text>
      <EditorRow text={text} cursorColumn={view.menu ? undefined : cursorColumn} />
      <Text dimColor>{counts}</Text>
    </Box>
  );
}
