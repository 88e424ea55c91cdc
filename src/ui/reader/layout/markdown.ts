import { createContext, runInContext } from 'node:vm';
import { LRUCache } from 'lru-cache';
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { orUndefined } from '../../../platform/failure.ts';
import { cellsOf } from '../../../text/rows.ts';
import { BLANK, indented, type Look, type Paragraph, type Run, run, textOf } from '../../drawing/runs.ts';
import { theme } from '../../kit/theme.ts';
import { diffOf, linesOf } from './verbatim.ts';

/** A reply takes the lexer a few milliseconds, but 4,000 characters of `[a](` take it seconds. */
const LEXER_TIMEOUT_MS = 500;
const CONTEXT = createContext();
const COLUMN_GAP = 3;
const BAR = run('│ ', 'dim');

/** So that a resize or a search does not wait for the same text again. */
const givenUp = new LRUCache<string, true>({ max: 20 });

/** `width` decides only whether a table's columns fit. What defeats the lexer is shown as it was written. */
export function proseOf(text: string, width: number): Paragraph[] {
  const work = (): Paragraph[] => blocksOf(Lexer.lex(text), width);
  // Only a script can be stopped in the middle of a regular expression. Deep nesting overflows the stack.
  const lexed = givenUp.has(text)
    ? undefined
    : orUndefined<Paragraph[]>(() =>
        runInContext('work()', Object.assign(CONTEXT, { work }), { timeout: LEXER_TIMEOUT_MS }),
      );
  if (!lexed) givenUp.set(text, true);
  return lexed ?? linesOf(text);
}

function blocksOf(tokens: readonly Token[], width: number, isTight = false): Paragraph[] {
  const blocks = tokens.map((token) => blockOf(token as MarkedToken, width)).filter(({ length }) => length > 0);
  return blocks.flatMap((block, index) => (index === 0 || isTight ? block : [BLANK, ...block]));
}

function blockOf(token: MarkedToken, width: number): Paragraph[] {
  switch (token.type) {
    case 'space':
      return [];
    case 'heading':
      return [{ runs: inlineOf(token.tokens, token.depth <= 2 ? ['bold', 'underlined'] : ['bold']) }];
    case 'paragraph':
    case 'text':
      return [{ runs: inlineOf(token.tokens ?? [token]) }];
    case 'code':
      return indented(/^(?:diff|patch)$/.test(token.lang ?? '') ? diffOf(token.text) : linesOf(token.text), BAR);
    case 'blockquote':
      return indented(blocksOf(token.tokens, width - 2), run('> ', 'dim'));
    case 'list':
      return listOf(token, width);
    case 'table':
      return tableOf(token, width);
    case 'hr':
      return [{ runs: [run('─'.repeat(Math.max(1, Math.min(width, 24))), 'dim')] }];
    default:
      return linesOf(token.raw.trimEnd());
  }
}

function listOf({ items, ordered, start, loose }: Tokens.List, width: number): Paragraph[] {
  return items.flatMap(({ tokens, task, checked }, index) => {
    const box = checked ? '✓ ' : '☐ ';
    const number = ordered ? `${Number(start) + index}. ` : '';
    const marker = task ? number + box : number || '• ';
    const blocks = blocksOf(tokens, width - marker.length, !loose);
    const item = indented(blocks.length > 0 ? blocks : [BLANK], run(marker), run(' '.repeat(marker.length)));
    return loose && index > 0 ? [BLANK, ...item] : item;
  });
}

/** One that is too wide for its columns gives each row as a list of its cells, each after its heading. */
function tableOf({ header, rows, align }: Tokens.Table, width: number): Paragraph[] {
  const headings = header.map(({ tokens }) => inlineOf(tokens, ['bold']));
  const body = rows.map((cells) => cells.map(({ tokens }) => inlineOf(tokens)));
  const widthOf = (cell: Run[] = []): number => cellsOf(textOf(cell));
  const widths = headings.map((_, column) => Math.max(...[headings, ...body].map((cells) => widthOf(cells[column]))));
  const total = widths.reduce((sum, cells) => sum + cells + COLUMN_GAP, -COLUMN_GAP);
  if (total > width && body.length > 0) {
    return body.flatMap((cells, index) => [
      ...(index > 0 ? [BLANK] : []),
      ...cells.map((cell, column) => ({ runs: [...(headings[column] ?? []), run(': '), ...cell], hang: [run('  ')] })),
    ]);
  }
  const lineOf = (cells: Run[][]): Paragraph => ({
    runs: cells.flatMap((cell, column) => {
      const padding = run(' '.repeat((widths[column] ?? 0) - widthOf(cell)));
      const gap = run(' '.repeat(column > 0 ? COLUMN_GAP : 0));
      return align[column] === 'right' ? [gap, padding, ...cell] : [gap, ...cell, padding];
    }),
  });
  return [lineOf(headings), { runs: [run('─'.repeat(total), 'dim')] }, ...body.map(lineOf)];
}

const INLINE_LOOKS = { strong: 'bold', em: 'italic', del: 'struck' } as const;

function inlineOf(tokens: readonly Token[], looks: readonly Look[] = []): Run[] {
  return (tokens as MarkedToken[]).flatMap((token): Run[] => {
    switch (token.type) {
      case 'strong':
      case 'em':
      case 'del':
        return inlineOf(token.tokens, [...looks, INLINE_LOOKS[token.type]]);
      case 'codespan':
        return codeOf(token.text, looks);
      case 'link': {
        const words = inlineOf(token.tokens, [...looks, 'underlined']);
        return token.href.endsWith(token.text) ? words : [...words, run(` (${token.href})`, 'dim')];
      }
      case 'br':
        return [run('\n')];
      case 'text':
      case 'escape':
        return [run(token.text, ...looks)];
      default:
        return [run(token.raw, ...looks)];
    }
  });
}

/** With no colour to set it apart, code keeps its backticks. */
function codeOf(text: string, looks: readonly Look[]): Run[] {
  return [run(theme.accent ? text : `\`${text}\``, ...looks, 'accent')];
}
