import { isAbsolute } from 'node:path';
import { someOf } from '../../text/wording.ts';
import type { Forgotten } from './forget-session.ts';

const MOST_NAMED = 5;

/** What was done, and then a line for each place that may still have the words. */
export function forgettingReport(id: string, forgotten: Forgotten): string[] {
  if (isAbsolute(id)) return [`Forgot ${id}: it is out of search. The file is left as it is.`];
  const { transcripts, heirs, earlier, bundles, repositories, isRunning } = forgotten;
  const named = (what: string, names: string[]): string[] =>
    names.length > 0 ? [`${what}: ${someOf(names, MOST_NAMED)}`] : [];
  const unreached = [
    ...named("the agent's own transcript", transcripts),
    ...named('the transcripts of the sessions that took over its work (forget a fork by its own id)', heirs),
    ...named('the earlier sessions of the same conversation, each forgotten by its own id', earlier),
    ...named('the bundles that were exported', bundles),
    ...named("the git history of the memory store, and its remote's", repositories),
    ...(isRunning ? ['a running session that has its words: forget it again when that has ended'] : []),
    "a sync client's history, backups, and whatever else was exported, pushed or posted",
  ];
  return [
    `Forgot ${id}: it is out of search, handoffs, journals, state, lessons and memory. Out of reach:`,
    ...unreached.map((line) => `- ${line}`),
  ];
}

/** The same in one line, for the picker. */
export function forgettingNotice(all: readonly Forgotten[]): string {
  const any = (has: (forgotten: Forgotten) => boolean, what: string): string[] => (all.some(has) ? [what] : []);
  const unreached = [
    ...any(({ transcripts, heirs }) => transcripts.length + heirs.length > 0, "the agent's transcripts"),
    ...any(({ earlier }) => earlier.length > 0, 'the sessions before it'),
    ...any(({ repositories }) => repositories.length > 0, "the store's git history"),
    ...any(({ isRunning }) => isRunning, 'a running session'),
    'what was exported or synced',
  ];
  return `Forgotten. Out of reach: ${unreached.join(', ')}.`;
}
