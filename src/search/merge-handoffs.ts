import { AGENTS } from '../agents/registry.ts';
import { annotate, type Snapshot, snapshotOf } from '../handoff/edits/annotations.ts';
import { Journal } from '../handoff/edits/journal.ts';
import { idOf } from '../handoff/item.ts';
import type { Handoff, Item } from '../handoff/model.ts';
import { inPrintedOrder } from '../handoff/render/render.ts';
import { inReadingOrder } from '../handoff/topics.ts';
import { Failure } from '../platform/failure.ts';
import { shorten } from '../text/shorten.ts';
import type { Entry } from './entry.ts';
import { journalCalled } from './journal-name.ts';
import type { PastHandoff } from './recollect.ts';

const TITLE_IN_LEGEND = 60;

export interface Composition {
  snapshot: Snapshot;
  journal: Journal;
}

/**
 * One handoff to review, out of those chosen. A whole one shares its edits with its session. A merger, or a list of
 * tasks alone, starts from those edits and keeps its own apart.
 */
export function compose(chosen: readonly PastHandoff[], part: 'whole' | 'tasks'): Composition {
  const [only, ...others] = chosen;
  if (!only) throw new Failure('Choose a session first.');
  if (others.length === 0 && part === 'whole') {
    const { handoff, status } = only.snapshot;
    const items = [only.situation, ...handoff.items];
    return { snapshot: { handoff: { ...handoff, items }, status }, journal: journalCalled(only.journal) };
  }

  const parts = chosen.map(({ entry, snapshot, journal, situation }) => {
    const items = inPrintedOrder(annotate(snapshot, journalCalled(journal).annotations).items);
    return { entry, situation, items: items.filter(({ section }) => part === 'whole' || section === 'A') };
  });
  if (parts.every(({ items }) => items.length === 0)) throw new Failure('No task was left open there.');
  const items = parts.flatMap(({ entry, situation, items }, index) =>
    others.length === 0 ? [situation, ...items] : sourced(entry, situation, items, index + 1),
  );
  const handoff: Handoff = { origin: originOf(only, others), items: inReadingOrder(items) };
  return {
    snapshot: snapshotOf(handoff),
    journal: Journal.ofSavedHandoff(idOf(part, chosen.map(({ entry }) => entry.id).join(' '))),
  };
}

/** Each item starts with its source's number, where no budget cuts it, and section C says which source that is. */
function sourced(entry: Entry, situation: Item, items: readonly Item[], number: number): Item[] {
  const agent = AGENTS.find(({ id }) => id === entry.agent)?.name;
  const name = [agent, entry.kind, entry.id, entry.directory && `in ${entry.directory}`].filter(Boolean).join(' ');
  const text = `is ${name}: "${shorten(entry.title, TITLE_IN_LEGEND)}". ${situation.text}`;
  return [{ ...situation, text, pinned: true }, ...items].map((item) => ({
    ...item,
    id: `${item.id}-from-${number}`,
    text: `[${number}] ${item.text}`,
    head: item.head && item.head + `[${number}] `.length,
    // Several tasks cannot all be the one in progress.
    active: item.active && number === 1,
  }));
}

function originOf(first: PastHandoff, others: readonly PastHandoff[]): Handoff['origin'] {
  if (others.length === 0) return first.snapshot.handoff.origin;
  const origins = [first, ...others].map(({ snapshot }) => snapshot.handoff.origin);
  const distinct = (field: 'machine' | 'agent' | 'directory'): string[] =>
    [...new Set(origins.map((origin) => origin[field]))].filter(Boolean);
  const [directory = '', ...elsewhere] = distinct('directory');
  return {
    machine: distinct('machine').join(' and '),
    agent: distinct('agent').join(' and '),
    sessionId: origins.map(({ sessionId }) => sessionId.slice(0, 8)).join('+'),
    directory: elsewhere.length === 0 ? directory : '',
    transcript: '',
  };
}
