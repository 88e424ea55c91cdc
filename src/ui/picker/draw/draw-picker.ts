// The one screen that is not drawn by Ink. Nearly all of it changes at every key, and Ink takes 35 ms or more for
// such a frame, and 250 ms to load; this takes about one.
import { grouped } from '../../../text/wording.ts';
import { BORDER, topEdge } from '../../kit/border.ts';
import { layOutEditor } from '../../text-editor.ts';
import type { Picture } from '../../view.ts';
import { type PickerView, pickerLayout } from '../picker-view.ts';
import { drawBody } from './draw-body.ts';
import { drawFooter } from './draw-footer.ts';
import { cellsOfStyled, fitted, spread, style } from './styled.ts';

const TITLE = 'Sessions';
const PROMPT = '› ';
/** Past the border and its space; below the border, the query and a rule. */
const BODY_AT = { column: 2, row: 3 };
const SMALLEST = { columns: 24, rows: 8 };

export function drawPicker(view: PickerView): Picture {
  const { columns, rows } = view.size;
  if (columns < SMALLEST.columns || rows < SMALLEST.rows) {
    return { lines: [fitted('Too small. Esc goes back.', columns)], targets: [] };
  }
  const layout = pickerLayout(view.size);
  const width = layout.body.columns;
  const query = drawQuery(view, width);
  const body = drawBody(view, layout);
  const footer = drawFooter(view, width).slice(-(rows - BODY_AT.row - 1));
  // A message of several lines takes its room from the body.
  const bodyRows = rows - BODY_AT.row - footer.length - 1;
  const inside = [
    query.line,
    style.dim('─'.repeat(width)),
    ...Array.from({ length: bodyRows }, (_, row) => body.lines[row]),
    ...footer,
  ];
  const { start, end } = topEdge(columns, TITLE);
  const { accent, bold } = style;
  return {
    lines: [
      `${accent(start)} ${bold(TITLE)} ${accent(end)}`,
      ...inside.map((line) => `${accent(BORDER.left)} ${spread(width, line)} ${accent(BORDER.right)}`),
      accent(BORDER.bottomLeft + BORDER.bottom.repeat(columns - 2) + BORDER.bottomRight),
    ],
    cursor: view.menu ? undefined : { column: BODY_AT.column + query.cursor, row: 1 },
    targets: body.targets
      .filter(({ row }) => row < bodyRows)
      .map((target) => ({ ...target, column: target.column + BODY_AT.column, row: target.row + BODY_AT.row })),
  };
}

/** Of a query that is too long for its line, the stretch with the cursor. */
function drawQuery(
  { query, rows, matching, total, marked }: PickerView,
  width: number,
): { line: string; cursor: number } {
  const figures = `${marked.length > 0 ? `${marked.length} marked · ` : ''}${grouped(matching)} of ${grouped(total)}`;
  const counts = style.dim(rows ? fitted(figures, width / 2) : '');
  const { rows: stretches, row, column } = layOutEditor(query, width - PROMPT.length - cellsOfStyled(counts));
  const typed = query.text.slice(stretches[row]?.start, stretches[row]?.end);
  return { line: spread(width, style.accent(PROMPT) + typed, counts), cursor: PROMPT.length + column };
}
