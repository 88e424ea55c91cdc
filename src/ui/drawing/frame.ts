// What stands round a screen that is drawn without Ink. Nearly all of such a screen changes at every key, and Ink takes
// 35 ms or more for that frame, and 250 ms to load; this takes about one.
import type { Size } from '../../terminal/terminal.ts';
import { wrapIntoLines } from '../../text/rows.ts';
import { innerColumns } from '../geometry.ts';
import { BORDER, topEdge } from '../kit/border.ts';
import { fitHints, HINT_GAP, type Hint } from '../kit/hints.ts';
import { TONES } from '../kit/theme.ts';
import { layOutEditor, type Typed } from '../text-editor.ts';
import type { Message, Picture } from '../view.ts';
import { fitted, inColour, spread, style } from './styled.ts';

/** Past the border and its space. */
export const INSIDE_AT = { column: 2, row: 1 };
const SMALLEST = { columns: 24, rows: 8 };
const MOST_MESSAGE_LINES = 4;

/** What is shown in place of a screen that cannot fit, if this one cannot. */
export function tooSmall({ columns, rows }: Size): Picture | undefined {
  const fits = columns >= SMALLEST.columns && rows >= SMALLEST.rows;
  return fits ? undefined : { lines: [fitted('Too small. Esc goes back.', columns)], targets: [] };
}

interface Contents {
  title: string;
  subtitle?: string;
  body: readonly string[];
  /** One of more lines than usual takes its room from the body. */
  footer: readonly string[];
}

export function drawFrame(size: Size, { title, subtitle, body, footer }: Contents): string[] {
  const { accent, bold, dim } = style;
  const { start, aside, end } = topEdge(size.columns, title, subtitle);
  const foot = footer.slice(-(size.rows - 2));
  const inside = [...Array.from({ length: size.rows - 2 - foot.length }, (_, row) => body[row]), ...foot];
  return [
    `${accent(start)} ${bold(title)} ${dim(aside)}${accent(end)}`,
    ...inside.map((line) => `${accent(BORDER.left)} ${spread(innerColumns(size), line)} ${accent(BORDER.right)}`),
    accent(BORDER.bottomLeft + BORDER.bottom.repeat(size.columns - 2) + BORDER.bottomRight),
  ];
}

/** A plain one takes one line, and so does none. */
export function drawStatus({ tone, text }: Message = { tone: 'plain', text: '' }, width: number): string[] {
  if (tone === 'plain') return [style.dim(fitted(text, width))];
  const { sign, colour } = TONES[tone];
  return wrapIntoLines(sign + text, width)
    .slice(0, MOST_MESSAGE_LINES)
    .map((line) => inColour(colour)(line));
}

export function drawHints(hints: readonly (Hint | false)[], width: number): string {
  const offered = hints.filter((hint) => hint !== false);
  return fitHints(offered, width, 'last')
    .map(({ label, words }) => `${style.key(label)} ${words}`)
    .join(' '.repeat(HINT_GAP));
}

/** Of a text that is too long for its line, the stretch with the cursor. */
export function drawPrompt(sign: string, typed: Typed, width: number): { line: string; cursor: number } {
  const { rows, row, column } = layOutEditor(typed, width - sign.length);
  return {
    line: style.accent(sign) + typed.text.slice(rows[row]?.start, rows[row]?.end),
    cursor: sign.length + column,
  };
}
