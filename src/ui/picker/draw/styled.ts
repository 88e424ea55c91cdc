import { Chalk } from 'chalk';
import { cellsOf, clipped } from '../../../text/rows.ts';
import { type Colour, theme } from '../../kit/theme.ts';

const chalk = new Chalk({ level: 1 });

type Style = (text: string) => string;
const plain: Style = (text) => text;
export const inColour = (colour?: Colour): Style => (colour ? chalk[colour] : plain);
const accent = inColour(theme.accent);

export const style = {
  plain,
  bold: chalk.bold,
  dim: chalk.dim,
  accent,
  good: inColour(theme.good),
  key: (text) => chalk.bold(accent(text)),
  match: (text) => chalk.underline(accent(text)),
} satisfies Record<string, Style>;

/** A stretch of one line, which knows its width without being measured again. */
export interface Styled {
  text: string;
  cells: number;
}

export function styled(text: string, how: Style = plain): Styled {
  return { text: how(text), cells: cellsOf(text) };
}

export function joined(...parts: Styled[]): Styled {
  return { text: parts.map(({ text }) => text).join(''), cells: parts.reduce((sum, { cells }) => sum + cells, 0) };
}

/** With spaces between the two, to fill the width. */
export function spread(width: number, left: Styled = styled(''), right: Styled = styled('')): Styled {
  return joined(left, styled(' '.repeat(Math.max(0, width - left.cells - right.cells))), right);
}

export function fitted(text: string, width: number): string {
  return cellsOf(text) <= width && !text.includes('\n') ? text : clipped(text, width);
}
