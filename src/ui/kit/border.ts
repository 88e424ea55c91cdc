import { cellsOf, clipped } from '../../text/rows.ts';

export const BORDER = {
  topLeft: '╭',
  top: '─',
  topRight: '╮',
  left: '│',
  right: '│',
  bottomLeft: '╰',
  bottom: '─',
  bottomRight: '╯',
};

/** What stands round a title that is let into the top edge, with a space on each side of it. */
export function topEdge(
  columns: number,
  title: string,
  subtitle?: string,
): { start: string; aside: string; end: string } {
  const start = BORDER.topLeft + BORDER.top;
  const room = columns - cellsOf(`${start} ${title} ${BORDER.topRight}`);
  const aside = subtitle && room > 8 ? `${clipped(`· ${subtitle}`, room - 2)} ` : '';
  return { start, aside, end: BORDER.top.repeat(Math.max(0, room - cellsOf(aside))) + BORDER.topRight };
}
