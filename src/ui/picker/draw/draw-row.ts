import { basename } from 'node:path';
import { STATUS_WORDS } from '../../../agents/link/agent-link.ts';
import type { Voice } from '../../../search/entry.ts';
import type { Span } from '../../../search/query/find-run.ts';
import { plainText } from '../../../text/plain-text.ts';
import { cellsOf } from '../../../text/rows.ts';
import { ageOf, inThousands } from '../../../text/wording.ts';
import { ROW_GUTTER, type Row } from '../picker-view.ts';
import { fitted, spread, style } from './styled.ts';

const VOICE_SIGNS: Record<Voice | 'output', string> = {
  user: '› ',
  agent: '',
  output: '→ ',
  command: '$ ',
  error: '✗ ',
  file: '± ',
  note: '',
};
const LONGEST_NAME = 18;
const GAP = 2;

interface Setting {
  isCurrent: boolean;
  isMarked: boolean;
  width: number;
  now: number;
}

/** The title with its facts, and the snippet below. */
export function drawRow(row: Row, { isCurrent, isMarked, width, now }: Setting): string[] {
  const room = width - ROW_GUTTER;
  const facts = factsOf(row, Math.max(room / 2, room - cellsOf(row.title.text) - GAP), now);
  const title = fitted(row.title.text, room - cellsOf(facts) - GAP);
  const [snippet] = row.snippets;
  const sign = snippet?.voice ? VOICE_SIGNS[snippet.voice] : '';
  const bar = isCurrent ? '▌' : ' ';
  const heading = highlighted(title, row.title.spans, isCurrent ? style.bold : style.plain);
  const quote = highlighted(fitted(snippet?.text ?? '', room - sign.length), snippet?.spans ?? [], style.dim);
  const gutter = style.accent(`${bar}${isMarked ? '✓' : ' '} `);
  return [
    spread(width, gutter + heading, (row.running ? style.good : style.dim)(facts)),
    style.accent(`${bar}  `) + style.dim(sign) + quote,
  ];
}

/** Where there is too little room, the branch goes first, and then the project. */
function factsOf({ entry, running }: Row, room: number, now: number): string {
  const { status, contextTokens } = running ?? {};
  const state = running
    ? [`● ${status ? STATUS_WORDS[status] : 'running'}`, contextTokens && inThousands(contextTokens)]
    : [ageOf(entry.updatedAt, now)];
  const always = [entry.kind === 'session' ? entry.agent : entry.kind, ...state];
  const [project, branch] = [basename(entry.directory), entry.branch ?? ''].map((name) =>
    fitted(plainText(name), LONGEST_NAME),
  );
  const choices = [[project, branch, ...always], [project, ...always], always].map((facts) =>
    facts.filter(Boolean).join(' · '),
  );
  return choices.find((facts) => cellsOf(facts) <= room) ?? fitted(choices.at(-1) ?? '', room);
}

function highlighted(text: string, spans: readonly Span[], unmatched: (text: string) => string): string {
  const cuts = [0, ...spans.flat(), text.length];
  const pieces = cuts
    .slice(1)
    .map((end, index) => (index % 2 === 1 ? style.match : unmatched)(text.slice(cuts[index], end)));
  return pieces.join('');
}
