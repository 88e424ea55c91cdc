import { projectAt } from '../git/project.ts';
import { isProtected, isUsersMessage } from '../handoff/item.ts';
import type { Handoff, Item } from '../handoff/model.ts';
import { forgottenSessions } from '../store/exclusion-log.ts';
import { oneLine } from '../text/plain-text.ts';
import type { SessionStatus } from '../transcript/session-stats.ts';
import { isFarewell } from './farewell.ts';
import { keptItems } from './kept-items.ts';
import { ALL_SHARED, sharedWords, writeLastState } from './remember.ts';
import type { MemoryStore, Report } from './store.ts';
import { workingState } from './working-state.ts';

/** Prompts, replies and tool calls. A question or two, answered, come to less. */
const LEAST_ACTIVITY = 6;
/** How long the goodbyes may go on after the skill has written. */
const PARTING_MS = 3_600_000;
const SKILL_COMMAND = /^.*\bmemory write\b.*--end-session/;

export interface EndedSession {
  /** With the user's marks. */
  handoff: Handoff;
  status: Pick<SessionStatus, 'activity' | 'lastReplyAt'>;
  headless?: boolean;
}

export type Ending =
  { type: 'written'; path: string } | { type: 'skipped'; reason: 'headless' | 'trivial' | 'remembered' | 'forgotten' };

/** Leaves what a session knew for the next one in its project. Doing so twice changes nothing. */
export async function endSession(store: MemoryStore, session: EndedSession, report: Report): Promise<Ending> {
  const { origin } = session.handoff;
  const forgotten = forgottenSessions();
  if (forgotten.includes(origin.sessionId)) return { type: 'skipped', reason: 'forgotten' };
  const all = keptItems(session.handoff.items, forgotten);
  const items = all.filter((item) => !isMessage(item) || !isFarewell(item.text));
  const wasAsked = items.length < all.length && items.some(isMessage);
  if (!wasAsked && session.headless) return { type: 'skipped', reason: 'headless' };
  if (!wasAsked && isTrivial(items, session.status.activity)) return { type: 'skipped', reason: 'trivial' };

  const project = projectAt(origin.directory);
  const shared = sharedWords(store, project);
  const unshared = items.filter(({ text }) => !shared.has(oneLine(text)));
  const body = workingState(unshared, store.settings.privateBudget) || ALL_SHARED;
  const entry = { project, body, sessionId: origin.sessionId };
  const { lastReplyAt } = session.status;
  const unchangedSince = lastReplyAt && lastReplyAt - (modelHadLastWord(all) ? PARTING_MS : 0);
  const path = await writeLastState(store, { ...entry, unchangedSince }, report);
  return path === undefined ? { type: 'skipped', reason: 'remembered' } : { type: 'written', path };
}

function isMessage(item: Item): boolean {
  return item.kind === 'goal' || isUsersMessage(item);
}

function isTrivial(items: Item[], activity: number): boolean {
  const matters = (item: Item): boolean =>
    isProtected(item) || item.kind === 'changed-file' || item.kind === 'rule' || (item.kind === 'task' && activity > 1);
  return activity < LEAST_ACTIVITY && !items.some(matters);
}

/** The skill has run, and at most a word of thanks has followed. The model's account is better than an extract. */
function modelHadLastWord(items: Item[]): boolean {
  const written = items.findLast(
    ({ log, text, head }) => log && !log.failed && SKILL_COMMAND.test(text.slice(0, head ?? 0)),
  )?.source;
  if (!written) return false;
  const later = items.filter(
    ({ source }) => source?.transcript === written.transcript && source.offset > written.offset,
  );
  const moreWork = later.some(({ kind }) => kind === 'changed-file' || kind === 'rule');
  return !moreWork && later.filter(isUsersMessage).length <= 1;
}
