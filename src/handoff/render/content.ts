import type { GitState } from '../../git/git-state.ts';
import type { HandoffOptions } from '../../settings/handoff-options.ts';
import type { EntryOf } from '../facts/conversation.ts';
import type { Facts } from '../facts/facts.ts';
import type { FixedFailure } from '../facts/fixed-failures.ts';
import { shownPath } from '../facts/paths.ts';
import { idOf, makeItem, recordOf } from '../item.ts';
import type { Handoff, Item } from '../model.ts';
import { inReadingOrder } from '../topics.ts';
import { fileItems } from './file-items.ts';
import { gitItems } from './git-items.ts';
import { headerItems } from './header-items.ts';
import { endedIds, inFlightItems } from './in-flight-items.ts';
import { logItems } from './log-items.ts';
import { clipped, gistOf, inlineCode, quoted } from './quoting.ts';
import { finishedTaskIds, taskItems } from './task-items.ts';

/** Puts the facts into words. */
export function contentOf(facts: Facts, git: GitState, options: HandoffOptions): Omit<Handoff, 'origin'> {
  const { rules, inherited, standing, directory } = facts;
  const finished = [
    ...finishedTaskIds(facts),
    ...endedIds(facts),
    ...rules.lifted.map(({ text }) => idOf('rule', text)),
    ...inherited.ended.map(({ id }) => id),
  ];
  const items = [
    ...headerItems(facts),
    ...taskItems(facts),
    ...inherited.open.filter(({ kind }) => kind !== 'task'),
    ...rules.standing.map(({ text, source }) => makeItem('rule', text, { source })),
    ...gitItems(git, facts.changed),
    ...inFlightItems(facts),
    ...fileItems(facts),
    ...inherited.log,
    ...logItems(facts, options),
    // A pinned task from a handoff whose journal we may not have stays, ticked.
    ...facts.followUps.finished.flatMap((task) =>
      task.from === 'handoff' && task.item.pinned && !task.isWatched ? { ...task.item, active: false, done: true } : [],
    ),
  ];
  return {
    items: inReadingOrder(firstOfEachId(items)),
    position: { turn: standing.turn, record: recordOf(standing.latest ?? {}) ?? '' },
    finished,
    received: facts.received,
    recalls: facts.recalls,
    mends: facts.mends.map((mend) => mendText(mend, directory)),
  };
}

function firstOfEachId(items: readonly Item[]): Item[] {
  const byId = new Map<string, Item>();
  for (const item of items) if (item.text !== '' && !byId.has(item.id)) byId.set(item.id, item);
  return [...byId.values()];
}

function mendText({ failure, steps, success }: FixedFailure, directory: string): string {
  // A command's variables stay: they may be all that changed.
  const code = ({ command }: EntryOf<'command'>): string =>
    inlineCode(clipped(command.replace(/^\s*cd \S+ *&&\s*/, ''), 100));
  const done = steps.map((step) =>
    step.type === 'command' ? `running ${code(step)}` : `editing ${clipped(shownPath(step.path, directory), 80)}`,
  );
  const gist = gistOf(failure.output, true);
  const how = done.length > 0 ? `after ${done.join(', ')}` : `as ${code(success)}`;
  return `${code(failure)} failed${gist && ` with ${quoted(gist, 120)}`}, and passed ${how}.`;
}
