import { basename } from 'node:path';
import { Text } from 'ink';
import type { ReactElement } from 'react';
import { ROW_GUTTER, type Row } from '../../src/app/picker/picker-view.ts';
import { STATUS_WORDS } from '../../src/delivery/agent-link.ts';
import type { Voice } from '../../src/search/entry.ts';
import type { Marked } from '../../src/search/query/highlighter.ts';
import { plainText } from '../../src/text/plain-text.ts';
import { cellsOf, clipped } from '../../src/text/rows.ts';
import { ageOf, inThousands } from '../../src/text/wording.ts';
import { theme } from '../theme.ts';

const VOICE_SIGNS: Record<Voice, string> = { user: '› ', agent: '', command: '$ ', error: '✗ ', file: '± ', note: '' };
const LONGEST_FACT = 18;
/** The title keeps at least this share of the row. */
const TITLE_SHARE = 0.5;

interface Props {
  row: Row;
  isCurrent: boolean;
  isMarked: boolean;
  width: number;
  now: number;
}

/** Where there is too little room, the branch goes first, and then the project. */
function factsOf({ entry, running }: Row, room: number, now: number): string {
  const state = running
    ? [
        `● ${running.status ? STATUS_WORDS[running.status] : 'running'}`,
        running.contextTokens && inThousands(running.contextTokens),
      ]
    : [ageOf(entry.updatedAt, now)];
  const fixed = [entry.kind === 'session' ? entry.agent : entry.kind, ...state];
  const [project, branch] = [basename(entry.directory), entry.branch].map(
    (name) => name && fitted(plainText(name), LONGEST_FACT),
  );
  const choices = [[project, branch, ...fixed], [project, ...fixed], fixed].map((facts) =>
    facts.filter(Boolean).join(' · '),
  );
  return choices.find((facts) => cellsOf(facts) <= room) ?? fitted(choices.at(-1) ?? '', room);
}

/** Most lines fit, and cutting by what the eye takes for characters is slow. */
function fitted(text: string, width: number): string {
  return cellsOf(text) <= width && !text.includes('\n') ? text : clipped(text, width);
}

function Highlighted({ text, spans, isDim }: Marked & { isDim?: boolean }): ReactElement {
  const cuts = [0, ...spans.flat(), text.length];
  const pieces = cuts.slice(1).map((end, index) => ({ index, text: text.slice(cuts[index], end) }));
  return (
    <>
      {pieces.map(({ index, text }) =>
        index % 2 === 1 ? (
          <Text key={index} color={theme.accent} underline>
            {text}
          </Text>
        ) : (
          <Text key={index} dimColor={isDim}>
            {text}
          </Text>
        ),
      )}
    </>
  );
}

export function ResultRow({ row, isCurrent, isMarked, width, now }: Props): ReactElement {
  const room = width - ROW_GUTTER;
  const facts = factsOf(row, Math.max(room * (1 - TITLE_SHARE), room - cellsOf(row.title.text) - 2), now);
  const title = fitted(row.title.text, room - cellsOf(facts) - 2);
  const [{ text, spans, voice } = { text: '', spans: [], voice: undefined }] = row.snippets;
  const sign = voice ? VOICE_SIGNS[voice] : '';
  const bar = isCurrent ? '▌' : ' ';
  return (
    <Text>
      <Text color={theme.accent}>{`${bar}${isMarked ? '✓' : ' '} `}</Text>
      <Text bold={isCurrent}>
        <Highlighted text={title} spans={row.title.spans} />
      </Text>
      {' '.repeat(Math.max(0, room - cellsOf(title) - cellsOf(facts)))}
      <Text dimColor={!row.running} color={row.running && theme.good}>
        {facts}
      </Text>
      {'\n'}
      <Text color={theme.accent}>{`${bar}  `}</Text>
      <Text dimColor>{sign}</Text>
      <Highlighted text={fitted(text, room - sign.length)} spans={spans} isDim />
    </Text>
  );
}
