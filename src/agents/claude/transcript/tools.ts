import type { TaskStatus } from '../../../session/events.ts';
import { EXCERPT, excerpt } from '../../../session/excerpt.ts';
import { idIn, type JsonObject, objectIn, objectsIn, stringIn } from '../../../session/json.ts';
import { filesWrittenBy } from '../../../session/shell-writes.ts';
import { symbolsIn } from '../../../session/symbols.ts';
import type { Reading } from '../../../session/transcript-format.ts';
import { JOB_TOOLS } from './job-tools.ts';
import type { ResultReader, ToolCall, ToolResult } from './tool-call.ts';

const EDIT_TOOLS = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);
export const SHELL_TOOLS = new Set(['Bash', 'PowerShell']);
const BODY_IS_IRRELEVANT = new Set([
  'Read',
  'Grep',
  'Glob',
  'LS',
  'Edit',
  'MultiEdit',
  'TodoWrite',
  'WebFetch',
  'WebSearch',
]);
const MEMORY_FILE = /[\\/]projects[\\/][^\\/]+[\\/]memory[\\/][^\\/]+\.md$/;
const OPENS_PULL_REQUEST = /\b(?:gh pr|glab mr) create\b/;
const REFUSED = /^(?:The user doesn't want|User rejected|\[Request interrupted)/;
const REFUSAL_REASON = /(?:the user said|reason for the rejection):\s*([\s\S]+?)(?:\n\nNote: |$)/i;
const NEVER_RAN =
  /^(?:<tool_use_error>|Permission (?:to|for) |This (?:Bash )?command (?:requires|contains)|Tool permission|Claude requested permissions|PreToolUse|.{0,80}temporarily unavailable)/;
const STATUSES: Record<string, TaskStatus> = {
  pending: 'pending',
  in_progress: 'active',
  completed: 'done',
  deleted: 'deleted',
  cancelled: 'deleted',
};

export function needsResultBody({ name, input }: ToolCall): boolean {
  if (SHELL_TOOLS.has(name))
    return input.run_in_background === true || OPENS_PULL_REQUEST.test(stringIn(input.command));
  return !BODY_IS_IRRELEVANT.has(name) && !name.startsWith('mcp__') && readerOf(name) !== undefined;
}

export function readToolCall({ name, input }: ToolCall): Reading[] {
  const questions = name === 'AskUserQuestion' ? objectsIn(input.questions) : [];
  return [
    { type: 'tool-call' },
    ...questions.map(({ question }): Reading => ({ type: 'question', text: stringIn(question) })),
  ];
}

/** A call counts by its result: one that was refused or failed changed nothing. */
export function readToolResult(call: ToolCall, result: ToolResult): Reading[] {
  if (result.failed) return readFailure(call, result);
  const readings = readerOf(call.name)?.(call, result) ?? [];
  for (const reading of readings) if (reading.type !== 'user-words') reading.offset = call.offset;
  return readings;
}

function readerOf(name: string): ResultReader | undefined {
  if (EDIT_TOOLS.has(name)) return readEdit;
  if (SHELL_TOOLS.has(name)) return readShell;
  if (name.startsWith('mcp__')) return readServiceCall;
  return TOOLS.get(name) ?? JOB_TOOLS.get(name);
}

const TOOLS = new Map<string, ResultReader>(
  Object.entries<ResultReader>({
    Read: ({ input }) => [{ type: 'file-read', path: pathIn(input) }],
    Grep: ({ input }) => [{ type: 'search', pattern: excerpt(stringIn(input.pattern), EXCERPT.label) }],
    Skill: ({ input }) => [{ type: 'skill', name: stringIn(input.skill ?? input.command) }],
    EnterPlanMode: () => [{ type: 'mode', mode: 'plan' }],
    ExitPlanMode: ({ input }, { details }) => [
      { type: 'mode' },
      {
        type: 'plan',
        approved: true,
        text: excerpt(stringIn(details.plan ?? input.plan), EXCERPT.plan),
        path: stringIn(details.filePath ?? input.planFilePath) || undefined,
      },
    ],
    AskUserQuestion: (_call, { details }) =>
      Object.entries(objectIn(details.answers)).map(([about, answer]) => ({
        type: 'user-words',
        channel: 'answer',
        text: String(answer),
        about,
      })),
    TodoWrite: ({ input }) => {
      if (!Array.isArray(input.todos)) return [];
      const tasks = objectsIn(input.todos).map((todo) => ({
        subject: stringIn(todo.content),
        status: STATUSES[stringIn(todo.status)] ?? 'pending',
      }));
      return [{ type: 'task-list', tasks }];
    },
    TaskCreate: ({ input, at }, { id, details, text }) => {
      const key = idIn(objectIn(details.task).id) || (/Task #(\w+)/.exec(text)?.[1] ?? id);
      return [{ type: 'task', key, created: true, at, ...taskFields(input) }];
    },
    TaskUpdate: ({ input, at }, { details }) =>
      details.success === false ? [] : [{ type: 'task', key: idIn(input.taskId), at, ...taskFields(input) }],
    // The board is shared with other sessions, so a listing can show changes that this transcript never made.
    TaskList: ({ at }, { details }) =>
      objectsIn(details.tasks).map((task) => ({ type: 'task', key: idIn(task.id), at, ...taskFields(task) })),
  }),
);

function taskFields(task: JsonObject): { subject?: string; detail?: string; status?: TaskStatus } {
  return {
    subject: stringIn(task.subject) || undefined,
    detail: excerpt(stringIn(task.description), EXCERPT.output) || undefined,
    status: STATUSES[stringIn(task.status)],
  };
}

function readEdit({ input, at }: ToolCall, { details, text }: ToolResult): Reading[] {
  const path = pathIn(input);
  const code = [input, ...objectsIn(input.edits)].map(
    (edit) => stringIn(edit.new_string ?? edit.content ?? edit.new_source) || stringIn(edit.old_string),
  );
  const change = details.type === 'create' || text.startsWith('File created') ? 'added' : 'updated';
  return [
    { type: 'file-change', path, change, symbols: symbolsIn(code.join('\n')), at, memory: MEMORY_FILE.test(path) },
  ];
}

function readShell({ input, directory, at }: ToolCall, { details, text }: ToolResult): Reading[] {
  const command = excerpt(stringIn(input.command), EXCERPT.command);
  const announced = input.run_in_background ? /^Command running in background with ID: (\w+)/.exec(text) : undefined;
  const id = stringIn(details.backgroundTaskId) || announced?.[1];
  if (id) {
    const description = input.description ? `${stringIn(input.description)}: ${command}` : command;
    const outputFile = stringIn(details.backgroundOutputPath) || /written to: (\S+\w)/.exec(text)?.[1];
    return [{ type: 'job-start', id, kind: 'command', description, outputFile }];
  }
  const output = OPENS_PULL_REQUEST.test(command) ? excerpt(text, EXCERPT.label) : undefined;
  return [
    { type: 'command', command, outcome: 'passed', output },
    ...filesWrittenBy(stringIn(input.command), directory, at),
  ];
}

function readServiceCall({ name, input }: ToolCall, { failed }: ToolResult): Reading[] {
  const service = name.slice('mcp__'.length).replace('__', '.');
  return [{ type: 'service-call', name: service, input: excerpt(JSON.stringify(input), EXCERPT.label), failed }];
}

function readFailure(call: ToolCall, result: ToolResult): Reading[] {
  const { name, input } = call;
  const { text } = result;
  if (REFUSED.test(text)) {
    const reason = REFUSAL_REASON.exec(text)?.[1]?.trim();
    return reason ? [{ type: 'user-words', channel: 'refusal', text: reason, about: describe(call) }] : [];
  }
  if (name.startsWith('mcp__')) return readServiceCall(call, result);
  if (EDIT_TOOLS.has(name)) {
    const reason = text.replace(/<\/?tool_use_error>/g, '').split('\n', 1)[0] ?? '';
    return [{ type: 'edit-failed', path: pathIn(input), reason: excerpt(reason, EXCERPT.label) }];
  }
  if (!SHELL_TOOLS.has(name) || NEVER_RAN.test(text)) return [];
  // Version 1 gives no exit code.
  const exit = /^(?:Error: )?Exit code (\d+)\n?/.exec(text);
  return [
    {
      type: 'command',
      command: excerpt(stringIn(input.command), EXCERPT.command),
      outcome: 'failed',
      exitCode: exit ? Number(exit[1]) : undefined,
      output: excerpt(text.slice(exit?.[0].length), EXCERPT.output),
    },
  ];
}

function describe({ name, input }: ToolCall): string {
  if (name === 'ExitPlanMode') return 'the plan';
  if (EDIT_TOOLS.has(name)) return `an edit of ${pathIn(input).split(/[\\/]/).at(-1)}`;
  return SHELL_TOOLS.has(name) ? excerpt(stringIn(input.description || input.command), EXCERPT.label) : name;
}

function pathIn(input: JsonObject): string {
  return stringIn(input.file_path ?? input.notebook_path);
}
