import { idIn, numberIn, objectIn, stringIn, textIn } from '../../../platform/json.ts';
import { reportOf } from '../../../transcript/report.ts';
import type { ResultReader } from './tool-call.ts';
import { tagged } from './user-text.ts';

/** A session has one wake-up at a time: a new one replaces the last. */
const WAKE_UP_ID = 'next';

const readSubagent: ResultReader = ({ input }, { details, text }) => {
  const description = stringIn(input.description);
  const isTeammate = details.status === 'teammate_spawned';
  if (!isTeammate && details.status !== 'async_launched') return reportOf(description, textIn(details.content) || text);
  // A teammate is written to, and stopped, by its name.
  const id = idIn(isTeammate ? details.name : details.agentId);
  return [
    { type: 'job-start', id, kind: 'subagent', description, outputFile: stringIn(details.outputFile) || undefined },
  ];
};

const readStop: ResultReader = ({ input }) => [
  { type: 'job-end', id: idIn(input.task_id ?? input.shell_id ?? input.id), failed: false },
];

const readPoll: ResultReader = ({ input }, { details, text }) => {
  const status = stringIn(details.status ?? objectIn(details.task).status) || tagged(text, 'status');
  if (!['completed', 'failed', 'killed'].includes(status)) return [];
  const id = idIn(input.task_id ?? input.bash_id);
  const task = objectIn(details.task);
  const report =
    task.task_type === 'local_agent' ? reportOf(stringIn(task.description) || id, stringIn(task.output)) : [];
  return [{ type: 'job-end', id, failed: status === 'failed' }, ...report];
};

/** The tools that start, poll and stop background work, under the names of every version. */
export const JOB_TOOLS = new Map<string, ResultReader>(
  Object.entries<ResultReader>({
    Agent: readSubagent,
    Task: readSubagent,
    TaskOutput: readPoll,
    BashOutput: readPoll,
    TaskStop: readStop,
    KillShell: readStop,
    KillBash: readStop,
    CronDelete: readStop,
    Monitor: ({ input }, { details }) => [
      { type: 'job-start', id: idIn(details.taskId), kind: 'command', description: stringIn(input.description) },
    ],
    Workflow(_call, { details: { taskId, summary, workflowName } }) {
      const description = `Workflow: ${stringIn(summary) || stringIn(workflowName)}`;
      return taskId ? [{ type: 'job-start', id: idIn(taskId), kind: 'subagent', description }] : [];
    },
    CronCreate: ({ input }, { details }) => [
      {
        type: 'job-start',
        id: idIn(details.id),
        kind: 'cron',
        description: stringIn(input.prompt),
        schedule: stringIn(details.humanSchedule ?? input.cron),
      },
    ],
    ScheduleWakeup: ({ input }, { details }) => {
      if (!input.prompt) return [{ type: 'job-end', id: WAKE_UP_ID, failed: false }];
      const due = new Date(numberIn(details.scheduledFor) ?? Number.NaN).toJSON() ?? undefined;
      return [
        { type: 'job-start', id: WAKE_UP_ID, kind: 'wake-up', description: stringIn(input.prompt), schedule: due },
      ];
    },
  }),
);
