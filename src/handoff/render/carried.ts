// The one place where a handoff's wording is read back: out of a transcript, in which text is all that there is.

import { ELLIPSIS } from '../../text/shorten.ts';
import type { EventOf, FileChange } from '../../transcript/events.ts';
import type { Carried, CarriedItem } from '../facts/carried.ts';
import { idOf, makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import { inHeader } from '../topics.ts';
import { LIST_LEADS } from './file-items.ts';
import { APPROVED_PLAN, JOB_NAMES } from './in-flight-items.ts';
import { type FoundHandoff, findHandoff, itemsOf } from './parse.ts';
import { CHECK_LEAD, commandKey, DUTIES, PLAN_TASK, REQUEST_LEADS } from './task-items.ts';

const FILE = /^(.+?) \((added|updated|deleted)\)(?::|$)/;
const MEMORY_FILE = /^Memory file, (new|updated|deleted): (.+)$/;
// eslint-disable-next-line local/no-rescanned-opening -- anchored, with one loop
const JOB = new RegExp(`^(?:${Object.values(JOB_NAMES).join('|')}) (\\S+) \\((?:running|scheduled)`);
// eslint-disable-next-line local/no-rescanned-opening -- anchored, and the command's length is bounded
const COMMAND = new RegExp(`^(?:${CHECK_LEAD})?(\`{1,2}) ?(.{1,400}?) ?\\1(?: in \\S+)?(?: (failed|passed|gave)| -|$)`);
const PASSING_LEADS = [...Object.values(REQUEST_LEADS).map((lead) => `${lead} “`), ...Object.values(DUTIES), PLAN_TASK];
const LOG_TOPICS: readonly Item['topic'][] = ['log', 'message', 'reply', 'command'];

/** Nothing, unless the text holds one of our handoffs. */
export function carriedIn(
  { text, source }: EventOf<'injected'>,
  canRead: (sessionId: string) => boolean,
): Carried | undefined {
  const handoff = findHandoff(text);
  if (!handoff) return undefined;
  const isRead = canRead(handoff.origin.sessionId);
  const items = itemsTakenFrom(handoff, isRead).map((item) => ({ ...item, source }));
  const lastTurn = Math.max(0, ...items.map(({ log }) => log?.turn ?? 0));
  const carried: Carried = {
    ...{ type: 'carried', id: handoff.id, purpose: handoff.purpose, isRead, lastTurn, source },
    ...{ tasks: [], rules: [], others: [], header: [], log: [], files: [], read: [], skills: [] },
  };
  for (const item of items) sortInto(carried, item);
  return carried;
}

function itemsTakenFrom({ entries, purpose, origin }: FoundHandoff, isRead: boolean): Item[] {
  // Only that it was given, so that it can be looked up again.
  if (purpose === 'reference') return [makeItem('insight', `Given as reference: session ${origin.sessionId}.`)];
  const items = itemsOf(isRead ? entries.filter(({ topic }) => topic === 'task') : entries);
  const setsToWork = (item: Item): boolean => inHeader(item) || item.section === 'A' || isApprovedPlan(item);
  return purpose === 'background' ? items.filter((item) => !setsToWork(item)) : items;
}

function isApprovedPlan({ section, text }: Item): boolean {
  return section === 'D' && text.startsWith(APPROVED_PLAN);
}

function sortInto(carried: Carried, item: Item): void {
  const { topic, text, section, pinned } = item;
  const other = (until: CarriedItem['until'], change: Partial<Item> = {}): void =>
    void carried.others.push({ item: { ...item, ...change }, until });
  const [, , command, outcome] = (section === 'A' || section === 'D' ? COMMAND.exec(text) : null) ?? [];
  const job = section === 'D' && JOB.exec(text)?.[1];
  const [, path, change] = (topic === 'changed-file' && FILE.exec(text)) || [];
  const [, memory, memoryPath] = MEMORY_FILE.exec(text) ?? [];

  if (inHeader(item)) carried.header.push(item);
  else if (LOG_TOPICS.includes(topic)) carried.log.push(item);
  else if (item.done) other({ what: 'never' });
  else if (command && (outcome || text.startsWith(CHECK_LEAD))) {
    const family = section === 'A' ? 'task' : outcome === 'failed' ? 'failure' : 'check';
    other(
      { what: 'run-again', command },
      { id: idOf(family, commandKey(command)), topic: family, kind: family === 'check' ? 'note' : family },
    );
  } else if (section === 'A' && !pinned && PASSING_LEADS.some((lead) => text.startsWith(lead)))
    other({ what: 'conclusion' });
  else if (section === 'A') carried.tasks.push({ ...item, recorded: item.origin !== 'drafted' });
  else if (job) other({ what: 'job-end', id: job }, { id: idOf('job', job), topic: 'job', kind: 'job' });
  else if (pinned || topic === 'insight') other({ what: 'never' });
  else if (topic === 'rule') carried.rules.push(item);
  else if (topic === 'decision')
    other({ what: 'never' }, item.origin === 'drafted' ? { asOf: item.asOf ?? carried.lastTurn } : {});
  else if (isApprovedPlan(item)) other({ what: 'next-plan' }, { topic: 'plan' });
  else if (path) carried.files.push({ path, change: change as FileChange });
  else if (memoryPath)
    carried.files.push({ path: memoryPath, change: memory === 'new' ? 'added' : (memory as FileChange), memory: true });
  else for (const list of ['read', 'skills'] as const) carried[list].push(...namesAfter(LIST_LEADS[list], text));
}

/** Less one that the budget cut. */
function namesAfter(lead: string, text: string): string[] {
  return text.startsWith(lead)
    ? text
        .slice(lead.length)
        .split(', ')
        .filter((name) => !name.includes(ELLIPSIS))
    : [];
}
