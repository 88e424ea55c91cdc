// Section D.

import { counted } from '../../text/wording.ts';
import type { JobKind } from '../../transcript/events.ts';
import type { Result } from '../facts/checks.ts';
import type { EntryOf } from '../facts/conversation.ts';
import type { Facts } from '../facts/facts.ts';
import { shownPath } from '../facts/paths.ts';
import type { Plan } from '../facts/plan.ts';
import { runOf } from '../facts/runs.ts';
import type { TaskBoard } from '../facts/task-board.ts';
import { idOf, makeItem } from '../item.ts';
import type { Handoff, Item } from '../model.ts';
import { checkCode, checkLine, clipped, gistOf, quoted, withoutBlankLines } from './quoting.ts';
import { commandKey } from './task-items.ts';

const DONE_SHOWN = 8;

export const JOB_NAMES: Record<JobKind, string> = {
  command: 'Background command',
  subagent: 'Subagent',
  cron: 'Cron job',
  'wake-up': 'Wake-up',
};
export const APPROVED_PLAN = 'Approved plan';
const BREAKS = {
  interrupt: 'The user interrupted the last turn.',
  error: 'The last turn ended in an API error, so its work may be half done.',
};
const PLAN_MODE = 'Plan mode is on: change nothing until the user approves a plan.';
const STALE_BOARD = 'The agent finished a turn of work without updating its task list, so some of A may be done.';
const OUTCOMES = { passed: 'passed', failed: 'failed', unknown: 'gave no clear result' };

export function inFlightItems({ standing, board, jobs, checks, plan, directory }: Facts): Item[] {
  const { questions, brokenBy, mode } = standing;
  const items = [
    ...questions.map(({ text, source }) =>
      makeItem('state', `Waiting for the user to answer: ${clipped(text, 600)}`, { source }),
    ),
    brokenBy && makeItem('state', BREAKS[brokenBy.cause], { source: brokenBy.source }),
    mode?.mode && makeItem('state', modeText(mode.mode), { source: mode.source }),
    board.isStale && board.open.length > 0 && makeItem('state', STALE_BOARD, { source: board.open[0]?.source }),
    ...jobs.running.map(jobItem),
    ...checks.results.map((result) => resultItem(result, directory)),
    ...checks.failedEdits.map(({ path, reason, source }) =>
      makeItem('failure', `An edit of ${shownPath(path, directory)} failed: ${quoted(reason, 160)}`, {
        key: `edit ${path}`,
        source,
      }),
    ),
    board.done.length > 0 && (board.open.length > 0 || board.turn === standing.turn) && progressItem(board),
    plan && planItem(plan),
  ];
  return items.flatMap((item) => item || []);
}

export function endedIds({ jobs, checks }: Facts): string[] {
  const keys = checks.mended.map((entry) =>
    entry.type === 'command' ? commandKey(entry.command) : `edit ${entry.path}`,
  );
  return [
    ...jobs.endedIds.slice(-200).map((id) => idOf('job', id)),
    ...keys.flatMap((key) => [idOf('failure', key), idOf('task', key)]),
  ];
}

function modeText(mode: string): string {
  return mode === 'plan' ? PLAN_MODE : `Permission mode: ${mode}.`;
}

/** For the conversation after a /clear, which may be the user's very way of approving the plan. */
export function withoutPlanMode(handoff: Handoff): Handoff {
  const planMode = idOf('state', PLAN_MODE);
  return { ...handoff, items: handoff.items.filter(({ id }) => id !== planMode) };
}

function jobItem({ id, kind, description, schedule, outputFile, source }: EntryOf<'job-start'>): Item {
  const status = kind === 'cron' || kind === 'wake-up' ? `scheduled${schedule ? `, ${schedule}` : ''}` : 'running';
  const text = `${JOB_NAMES[kind]} ${id} (${status}): ${clipped(description, 200)}${outputFile ? `; output in ${outputFile}` : ''}`;
  return makeItem('job', text, { key: id, source });
}

function resultItem({ run, verdict, isCheck, isInDoubt, filesChangedSince }: Result, directory: string): Item {
  const folder = shownPath(runOf(run).work[0]?.directory ?? directory, directory);
  const place = folder === directory || folder === '.' ? '' : ` in ${folder}`;
  const code = run.exitCode === undefined ? '' : ` (exit ${run.exitCode})`;
  const gist = gistOf(run.output, verdict === 'failed');
  const since =
    filesChangedSince > 0
      ? ` ${counted(filesChangedSince, 'file')} ${filesChangedSince === 1 ? 'has' : 'have'} changed since.`
      : ' No file has changed since.';
  const what = `${checkCode(run, 160)}${place} ${OUTCOMES[verdict]}${code} in turn ${run.turn.number}.`;
  const head = what + (isCheck ? since : '') + (isInDoubt ? ' A later run gave no clear result.' : '');
  const text = gist ? `${head} ${quoted(gist, verdict === 'failed' ? 300 : 100)}` : head;
  return makeItem(verdict === 'failed' ? 'failure' : 'check', text, {
    key: commandKey(run.command),
    head: head.length,
    source: run.source,
    ...(isCheck && { check: { command: checkLine(run, 160), verdict, filesChangedSince } }),
  });
}

/** The open steps are only counted: if the user drops one from A, it must not live on here. */
function progressItem({ done, open }: TaskBoard): Item {
  const active = open.filter(({ status }) => status === 'active').length;
  const counts = [active > 0 && `▶ ${active}`, open.length > active && `☐ ${open.length - active}`].filter(Boolean);
  const state =
    open.length > 0 ? `${done.length} of ${done.length + open.length} done, ${counts.join(' and ')} in A` : 'all done';
  const steps = done.slice(-DONE_SHOWN).map(({ subject }) => `✓ ${clipped(subject, 80)}`);
  return makeItem('plan', `Plan, ${state}: ${steps.join('; ')}`, { key: 'board', source: done.at(-1)?.source });
}

function planItem({ entry, text, title, state, workedUntil }: Plan): Item {
  const name = `${title ? ` ${quoted(title, 100)}` : ''} of turn ${entry.turn.number}${entry.path ? `, at ${entry.path}` : ''}`;
  const paused = workedUntil ? ` The agent last stopped work on it in turn ${workedUntil}.` : '';
  const head = {
    proposed: `Proposed plan${name}, not approved in this conversation:`,
    'under-way': `${APPROVED_PLAN}${name}, being carried out.${paused}`,
    finished: `Finished in turn ${workedUntil}: the plan${name}.`,
    'set-aside': `Set aside, and not seen to be finished: the plan${name}.`,
  }[state];
  const isLive = state === 'proposed' || state === 'under-way';
  return makeItem('plan', isLive ? `${head}\n${withoutBlankLines(text)}` : head, {
    key: entry.text,
    head: head.length,
    source: entry.source,
  });
}
