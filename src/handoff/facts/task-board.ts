import type { SourcePointer, TaskStatus } from '../../transcript/events.ts';
import type { Conversation, EntryOf } from './conversation.ts';

/** A task, todo or plan step that the agent recorded with a tool. */
export interface RecordedTask {
  subject: string;
  detail?: string;
  status: TaskStatus;
  source: SourcePointer;
}

export interface TaskBoard {
  open: RecordedTask[];
  done: RecordedTask[];
  /** Open when a /clear took the board away. No tool will close them now. */
  leftBehind: { task: RecordedTask; order: number }[];
  /** Every task that was completed or removed, with the `order` of that. A subagent's counts as the latest. */
  closed: { subject: string; order: number }[];
  /** The turn in which it was last updated. */
  turn: number;
  /** Whether the agent has since ended a turn of work without updating it. */
  isStale: boolean;
}

type Change = EntryOf<'task' | 'task-list' | 'next-session'>;

function isOpen({ status }: Pick<RecordedTask, 'status'>): boolean {
  return status === 'pending' || status === 'active';
}

/** A subagent's changes are read after its parent's, whenever they were made. */
function changesIn(conversation: Conversation): Change[] {
  const tasks = conversation.all('task');
  const own = [...tasks.filter(({ isAside }) => !isAside), ...conversation.all('task-list')];
  const changes: Change[] = [...own, ...conversation.all('next-session')].sort((a, b) => a.order - b.order);
  for (const aside of tasks.filter(({ isAside }) => isAside)) {
    const later = changes.findIndex(({ at = 0 }) => at > (aside.at ?? 0));
    changes.splice(later < 0 ? changes.length : later, 0, aside);
  }
  return changes;
}

export function taskBoardOf(conversation: Conversation): TaskBoard {
  const leftBehind: TaskBoard['leftBehind'] = [];
  const closed: TaskBoard['closed'] = [];
  let tasks = new Map<string, RecordedTask>();
  /** Sessions can be set to share one board. */
  let previous = tasks;
  let updatedAt = 0;
  let turn = 0;
  for (const change of changesIn(conversation)) {
    const { source, at = 0, order } = change;
    if (change.type === 'next-session') {
      leftBehind.push(...[...tasks.values()].filter(isOpen).map((task) => ({ task, order })));
      [previous, tasks] = [tasks, new Map()];
      continue;
    }
    updatedAt = at;
    if (!change.isAside) turn = change.turn.number;
    if (change.type === 'task-list') {
      const wasClosed = new Set([...tasks.values()].filter((task) => !isOpen(task)).map(({ subject }) => subject));
      for (const task of change.tasks)
        if (!isOpen(task) && !wasClosed.has(task.subject)) closed.push({ subject: task.subject, order });
      tasks = new Map(change.tasks.map((task, index) => [`step ${index}`, { ...task, source }]));
      continue;
    }
    const old = change.created ? undefined : (tasks.get(change.key) ?? previous.get(change.key));
    const { subject = old?.subject, detail = old?.detail, status = old?.status ?? 'pending' } = change;
    if (!subject) continue;
    tasks.set(change.key, { subject, detail, status, source: old?.source ?? source });
    if (!isOpen({ status }) && (!old || isOpen(old)))
      closed.push({ subject, order: change.isAside ? Infinity : order });
  }
  const all = [...tasks.values()];
  const concludedAt = conversation.conclusions.at(-1)?.reply.at ?? 0;
  const isStale = conversation.all('file-change').some(({ at = 0 }) => at > updatedAt && at < concludedAt);
  return {
    open: all.filter(isOpen),
    done: all.filter(({ status }) => status === 'done'),
    leftBehind,
    closed,
    turn,
    isStale,
  };
}
