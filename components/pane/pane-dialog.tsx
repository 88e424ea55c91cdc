import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { useScroll } from '../../hooks/use-scroll.ts';
import type { Typed } from '../../src/ui/text-editor.ts';
import type { PaneDialogView } from '../../src/ui/view.ts';
import { EditorRow, editorLines } from '../editor-row.tsx';
import { Lines } from '../lines.tsx';

function Typing({ editor, width, height }: { editor: Typed; width: number; height: number }): ReactElement {
  const lines = editorLines(editor, width).map((line, row) => ({ ...line, row }));
  const row = lines.findIndex(({ cursorColumn }) => cursorColumn !== undefined);
  const top = useScroll({ from: row, to: row }, height, lines.length);
  return (
    <>
      {lines.slice(top, top + height).map((line) => (
        <Box key={line.row} height={1}>
          <EditorRow {...line} />
        </Box>
      ))}
    </>
  );
}

export function PaneDialog({
  dialog,
  width,
  height,
}: {
  dialog: PaneDialogView;
  width: number;
  height: number;
}): ReactElement {
  return (
    <Box flexDirection="column" height={height}>
      <Text bold wrap="truncate">
        {dialog.title}
      </Text>
      {dialog.type === 'page' ? (
        <Lines lines={dialog.lines.slice(0, height - 1)} />
      ) : (
        <Typing editor={dialog.editor} width={width} height={height - 1} />
      )}
    </Box>
  );
}
