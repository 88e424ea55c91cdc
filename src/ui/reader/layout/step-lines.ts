// One step of a turn, as lines on the screen.
import { occurrencesOf } from '../../../search/reading/find-match.ts';
import type { Match, Step, Turn } from '../../../search/reading/turns.ts';
import { cellsOf } from '../../../text/rows.ts';
import { localTimestamp } from '../../../text/timestamp.ts';
import { counted, grouped } from '../../../text/wording.ts';
import { indented, type Paragraph, type Run, run, textOf, withMatches, wrapParagraph } from '../../drawing/runs.ts';
import { fitted } from '../../drawing/styled.ts';
import { proseOf } from './markdown.ts';
import { changesIn, diffOf, linesOf, outputOf } from './verbatim.ts';

/** Longer lines of prose are hard to follow. Output and diffs take the whole width. */
const PROSE_COLUMNS = 110;
/** A tool call with no more than this to it is seen whole on 80 columns. */
const SHORT_HEAD = 56;

export interface Line {
  runs: Run[];
  /** Absent for what stands between two steps. */
  part?: Match['part'];
}

export interface Appearance {
  width: number;
  isOpen: boolean;
  /** The texts to highlight. The matches of the first are numbered, in each part. */
  sought: readonly string[];
}

const SIGNS: Partial<Record<Step['kind'], string>> = { command: '$ ', edit: '± ', compaction: '══ ' };
const INDENT = run('  ');

/** What the user and the agent said to each other. It is never folded. */
export function isSpeech({ kind }: Step): boolean {
  return kind === 'user' || kind === 'reply';
}

export function isFoldable(step: Step): boolean {
  return !isSpeech(step) && (step.text !== '' || step.head.length > SHORT_HEAD || step.head.includes('\n'));
}

/** What stands above a step: the turn's rule, or a blank line unless it is one tool call after another. */
export function linesAbove({ number, steps }: Turn, index: number, width: number, isFirstTurn: boolean): Line[] {
  const blank = { runs: [] };
  if (index > 0) {
    const standsApart = (step: Step): boolean => isSpeech(step) || step.kind === 'compaction';
    return steps.slice(index - 1, index + 1).some(standsApart) ? [blank] : [];
  }
  const at = steps[0]?.at;
  const name = fitted(`Turn ${grouped(number)}`, width - 4);
  const time = at === undefined ? '' : ` · ${localTimestamp(new Date(at)).slice(0, 16).replace('T', ' ')}`;
  const rule = `${name.length + time.length + 4 <= width ? time : ''} `.padEnd(width - name.length - 3, '─');
  const heading = { runs: [run('── ', 'dim'), run(name, 'bold'), run(rule, 'dim')] };
  return isFirstTurn ? [heading] : [blank, heading];
}

export function stepLines(step: Step, appearance: Appearance): Line[] {
  const lines = isSpeech(step) ? speechLines(step, appearance) : callLines(step, appearance);
  if (!step.isUndone) return lines;
  const dimmed = (piece: Run): Run => (piece.looks?.includes('match') ? piece : run(piece.text, 'dim'));
  const notice = step.kind === 'user' ? [{ part: 'head' as const, runs: [INDENT, run('(undone)', 'dim')] }] : [];
  return [...lines.map(({ runs, part }) => ({ runs: runs.map(dimmed), part })), ...notice];
}

function speechLines({ kind, head, text }: Step, appearance: Appearance): Line[] {
  const width = Math.min(appearance.width, PROSE_COLUMNS);
  const words =
    kind === 'user'
      ? indented(linesOf(text, 'bold'), run('› ', 'key'), INDENT)
      : indented(proseOf(text, width - 2), INDENT);
  return [
    ...laidOut(head === '' ? [] : indented(linesOf(head, 'dim'), INDENT), 'head', { ...appearance, width }),
    ...laidOut(words, 'text', { ...appearance, width }),
  ];
}

function callLines(step: Step, appearance: Appearance): Line[] {
  const { width, isOpen } = appearance;
  const arrow = isFoldable(step) ? (isOpen ? '▾ ' : '▸ ') : '  ';
  const lead = run(arrow + (SIGNS[step.kind] ?? ''), step.kind === 'compaction' ? 'warning' : 'dim');
  const room = width - lead.text.length;
  const facts = factsOf(step, room / 2);
  const head = isOpen ? step.head : fitted(step.head, room - cellsOf(textOf(facts)));
  const look = step.kind === 'compaction' ? 'warning' : isOpen ? 'plain' : 'dim';
  const heading = indented([{ runs: [run(head, look)] }], lead, run(' '.repeat(lead.text.length)));
  const lines = laidOut(heading, 'head', appearance);
  const last = lines.at(-1)?.runs ?? [];
  if (cellsOf(textOf([...last, ...facts])) <= width) last.push(...facts);
  else lines.push({ part: 'head', runs: facts });
  if (!isOpen || step.text === '') return lines;
  return [...lines, ...laidOut(indented(bodyOf(step, width - 4), run('  │ ', 'dim')), 'text', appearance)];
}

function bodyOf({ kind, text }: Step, width: number): Paragraph[] {
  if (kind === 'edit') return diffOf(text.trimEnd());
  return kind === 'subagent' || kind === 'compaction' ? proseOf(text, width) : outputOf(text.trimEnd());
}

/** Its outcome and its size, as far as they fit. */
function factsOf({ kind, text, failed, exitCode, isShortened }: Step, room: number): Run[] {
  const { added = 0, removed = 0 } = kind === 'edit' && !failed ? changesIn(text) : {};
  const facts = [
    failed && run(`  ✗ ${exitCode === undefined ? 'failed' : `exit ${exitCode}`}`, 'bad'),
    added > 0 && run(`  +${added}`, 'good'),
    removed > 0 && run(`${added > 0 ? ' ' : '  '}-${removed}`, 'bad'),
    kind !== 'edit' && text !== '' && run(`  ${counted(text.trimEnd().split('\n').length, 'line')}`, 'dim', 'italic'),
    isShortened && run('  shortened', 'dim', 'italic'),
  ].flatMap((fact) => fact || []);
  while (cellsOf(textOf(facts)) > room) facts.pop();
  return facts;
}

function laidOut(paragraphs: readonly Paragraph[], part: Line['part'], { width, sought }: Appearance): Line[] {
  const [needle, ...others] = sought;
  let found = 0;
  return paragraphs.flatMap((paragraph) => {
    const text = textOf(paragraph.runs);
    const marked = others.reduce((runs, other) => withMatches(runs, occurrencesOf(other, text)), paragraph.runs);
    const spans = needle === undefined ? [] : occurrencesOf(needle, text);
    const runs = withMatches(marked, spans, found);
    found += spans.length;
    return wrapParagraph({ ...paragraph, runs }, width).map((line) => ({ runs: line, part }));
  });
}
