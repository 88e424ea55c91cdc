import type { Conversation, EntryOf } from './conversation.ts';
import { invocationsOf, isCheck } from './shell.ts';

const MOST_JOBS = 30;
/** A failed job stays a task for this many turns, or until it is run again. */
const TURNS_OWED = 3;
const HOUR_MS = 3_600_000;
/** Not every end of a command is recorded. After this many turns and hours, one that ends by itself has ended. */
const QUIET = { turns: 2, hours: 1, hoursIfServing: 48 };
const COMMANDS_PER_CHECK = 40;
const SERVES =
  /watch|serve|\bdev\b|\bstart\b|\bup\b|tail -f|port-forward|\b(?:dotnet|go|cargo|flask) run\b|bootRun|[gu]vicorn/i;

type Start = EntryOf<'job-start'>;

export interface Jobs {
  running: Start[];
  failed: { start: Start; end: EntryOf<'job-end'>; isRetried: boolean }[];
  endedIds: string[];
}

/** Background commands, subagents, crons and wake-ups. */
export function jobsOf(conversation: Conversation): Jobs {
  const starts = conversation.all('job-start');
  const ends = new Map(conversation.all('job-end').map((end) => [end.id, end]));
  const jobs: Jobs = { running: [], failed: [], endedIds: [] };
  for (const start of new Map(starts.map((job) => [job.id, job])).values()) {
    const end = ends.get(start.id);
    if (!end || end.order < start.order) {
      if (!hasGoneQuiet(start, conversation)) jobs.running.push(start);
      continue;
    }
    jobs.endedIds.push(start.id);
    if (!end.failed || !conversation.isOwn(end) || conversation.current.number - end.turn.number >= TURNS_OWED)
      continue;
    const isRetried = [...conversation.all('command'), ...starts].some(
      (run) => run.order > end.order && start.description.endsWith('command' in run ? run.command : run.description),
    );
    jobs.failed.push({ start, end, isRetried });
  }
  return { ...jobs, running: jobs.running.slice(-MOST_JOBS) };
}

function hasGoneQuiet({ kind, description, turn, order, at }: Start, conversation: Conversation): boolean {
  if (kind !== 'command') return false;
  const serves = SERVES.test(description);
  const hours = ((conversation.latest?.at ?? 0) - (at ?? Number.POSITIVE_INFINITY)) / HOUR_MS;
  if (
    conversation.current.number - turn.number >= QUIET.turns &&
    hours >= (serves ? QUIET.hoursIfServing : QUIET.hours)
  )
    return true;
  const isOutrun = (conversation.all('command').at(-COMMANDS_PER_CHECK)?.order ?? 0) > order;
  return !serves && isOutrun && invocationsOf(description).some(isCheck);
}
