import { Parser } from 'htmlparser2';
import { Failure } from '../../platform/failure.ts';

export interface NoteLine {
  /** As Markdown, but with no emphasis: Notes splits a bold run wherever the script changes. */
  text: string;
  startsBold: boolean;
  /** Where the markup of the line begins in the HTML. */
  offset: number;
}

const BLOCKS = new Set('br div p li ul ol tr table hr pre blockquote h1 h2 h3 h4 h5 h6 body'.split(' '));
const BOLD = /^(?:b|strong|h[1-6])$/;
const DEEPEST = 500;
const UNSEEN = new Set(['head', 'script', 'style', 'title']);

/** The lines of a note, blank ones left out. */
export function linesOfNote(html: string, title: string): NoteLine[] {
  const lines: NoteLine[] = [];
  const open: { name: string; bold: boolean; href?: string; items: number }[] = [];
  let line: NoteLine = { text: '', startsBold: false, offset: 0 };
  let marker = '';

  const breakLine = (offset: number): void => {
    const text = line.text.replace(/\s+/g, ' ').trim();
    if (text !== '') {
      lines.push({ ...line, text: marker + text });
      marker = ' '.repeat(marker.length);
    }
    line = { text: '', startsBold: false, offset };
  };
  const markerOfItem = (): string => {
    const lists = open.filter(({ name }) => name === 'ul' || name === 'ol');
    const list = lists.at(-1);
    return '  '.repeat(Math.max(0, lists.length - 1)) + (list?.name === 'ol' ? `${++list.items}. ` : '- ');
  };

  const parser: Parser = new Parser({
    onopentag(name, { href, style = '' }) {
      if (open.length === DEEPEST)
        throw new Failure(`Cannot read ${title}: its HTML is nested more than ${DEEPEST} deep.`);
      if (BLOCKS.has(name)) breakLine(parser.startIndex);
      if (name === 'li') marker = markerOfItem();
      if ((name === 'td' || name === 'th') && line.text.trim() !== '') line.text += ' | ';
      open.push({ name, href, bold: BOLD.test(name) || /font-weight:\s*(?:bold|[6-9]00)/.test(style), items: 0 });
    },
    ontext(text) {
      if (open.some(({ name }) => UNSEEN.has(name))) return;
      if (line.text.trim() === '') line.startsBold = open.some(({ bold }) => bold);
      line.text += text;
    },
    onclosetag(name) {
      const href = open.pop()?.href;
      if (name === 'a' && href && !line.text.includes(href)) line.text += ` (${href})`;
      if (BLOCKS.has(name)) breakLine(parser.endIndex + 1);
      if (name === 'li') marker = '';
    },
  });
  parser.end(html);
  breakLine(html.length);
  return lines;
}
