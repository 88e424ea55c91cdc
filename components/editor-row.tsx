import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { CURSOR_REGION } from '../hooks/use-region.ts';
import { drawable } from '../src/text/rows.ts';
import { layOutEditor, type Typed } from '../src/ui/text-editor.ts';
import { Region } from './region.tsx';

export interface EditorLine {
  text: string;
  cursorColumn?: number;
}

export function editorLines(editor: Typed, width: number): EditorLine[] {
  const { rows, row, column } = layOutEditor(editor, width);
  return rows.map(({ start, end }, index) => ({
    text: drawable(editor.text.slice(start, end)),
    cursorColumn: index === row ? column : undefined,
  }));
}

/** The terminal's own cursor is put here, so that an input method opens in the right place. */
export function EditorRow({ text, cursorColumn }: EditorLine): ReactElement {
  return (
    <Box height={1} flexShrink={0} flexGrow={1}>
      <Text wrap="truncate">{text}</Text>
      {cursorColumn !== undefined && <Region id={CURSOR_REGION} position="absolute" marginLeft={cursorColumn} />}
    </Box>
  );
}
