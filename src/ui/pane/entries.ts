// The pane's lists, in order: where the work stands first, then the files, then all that is not this handoff.
import { basename } from 'node:path';
import { STATUS_WORDS } from '../../agents/link/agent-link.ts';
import type { Item, Recall } from '../../handoff/model.ts';
import type { ArchiveEntry } from '../../lifecycle/archive.ts';
import type { LaunchRecord } from '../../lifecycle/launches.ts';
import { ageOf, inThousands } from '../../text/wording.ts';
import { markerOf } from '../kit/marker.ts';
import type { PaneEntryView, PaneListView } from '../view.ts';
import type { Group, GroupName, Overview, SessionOverview } from './overview.ts';
import type { PaneList, PaneListEntry } from './pane-list.ts';

/** What an entry stands for. */
export type Subject =
  | { type: 'item'; item: Item }
  | { type: 'recall'; recall: Recall }
  | { type: 'listed'; entry: PaneListEntry }
  | { type: 'running'; launch: LaunchRecord }
  | { type: 'archived'; entry: ArchiveEntry };

export interface Entry extends PaneEntryView {
  subject: Subject;
}

export interface List extends PaneListView {
  entries: Entry[];
}

/** A list with `whenEmpty` stays on show while it is empty. */
const GROUPS: Record<GroupName, Pick<List, 'title' | 'claim' | 'whenEmpty'>> = {
  goal: { title: 'Goal', claim: 'prose', whenEmpty: 'Your first request.' },
  standing: { title: 'Where it stands', claim: 'prose' },
  task: { title: 'Tasks', claim: 'work', whenEmpty: 'None open.' },
  pinned: { title: 'Pinned', claim: 'work' },
  rule: { title: 'Rules', claim: 'work' },
  check: { title: 'Checks', claim: 'work' },
  failure: { title: 'Failures', claim: 'rest' },
  job: { title: 'Jobs', claim: 'rest' },
  'changed-file': { title: 'Changed files', claim: 'rest' },
};
/** As git abbreviates them. */
const CHANGE_LETTERS = { added: 'A', updated: 'M', deleted: 'D' };

type Look = Omit<PaneEntryView, 'id'>;

function lookOfCheck({ command, verdict, filesChangedSince }: NonNullable<Item['check']>): Look {
  const isStale = filesChangedSince > 0;
  const text = command;
  if (verdict === 'failed') return { marker: '✗', text, tone: 'bad', note: isStale ? 'failed, edits since' : 'failed' };
  if (isStale) return { marker: '!', text, tone: 'warning', note: 'edits since' };
  return verdict === 'passed'
    ? { marker: '✓', text, tone: 'good', note: 'passed' }
    : { marker: '?', text, note: 'unclear' };
}

function lookOf(item: Item, { lost }: SessionOverview): Look {
  const { text, check, path, change, log, pinned, edited, topic, head, origin, gist } = item;
  if (lost.some(({ id }) => id === item.id)) return { marker: '!', text, tone: 'warning', note: 'cut' };
  if (check && !edited) return lookOfCheck(check);
  if (path && change) return { marker: pinned ? markerOf(item) : CHANGE_LETTERS[change], text: path, isPath: true };
  if (log) return { marker: markerOf(item), text: `Turn ${log.turn}: ${text}` };
  if (!pinned && (topic === 'goal' || topic === 'standing'))
    return { marker: '', text: (origin === 'extracted' && !edited && gist) || text };
  // A task's subject is enough to know it by.
  return {
    marker: topic === 'latest' ? '›' : markerOf(item),
    text: topic === 'task' && !edited ? text.slice(0, head) : text,
  };
}

function listOf(title: string, entries: Entry[], more?: Partial<List>): List {
  return { title, entries, total: entries.length, claim: 'rest', ...more };
}

function groupList({ name, items, total }: Group, session: SessionOverview): List {
  const entries = items.map(
    (item): Entry => ({ id: item.id, ...lookOf(item, session), subject: { type: 'item', item } }),
  );
  const hasEdits = session.groups.some((group) => group.name === 'changed-file' && group.total > 0);
  const aside = name === 'check' && total === 0 && hasEdits ? 'none run' : undefined;
  return { ...GROUPS[name], entries, total, aside };
}

function branchList({ name = 'detached', ahead, behind, dirty }: NonNullable<Item['branch']>): List {
  const facts = [ahead && `↑${ahead}`, behind && `↓${behind}`, `· ${dirty > 0 ? `${dirty} dirty` : 'clean'}`];
  return listOf('Branch', [], { claim: 'work', aside: [name, ...facts.filter(Boolean)].join(' ') });
}

function recallEntry(recall: Recall): Entry {
  const { failed, source } = recall;
  const turns = (from: number, to: number): string => (to > from ? `turns ${from} to ${to}` : `turn ${from}`);
  const text = 'query' in recall ? `“${recall.query}”` : turns(recall.from, recall.to);
  const id = `recall ${source.transcript} ${source.offset}`;
  return { id, marker: failed ? '✗' : '·', text, subject: { type: 'recall', recall } };
}

function sessionLists(session: SessionOverview): List[] {
  const { groups, branch, recalls } = session;
  return groups.flatMap((group) => [
    ...(group.name === 'check' && branch ? [branchList(branch)] : []),
    ...(group.name === 'changed-file' ? [listOf('Looked up', recalls.map(recallEntry))] : []),
    groupList(group, session),
  ]);
}

function runningEntry(launch: Overview['running'][number], ownBranch: string | undefined): Entry {
  const { pid, agentName, project, status, contextTokens, title, branch } = launch;
  const facts = [
    status && STATUS_WORDS[status],
    contextTokens && inThousands(contextTokens),
    branch !== ownBranch && branch,
    agentName,
  ];
  const text = [...facts, title ?? basename(project)].filter(Boolean).join(' · ');
  return { id: `running ${pid}`, marker: '●', text, subject: { type: 'running', launch } };
}

export function listsOf({ session, running, archive }: Overview, others: readonly PaneList[], now: number): List[] {
  const listed = (entry: PaneListEntry): Entry => {
    const { id, marker, text } = entry;
    return { id, marker, text, subject: { type: 'listed', entry } };
  };
  const archived = (entry: ArchiveEntry): Entry => {
    const marker = (entry.savedAt ? ageOf(Date.parse(entry.savedAt), now) : '?').padStart(3);
    return { id: entry.id, marker, text: entry.title, subject: { type: 'archived', entry } };
  };
  return [
    ...(session ? sessionLists(session) : []),
    ...others.map(({ title, entries }) => listOf(title, entries.map(listed))),
    listOf(
      'Running now',
      running.map((launch) => runningEntry(launch, session?.branch?.name)),
    ),
    listOf('Archive', archive.map(archived), { whenEmpty: 'Each handoff is kept here.' }),
  ].filter(({ total, whenEmpty, aside }) => total > 0 || whenEmpty || aside);
}
