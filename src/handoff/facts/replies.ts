import { type Report, reportIn } from '../language/reports.ts';
import { type Subject, subjectOf } from '../language/words.ts';
import type { EntryOf } from './conversation.ts';
import { memoised } from './memoised.ts';

const THINKING = /<thinking>[\s\S]*?(?:<\/thinking>|$)/g;
/** Instructions to an agent's own interface, such as `::git-push{…}`. */
const DIRECTIVE = /^::[\w-]+\{.*\}$/gm;
const FILE_LINK = /\[([^\]\n]{1,200})\]\((?!https?:)[^)\n]{1,400}\)/g;

type Reply = EntryOf<'reply'>;

/** A reply as its reader saw it. */
export const spoken = memoised(({ text }: Reply): string =>
  text.replace(THINKING, '').replace(DIRECTIVE, '').replace(FILE_LINK, '$1').trim(),
);

export const reportOf = memoised((reply: Reply): Report => reportIn(spoken(reply)));

export const subjectsReported = memoised((reply: Reply): Record<'done' | 'notDone', Subject[]> => {
  const { done, notDone } = reportOf(reply);
  return { done: done.map(subjectOf), notDone: notDone.map(subjectOf) };
});
