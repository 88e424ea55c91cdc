import type { Handoff, Item } from '../../handoff/model.ts';
import { topicOf } from '../../handoff/topics.ts';
import { safeText } from '../../secrets/redact.ts';
import { shorten } from '../../text/shorten.ts';
import { localTimestamp } from '../../text/timestamp.ts';

/** Bonfire takes bodies of under 4,000 characters. */
const LONGEST_BODY = 3999;
const LONGEST_LINE = 600;

export interface Episode {
  /** Posting a name again updates its episode, so a second export of a session adds no duplicates. */
  name: string;
  body: string;
}

/** The summary, each open task and each decision. Each body stands alone, since the graph reads them one by one. */
export function episodesOf({ origin, items }: Handoff, project: string, now: Date): Episode[] {
  const date = localTimestamp(now).slice(0, 10);
  const kept = items.filter(({ dropped, done }) => !dropped && !done);
  const tasks = kept.filter(({ section }) => section === 'A');
  const decisions = kept.filter(({ section }) => section === 'B');
  const linesOf = (label: string, listed: Item[]): string[] =>
    listed.map(({ text }) => `${label}: ${shorten(text, LONGEST_LINE)}`);
  const about = (topic: Item['topic']): Item[] => kept.filter((item) => topicOf(item) === topic);
  const summary = [
    `A ${origin.agent} session in ${project} was handed off on ${date}.`,
    ...linesOf('Goal', about('goal')),
    ...linesOf('Where things stand', [...about('reply'), ...about('standing')].slice(-1)),
    ...linesOf('Note', about('insight')),
    ...linesOf('Open task', tasks),
    ...linesOf('Changed', about('changed-file')),
  ];
  const episode = (part: string, body: string): Episode => ({
    name: `session:${date}:${origin.sessionId}:${part}`,
    body: shorten(safeText(body), LONGEST_BODY),
  });
  return [
    episode('summary', summary.join('\n')),
    ...tasks.map(({ text }, index) => episode(`task-${index + 1}`, `Open task in ${project} on ${date}: ${text}`)),
    ...decisions.map(({ text }, index) =>
      episode(`decision-${index + 1}`, `Decided in ${project} on ${date}: ${text}`),
    ),
  ];
}
