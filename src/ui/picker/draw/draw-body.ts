import type { Size } from '../../../terminal/terminal.ts';
import { wrapIntoLines } from '../../../text/rows.ts';
import { drawRuns } from '../../drawing/runs.ts';
import { cellsOfStyled, fitted, spread, style } from '../../drawing/styled.ts';
import { clamp } from '../../geometry.ts';
import { labelOf } from '../../keys.ts';
import type { Target } from '../../view.ts';
import { LINES_PER_ROW, type MenuView, type PickerLayout, type PickerView, TARGETS } from '../picker-view.ts';
import { drawRow } from './draw-row.ts';

const NO_SESSIONS =
  'No sessions yet.\n\nEvery conversation with a coding agent will be listed here, from any project, with your handoffs, bundles and memories. They stay here after the agent has deleted its own transcripts.';
const NO_MATCH = 'Nothing matches. Every word must be found, so try fewer.';
const DIVIDER = ' │ ';
const KEY_GAP = 3;

/** Targets are placed from the body's own corner. */
export interface Body {
  lines: string[];
  targets: Target[];
}

export function drawBody(view: PickerView, layout: PickerLayout): Body {
  if (view.menu) return drawMenu(view.menu, layout.body);
  if (view.rows?.length) return drawResults(view, layout);
  return { lines: wrapIntoLines(whyEmpty(view), layout.body.columns).map((line) => style.dim(line)), targets: [] };
}

function whyEmpty({ rows, total, indexing, query }: PickerView): string {
  if (!rows) return '';
  if (indexing.isWorking) return indexing.total > 0 ? 'Nothing so far. Sessions appear as they are read.' : '';
  return total === 0 || query.text.trim() === '' ? NO_SESSIONS : NO_MATCH;
}

function drawResults(view: PickerView, { isSideBySide, body, list, preview, pageLength }: PickerLayout): Body {
  const { index, marked, now } = view;
  const rows = view.rows?.slice(0, pageLength) ?? [];
  const listed = rows.flatMap((row, place) =>
    drawRow(row, { isCurrent: place === index, isMarked: marked.includes(row.entry.id), width: list.columns, now }),
  );
  const previewed = view.preview.map(({ runs }) => drawRuns(runs));
  const left = Array.from({ length: isSideBySide ? body.rows : list.rows }, (_, row) =>
    spread(list.columns, listed[row]),
  );
  const lines = isSideBySide
    ? left.map((line, row) => line + style.dim(DIVIDER) + (previewed[row] ?? ''))
    : [...left, style.dim('─'.repeat(body.columns)), ...previewed];
  const rowSize = { columns: list.columns, rows: LINES_PER_ROW };
  const targets = rows.map((_, place) => ({
    id: TARGETS.row + place,
    column: 0,
    row: place * LINES_PER_ROW,
    ...rowSize,
  }));
  const corner = { column: body.columns - preview.columns, row: body.rows - preview.rows };
  const passages = view.preview.flatMap(({ passage }, row) => {
    const place = { column: corner.column, row: corner.row + row, columns: preview.columns, rows: 1 };
    return passage === undefined ? [] : { id: TARGETS.passage + passage, ...place };
  });
  return { lines, targets: [...targets, ...passages, { id: TARGETS.preview, ...corner, ...preview }] };
}

function drawMenu({ title, options, index }: MenuView, { columns, rows }: Size): Body {
  const heading = [...wrapIntoLines(title, columns), ''].slice(0, rows - 1).map((line) => style.bold(line));
  const top = clamp(index - (rows - heading.length) + 1, 0, index);
  const keyColumn = Math.max(0, ...options.map(({ label }) => label.length)) + KEY_GAP;
  const lines = options.map(({ label, key }, place) => {
    const name = fitted(key ? label.padEnd(keyColumn) : label, columns - 2);
    const words = place === index ? style.accent('▌ ') + style.bold(name) : style.accent('  ') + name;
    return words + style.key(fitted(key && key !== 'enter' ? labelOf(key) : '', columns - cellsOfStyled(words)));
  });
  const targets = options.map((_, place) => {
    return { id: TARGETS.option + place, column: 0, row: heading.length + place - top, columns, rows: 1 };
  });
  return { lines: [...heading, ...lines.slice(top)], targets: targets.slice(top) };
}
