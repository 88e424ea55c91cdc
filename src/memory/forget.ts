import type { Project } from '../git/project.ts';
import { orUndefined } from '../platform/failure.ts';
import { forgottenSessions } from '../store/exclusion-log.ts';
import type { Forgetting, Sayings } from '../transcript/sayings.ts';
import { lessonsPath } from './lessons-file.ts';
import { keyOf, type Ledger } from './lessons-ledger.ts';
import { isPooled, isStateOf, type Memo, wordsOf } from './memo.ts';
import { listLessonsFiles } from './memory-files.ts';
import { reviseLedgers, reviseLessonsFiles, reviseMemos } from './revise.ts';
import type { MemoryStore, Report } from './store.ts';
import { exclusively } from './writing.ts';

/** The project that a shared note is from. */
const LABEL = /^\([^()]{1,100}\) /;
const QUOTATION = /`[^`]{1,300}`|“[^“”]{1,300}”/g;

/** Takes a session out of every tier of a store, and out of the lessons. Gives the files that changed. */
export function forgetInMemory(
  store: MemoryStore,
  forgetting: Forgetting,
  project: Project | undefined,
  report: Report,
): Promise<string[]> {
  return exclusively(store, async () => [
    ...(await reviseMemos(store, (memo) => bodyWithout(forgetting, memo), report)),
    ...forgetLessons(store, forgetting, project, report),
  ]);
}

/** For what another machine sends back. Needs the store's lock. */
export async function removeForgottenStates(store: MemoryStore, report: Report): Promise<void> {
  const forgotten = forgottenSessions();
  if (forgotten.length === 0) return;
  await reviseMemos(store, (memo) => (forgotten.some((id) => isStateOf(memo, id)) ? '' : memo.body), report);
}

function bodyWithout({ id, sayings, heirs }: Forgetting, memo: Memo): string {
  const { body } = memo;
  if (isPooled(memo)) return withoutLines(body, (line) => isSaid(sayings, line));
  if (isStateOf(memo, id)) return '';
  for (const [heir, inherited] of heirs) if (isStateOf(memo, heir)) return inherited.takenFrom(body);
  const namesNoSession = memo.sessionId === undefined || isStateOf(memo, 'active');
  return namesNoSession && sayings.makeUp(body) ? '' : body;
}

function forgetLessons(
  store: MemoryStore,
  forgetting: Forgetting,
  project: Project | undefined,
  report: Report,
): string[] {
  const { id, sayings, heirs } = forgetting;
  const isTaught = (text: string, session: string | undefined): boolean => {
    const theirs = session === undefined ? sayings : heirs.get(session);
    return session === id || (theirs !== undefined && isSaid(theirs, text));
  };
  const kept: Ledger['kept'] = [];
  const answered = new Set<string>();
  const ledgers = reviseLedgers((ledger) => {
    kept.push(...ledger.kept);
    for (const key of ledger.settled) answered.add(key);
    ledger.offered = ledger.offered.filter(({ text, session }) => !isTaught(text, session));
    ledger.seen = ledger.seen.filter(([, conversation]) => !conversation.includes(id));
  }, report);

  const ours = listLessonsFiles(store);
  const isToGo = (line: string, path: string): boolean => {
    const key = keyOf(line);
    const session = kept.findLast((entry) => entry.key === key && entry.path === path)?.session;
    // In a file of the user's own, only a line that we put there.
    return (session !== undefined || answered.has(key) || ours.includes(path)) && isTaught(line, session);
  };
  const current = project && orUndefined(() => lessonsPath(store, project));
  const paths = [...ours, ...kept.map(({ path }) => path), ...(current ? [current] : [])];
  const files = reviseLessonsFiles(paths, (text, path) => withoutLines(text, (line) => isToGo(line, path)), report);
  return [...ledgers, ...files];
}

/** A mended failure is mostly our wording, round what it quotes. */
function isSaid(sayings: Sayings, line: string): boolean {
  const quotations = line.match(QUOTATION) ?? [];
  const quotesIt = quotations.length > 1 && quotations.every((quotation) => sayings.makeUp(quotation));
  return quotesIt || sayings.makeUp(wordsOf(line).replace(LABEL, ''));
}

function withoutLines(text: string, isToGo: (line: string) => boolean): string {
  return text
    .split(/(?<=\n)/)
    .filter((line) => !isToGo(line))
    .join('');
}
