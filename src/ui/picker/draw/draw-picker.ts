import { grouped } from '../../../text/wording.ts';
import { drawFrame, drawPrompt, INSIDE_AT, tooSmall } from '../../drawing/frame.ts';
import { cellsOfStyled, fitted, spread, style } from '../../drawing/styled.ts';
import type { Picture } from '../../view.ts';
import { type PickerView, pickerLayout } from '../picker-view.ts';
import { drawBody } from './draw-body.ts';
import { drawFooter } from './draw-footer.ts';

const PROMPT = '› ';
/** Below the query and a rule. */
const BODY_AT = { column: INSIDE_AT.column, row: INSIDE_AT.row + 2 };

export function drawPicker(view: PickerView): Picture {
  const { size, menu } = view;
  const excuse = tooSmall(size);
  if (excuse) return excuse;
  const layout = pickerLayout(size);
  const width = layout.body.columns;
  const query = menu?.typed ? drawPrompt(PROMPT, menu.typed, width) : drawQuery(view, width);
  const { lines, targets } = drawBody(view, layout);
  const footer = drawFooter(view, width).slice(-(size.rows - BODY_AT.row - 1));
  const bodyRows = size.rows - BODY_AT.row - footer.length - 1;
  return {
    lines: drawFrame(size, { title: 'Sessions', body: [query.line, style.dim('─'.repeat(width)), ...lines], footer }),
    cursor: menu && !menu.typed ? undefined : { column: INSIDE_AT.column + query.cursor, row: INSIDE_AT.row },
    targets: targets
      .filter(({ row }) => row < bodyRows)
      .map((target) => ({ ...target, column: target.column + BODY_AT.column, row: target.row + BODY_AT.row })),
  };
}

function drawQuery(
  { query, rows, matching, total, marked }: PickerView,
  width: number,
): { line: string; cursor: number } {
  const figures = `${marked.length > 0 ? `${marked.length} marked · ` : ''}${grouped(matching)} of ${grouped(total)}`;
  const counts = style.dim(rows ? fitted(figures, width / 2) : '');
  const { line, cursor } = drawPrompt(PROMPT, query, width - cellsOfStyled(counts));
  return { line: spread(width, line, counts), cursor };
}
