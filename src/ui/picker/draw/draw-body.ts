import type { Size } from '../../../terminal/terminal.ts';
import { wrapIntoLines } from '../../../text/rows.ts';
import { clamp } from '../../geometry.ts';
import { labelOf } from '../../keys.ts';
import type { Target } from '../../view.ts';
import { LINES_PER_ROW, type MenuView, type PickerLayout, type PickerView, TARGETS } from '../picker-view.ts';
import { drawRow } from './draw-row.ts';
import { fitted, joined, type Styled, spread, style, styled } from './styled.ts';

const NO_SESSIONS =
  'No sessions yet.\n\nEvery conversation with a coding agent will be listed here, from any project, with your handoffs, bundles and memories. They stay here after the agent has deleted its own transcripts.';
const NO_MATCH = 'Nothing matches. Every word must be found, so try fewer.';
const DIVIDER = ' │ ';
const KEY_GAP = 3;

/** Targets are placed from the body's own corner. */
export interface Body {
  lines: Styled[];
  targets: Target[];
}

export function drawBody(view: PickerView, layout: PickerLayout): Body {
  if (view.menu) return drawMenu(view.menu, layout.body);
  if (view.rows?.length) return drawResults(view, layout);
  return {
    lines: wrapIntoLines(whyEmpty(view), layout.body.columns).map((line) => styled(line, style.dim)),
    targets: [],
  };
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
  const previewed = view.preview.map((line) =>
    styled(line.replace(/^## |^\*\*(.*)\*\*$/, '$1'), line.startsWith('## ') ? style.bold : style.plain),
  );
  const left = (row: number): Styled => spread(list.columns, listed[row]);
  const lines = isSideBySide
    ? Array.from({ length: body.rows }, (_, row) =>
        joined(left(row), styled(DIVIDER, style.dim), previewed[row] ?? styled('')),
      )
    : [
        ...Array.from({ length: list.rows }, (_, row) => left(row)),
        styled('─'.repeat(body.columns), style.dim),
        ...previewed,
      ];
  const targets = rows.map((_, place) => {
    return {
      id: TARGETS.row + place,
      column: 0,
      row: place * LINES_PER_ROW,
      columns: list.columns,
      rows: LINES_PER_ROW,
    };
  });
  const corner = { column: body.columns - preview.columns, row: body.rows - preview.rows };
  return { lines, targets: [...targets, { id: TARGETS.preview, ...corner, ...preview }] };
}

function drawMenu({ title, options, index }: MenuView, { columns, rows }: Size): Body {
  const heading = [...wrapIntoLines(title, columns), ''].slice(0, rows - 1).map((line) => styled(line, style.bold));
  const top = clamp(index - (rows - heading.length) + 1, 0, index);
  const keyColumn = Math.max(...options.map(({ label }) => label.length)) + KEY_GAP;
  const lines = options.map(({ label, key }, place) => {
    const words = joined(
      styled(place === index ? '▌ ' : '  ', style.accent),
      styled(fitted(label.padEnd(keyColumn), columns - 2), place === index ? style.bold : style.plain),
    );
    return joined(words, styled(fitted(key && key !== 'enter' ? labelOf(key) : '', columns - words.cells), style.key));
  });
  const targets = options.map((_, place) => {
    return { id: TARGETS.option + place, column: 0, row: heading.length + place - top, columns, rows: 1 };
  });
  return { lines: [...heading, ...lines.slice(top)], targets: targets.slice(top) };
}
