import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { useScroll } from '../../hooks/use-scroll.ts';
import type { Typed } from '../../src/app/editor/text-editor.ts';
import { EditorRow, editorLines } from '../editor-row.tsx';

export function NewRule({ editor, width, height }: { editor: Typed; width: number; height: number }): ReactElement {
  const lines = editorLines(editor, width).map((line, row) => ({ ...line, row }));
  const row = lines.findIndex(({ cursorColumn }) => cursorColumn !== undefined);
  const top = useScroll({ from: row, to: row }, height - 1, lines.length);
  return (
    <Box flexDirection="column" height={height}>
      <Text bold wrap="truncate">
        Pin a rule, word for word
      </Text>
      {lines.slice(top, top + height - 1).map((line) => (
        <Box key={line.row} height={1}>
          <EditorRow {...line} />
        </Box>
      ))}
    </Box>
  );
}
