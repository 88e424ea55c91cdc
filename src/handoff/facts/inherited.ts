import type { Item } from '../model.ts';
import type { CarriedItem } from './carried.ts';
import type { Conversation } from './conversation.ts';
import { STEPS } from './log.ts';
import { covers, runOf } from './runs.ts';

/** What still stands of the handoffs whose own sessions cannot be read. */
export interface Inherited {
  header: Item[];
  log: Item[];
  open: Item[];
  ended: Item[];
}

export function inheritedOf(conversation: Conversation, directory: string): Inherited {
  const { unread } = conversation;
  const { header = [], log = [] } = unread.find(({ opens }) => opens) ?? {};
  const isKept = ({ log }: Item): boolean =>
    log?.role !== 'call' || conversation.current.number - log.turn < STEPS.turnsIfConcluded;
  const inherited: Inherited = { header, log: log.filter(isKept), open: [], ended: [] };
  for (const { others, order } of unread) {
    const isLater = (entry: { order: number }): boolean => entry.order > order;
    const hasEnded = ({ until, item }: CarriedItem): boolean => {
      switch (until.what) {
        case 'conclusion':
          return conversation.conclusions.some(({ reply, usedTools }) => isLater(reply) && usedTools);
        case 'next-plan':
          return conversation.all('plan').some(isLater);
        case 'job-end':
          return conversation.all('job-end').some(({ id }) => id === until.id);
        case 'run-again': {
          // A pass says whether files have changed since, which the next edit makes untrue.
          if (item.topic === 'check' && conversation.all('file-change').some(isLater)) return true;
          const { work } = runOf({ command: until.command, outcome: 'failed', output: '', directory });
          const runs = conversation
            .all('command')
            .filter(isLater)
            .flatMap((command) => runOf(command).work);
          return work.some((old) => runs.some((run) => covers(run, old)));
        }
        default:
          return false;
      }
    };
    for (const carried of others) inherited[hasEnded(carried) ? 'ended' : 'open'].push(carried.item);
  }
  return inherited;
}
