import { basename } from 'node:path';
import { STATUS_WORDS } from '../../../agents/link/agent-link.ts';
import type { Voice } from '../../../search/entry.ts';
import type { Span } from '../../../search/query/find-run.ts';
import { plainText } from '../../../text/plain-text.ts';
import { cellsOf } from '../../../text/rows.ts';
import { ageOf, inThousands } from '../../../text/wording.ts';
import { drawRuns, type Look, run, withMatches } from '../../drawing/runs.ts';
import { fitted, spread, style } from '../../drawing/styled.ts';
import { ROW_GUTTER, type Row } from '../picker-view.ts';

const VOICE_SIGNS: Record<Voice, string> = {
  user: '› ',
  agent: '',
  output: '→ ',
  command: '$ ',
  error: '✗ ',
  file: '± ',
  note: '',
};
const LONGEST_NAME = 24;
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
  const heading = highlighted(title, row.title.spans, isCurrent ? 'bold' : 'plain');
  const quote = highlighted(fitted(snippet?.text ?? '', room - sign.length), snippet?.spans ?? [], 'dim');
  const gutter = style.accent(`${bar}${isMarked ? '✓' : ' '} `);
  return [
    spread(width, gutter + heading, (row.running ? style.good : style.dim)(facts)),
    style.accent(`${bar}  `) + style.dim(sign) + quote,
  ];
}

/** Where there is too little room, the branch goes first, and then the project. */
function factsOf({ entry, running, saysWhere }: Row, room: number, now: number): string {
  const { status, contextTokens, isOwn } = running ?? {};
  const activity = isOwn ? 'this session' : status ? STATUS_WORDS[status] : 'running';
  const state = running
    ? [`● ${activity}`, contextTokens && inThousands(contextTokens)]
    : [ageOf(entry.updatedAt, now)];
  const always = [entry.kind === 'session' ? entry.agent : entry.kind, ...state];
  const place = running?.place ?? entry.project?.name ?? basename(entry.directory);
  const [project, branch] = [place, (running ?? entry).branch ?? ''].map((name) =>
    saysWhere ? '' : fitted(plainText(name), LONGEST_NAME),
  );
  const choices = [[project, branch, ...always], [project, ...always], always].map((facts) =>
    facts.filter(Boolean).join(' · '),
  );
  return choices.find((facts) => cellsOf(facts) <= room) ?? fitted(choices.at(-1) ?? '', room);
}

function highlighted(text: string, spans: readonly Span[], unmatched: Look): string {
  return drawRuns(withMatches([run(text, unmatched)], spans));
}
