import { occurrencesOf } from '../../search/reading/find-match.ts';
import type { Excerpt } from '../../search/reading/turns.ts';
import type { Size } from '../../terminal/terminal.ts';
import { plainText } from '../../text/plain-text.ts';
import { bestMatch } from '../drawing/best-match.ts';
import { run, textOf, withMatches, wrapParagraph } from '../drawing/runs.ts';
import { fitted } from '../drawing/styled.ts';
import { clamp } from '../geometry.ts';
import type { PreviewLine } from './picker-view.ts';

export interface Previewed {
  /** The best first. If there are any, the handoff is not shown. */
  passages: Pick<Excerpt, 'turn' | 'role' | 'about' | 'text' | 'spans'>[];
  handoff: string;
  /** Those that matched, to be highlighted in the handoff. */
  words: string[];
}

const SPEAKERS: Record<Excerpt['role'], string> = {
  user: 'you',
  agent: 'the agent',
  command: 'a command',
  error: 'failed output',
  output: 'output',
  file: 'an edit',
  note: 'a note',
};
const LINES_OF_A_PASSAGE = { least: 2, most: 6 };

export function previewLines({ passages, handoff, words }: Previewed, room: Size): PreviewLine[] {
  return passages.length > 0 ? passageLines(passages, room) : handoffLines(handoff, words, room.columns);
}

/** Each is cut to the lines round its best match, so that several are in view. */
function passageLines(passages: Previewed['passages'], { columns, rows }: Size): PreviewLine[] {
  const { least, most } = LINES_OF_A_PASSAGE;
  const count = clamp(Math.floor(rows / Math.min(passages.length, 3)) - 1, least, most);
  return passages.flatMap(({ turn, role, about, text, spans }, passage) => {
    const lines = wrapParagraph({ runs: withMatches([run(text)], spans, 0), lead: [run('  ')] }, columns).filter(
      (line) => textOf(line).trim() !== '',
    );
    const best = bestMatch({ text, spans })?.match;
    const matched = lines.findIndex((line) => line.some(({ match }) => match !== undefined && spans[match] === best));
    const first = clamp(matched - Math.floor((count - 1) / 2), 0, lines.length - count);
    const heading = [run(fitted(`Turn ${turn} · ${SPEAKERS[role]}${about ? ` · ${about}` : ''}`, columns), 'dim')];
    const gap = passage > 0 && count === most ? [[]] : [];
    return [...gap, heading, ...lines.slice(first, first + count)].map((runs) => ({ runs, passage }));
  });
}

function handoffLines(handoff: string, words: readonly string[], columns: number): PreviewLine[] {
  return plainText(handoff)
    .split('\n')
    .flatMap((line) => {
      const text = line.replace(/^## |^\*\*(.*)\*\*$/, '$1');
      const whole = [run(text, line.startsWith('## ') ? 'bold' : 'plain')];
      const runs = words.reduce((marked, word) => withMatches(marked, occurrencesOf(word, text)), whole);
      const hang = /^(?:- | {2})/.test(text) ? [run('  ')] : [];
      return wrapParagraph({ runs, hang }, columns).map((wrapped) => ({ runs: wrapped }));
    });
}
