import type { HandoffOptions } from '../../settings/handoff-options.ts';
import type { Recall } from '../model.ts';
import { type ChangedFile, changedFilesOf } from './changed-files.ts';
import { type Checks, checksOf } from './checks.ts';
import type { Conversation } from './conversation.ts';
import type { Emphasis } from './emphasis.ts';
import { type FixedFailure, fixedFailuresOf } from './fixed-failures.ts';
import { type FollowUps, followUpsOf } from './follow-ups.ts';
import { type Aims, aimsOf } from './goal.ts';
import { type Inherited, inheritedOf } from './inherited.ts';
import { type Jobs, jobsOf } from './jobs.ts';
import { type LogEntry, logOf } from './log.ts';
import { filesReadOf, type Names, skillsOf } from './lookups.ts';
import { type OwedGit, owedGitOf } from './owed-git.ts';
import { type Plan, planOf } from './plan.ts';
import { recallsOf } from './recalls.ts';
import { type Rule, rulesOf } from './rules.ts';
import { type Standing, standingOf } from './standing.ts';
import { type TaskBoard, taskBoardOf } from './task-board.ts';

/** All that a handoff says, before it is put into words. */
export interface Facts extends Aims {
  directory: string;
  standing: Standing;
  board: TaskBoard;
  followUps: FollowUps;
  owedGit: OwedGit[];
  rules: { standing: Rule[]; lifted: Rule[] };
  jobs: Jobs;
  checks: Checks;
  plan?: Plan;
  changed: ChangedFile[];
  read: Names;
  skills: Names;
  log: LogEntry[];
  inherited: Inherited;
  mends: FixedFailure[];
  /** The ids of the handoffs that the conversation was given. */
  received: string[];
  recalls: Recall[];
}

/** A function of the conversation alone, however its events were batched. */
export function factsOf(
  conversation: Conversation,
  directory: string,
  options: HandoffOptions,
  emphasis: Emphasis = {},
): Facts {
  const board = taskBoardOf(conversation);
  const changed = changedFilesOf(conversation, directory);
  const tasks = board.open.map(({ subject, detail = '' }) => `${subject} ${detail}`);
  return {
    ...aimsOf(conversation, board.open.length > 0),
    ...{ directory, board, changed },
    standing: standingOf(conversation),
    followUps: followUpsOf(conversation, board),
    owedGit: owedGitOf(conversation),
    rules: rulesOf(conversation),
    jobs: jobsOf(conversation),
    checks: checksOf(conversation),
    plan: planOf(conversation, board),
    read: filesReadOf(conversation, { directory, changed, tasks }),
    skills: skillsOf(conversation),
    log: logOf(conversation, options.dedupThreshold, emphasis),
    inherited: inheritedOf(conversation, directory),
    recalls: recallsOf(conversation),
    mends: fixedFailuresOf(conversation),
    received: conversation.all('carried').flatMap(({ id }) => id ?? []),
  };
}
