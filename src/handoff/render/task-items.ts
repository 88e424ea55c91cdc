// Section A.
import { oneLine } from '../../text/plain-text.ts';
import type { Facts } from '../facts/facts.ts';
import type { FollowUp } from '../facts/follow-ups.ts';
import type { Message } from '../facts/message.ts';
import type { Duty, OwedGit } from '../facts/owed-git.ts';
import { withoutPrelude } from '../facts/shell.ts';
import type { OpenRequest } from '../facts/standing.ts';
import type { RecordedTask } from '../facts/task-board.ts';
import { idOf, makeTask, taskIdOf } from '../item.ts';
import type { Item } from '../model.ts';
import { checkCode, clipped, messageText, quoted, quotedToItsEnd } from './quoting.ts';

const MOST_INFERRED = 5;
const SUBJECT_LENGTH = 600;

export const REQUEST_LEADS: Record<OpenRequest['state'], string> = {
  new: 'Act on',
  begun: 'Finish',
  question: 'Answer',
  agreed: 'Do what the user agreed to:',
  interrupted: 'If the user still wants it, finish',
};
export const DUTIES: Record<Duty, string> = {
  commit: 'Commit the work',
  push: 'Push the branch',
  'pull-request': 'Open the pull request',
};
export const CHECK_LEAD = 'Get this to pass: ';
export const PLAN_TASK = 'Carry out the approved plan';

export function commandKey(command: string): string {
  return oneLine(withoutPrelude(command));
}

export function taskItems({ board, standing, followUps, owedGit, jobs, checks, plan, inherited }: Facts): Item[] {
  const isPlanOwed = plan?.state === 'under-way' && board.open.length === 0;
  const requests = standing.requests.filter(({ isPlanned }) => !isPlanned || !(isPlanOwed || board.open.length > 0));
  const tasks = [
    ...board.open.map(recordedTask),
    ...requests.map(requestTask),
    ...inherited.open.filter(({ kind }) => kind === 'task'),
    ...(isPlanOwed
      ? [
          makeTask(PLAN_TASK, 'it is in D, and the log shows how far it has got', {
            source: plan.entry.source,
            active: !standing.isWaiting,
          }),
        ]
      : []),
    ...(checks.owed ? [checks.owed] : []).map(({ run, filesChangedSince }) =>
      makeTask(
        CHECK_LEAD + checkCode(run, 120),
        filesChangedSince > 0 ? 'it failed, and has not been run since the last edit' : 'its last run failed',
        { key: commandKey(run.command), source: run.source },
      ),
    ),
    ...followUps.open.map(followUpTask),
    ...owedGit.filter(({ isDone }) => !isDone).map(gitTask),
    ...jobs.failed.filter(({ isRetried }) => !isRetried).map(jobTask),
    ...jobs.running
      .filter(({ kind }) => kind === 'wake-up')
      .map(({ description, source }) =>
        makeTask(`On waking up: ${clipped(description, 300)}`, undefined, { source, recorded: true }),
      ),
  ];
  const inferred = tasks.filter(({ recorded, origin }) => !recorded && origin !== 'drafted');
  const kept = tasks.filter((task) => inferred.indexOf(task) < MOST_INFERRED);
  // Only one task is the one in progress, and it comes first.
  const active = kept.find((task) => task.active);
  const rest = kept.filter((task) => task !== active).map((task) => (task.active ? { ...task, active: false } : task));
  return active ? [active, ...rest] : rest;
}

export function finishedTaskIds({ board, standing, followUps, owedGit, jobs, plan }: Facts): string[] {
  const open = new Set(board.open.map(({ subject }) => subject));
  return [
    ...board.closed
      .filter(({ subject }) => !open.has(subject))
      .slice(-200)
      .map(({ subject }) => taskIdOf(clipped(subject, SUBJECT_LENGTH))),
    ...standing.answered.map((message) => idOf('task', requestKey(message))),
    ...[
      ...followUps.finished.map(followUpTask),
      ...owedGit.filter(({ isDone }) => isDone).map(gitTask),
      ...jobs.failed.filter(({ isRetried }) => isRetried).map(jobTask),
    ].map(({ id }) => id),
    ...(plan?.state === 'finished' ? [taskIdOf(PLAN_TASK)] : []),
  ];
}

function recordedTask({ subject, detail, status, source }: RecordedTask): Item {
  const context = detail && detail !== subject ? clipped(detail, 500) : undefined;
  return makeTask(clipped(subject, SUBJECT_LENGTH), context, { source, recorded: true, active: status === 'active' });
}

function requestKey(message: Message): string {
  return `request ${messageText(message)}`;
}

function requestTask({ message, state, proposal, isActive }: OpenRequest): Item {
  const subject = `${REQUEST_LEADS[state]} ${proposal ? quotedToItsEnd(proposal, 240) : quoted(messageText(message), 160)}`;
  const fields = { key: requestKey(message), source: message.source, active: isActive };
  return makeTask(subject, `see turn ${message.turn.number}`, fields);
}

function followUpTask(followUp: FollowUp): Item {
  const { text, source } = followUp;
  switch (followUp.from) {
    case 'user':
      return makeTask(text.replace(/\.$/, ''), 'noted by the user', { source, recorded: true });
    case 'agent':
      return makeTask(text, 'announced by the agent', { source });
    case 'board':
      return recordedTask(followUp.task);
    case 'handoff':
      return followUp.item;
  }
}

function gitTask({ duty, sentence, source }: OwedGit): Item {
  return makeTask(DUTIES[duty], `the user said ${quoted(sentence, 120)}`, { source });
}

function jobTask({ start, end }: Facts['jobs']['failed'][number]): Item {
  const context = [`job ${start.id}`, end.summary, start.outputFile && `output in ${start.outputFile}`];
  return makeTask(`Find out why ${quoted(start.description, 140)} failed`, context.filter(Boolean).join(', '), {
    source: end.source,
  });
}
