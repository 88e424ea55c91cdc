import { stripVTControlCharacters } from 'node:util';
import { Chalk } from 'chalk';
import { cellsOf, clipped } from '../../text/rows.ts';
import { type Colour, theme } from '../kit/theme.ts';

const chalk = new Chalk({ level: 1 });

type Style = (text: string) => string;
const plain: Style = (text) => text;
export const inColour = (colour?: Colour): Style => (colour ? chalk[colour] : plain);
const accent = inColour(theme.accent);

export const style = {
  plain,
  bold: chalk.bold,
  dim: chalk.dim,
  italic: chalk.italic,
  underlined: chalk.underline,
  struck: chalk.strikethrough,
  inverse: chalk.inverse,
  accent,
  good: inColour(theme.good),
  bad: inColour(theme.bad),
  warning: inColour(theme.warning),
  key: (text) => chalk.bold(accent(text)),
  match: (text) => chalk.bold.underline(accent(text)),
} satisfies Record<string, Style>;

export function cellsOfStyled(text: string): number {
  return cellsOf(stripVTControlCharacters(text));
}

/** With spaces between the two, to fill the width. */
export function spread(width: number, left = '', right = ''): string {
  return left + ' '.repeat(Math.max(0, width - cellsOfStyled(left) - cellsOfStyled(right))) + right;
}

export function fitted(text: string, width: number): string {
  return cellsOf(text) <= width && !text.includes('\n') ? text : clipped(text, width);
}
