import { win32 } from 'node:path';
import { idIn, type JsonObject, objectIn, objectsIn, stringIn } from '../../../platform/json.ts';
import type { Replacement, TaskStatus } from '../../../transcript/events.ts';
import { editExcerpt } from '../../../transcript/excerpt.ts';
import type { RecordEvent } from '../../../transcript/jsonl/jsonl-format.ts';
import { filesWrittenBy } from '../../../transcript/shell-writes.ts';
import { JOB_TOOLS } from './job-tools.ts';
import type { ResultReader, ToolCall, ToolResult } from './tool-call.ts';
import { tagged, takeAttachedContext } from './user-text.ts';

const EDIT_TOOLS = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);
const SHELL_TOOLS = new Set(['Bash', 'PowerShell']);
const BODY_IS_IRRELEVANT = new Set(['Edit', 'MultiEdit', 'TodoWrite']);
const MEMORY_FILE = /[\\/]projects[\\/][^\\/]+[\\/]memory[\\/][^\\/]+\.md$/;
const REFUSED = /^(?:The user doesn't want|User rejected|\[Request interrupted)/;
/** A server words its own errors, so only Claude Code's own opening counts there. */
const REFUSED_SERVICE = /^The user doesn't want/;
const REFUSAL_REASON = /(?:the user said|reason for the rejection):([\s\S]*)/i;
const NEVER_RAN =
  /^(?:<tool_use_error>|Permission (?:to|for) |This (?:Bash )?command (?:requires|contains)|Tool permission|Claude requested permissions|PreToolUse|.{0,80}temporarily unavailable)/;
const NO_OUTPUT = /^\(\w+ completed with no output\)$/;
/** In lines. */
const LONGEST_PASSAGE = 150;
/** But for the first, which says where the passage is. */
const LINE_NUMBER = /(?<=\n) *\d+[→\t]/g;
const STATUSES: Record<string, TaskStatus> = {
  pending: 'pending',
  in_progress: 'active',
  completed: 'done',
  deleted: 'deleted',
  cancelled: 'deleted',
};

export function needsResultBody({ name, input }: ToolCall): boolean {
  if (name === 'Read') return readsPassage(input);
  return !BODY_IS_IRRELEVANT.has(name) && readerOf(name) !== undefined;
}

export function readToolCall({ name, input }: ToolCall): RecordEvent[] {
  const call: RecordEvent = {
    type: 'tool-call',
    command: SHELL_TOOLS.has(name) ? stringIn(input.command) : undefined,
    edit: EDIT_TOOLS.has(name) ? editIn(input) : undefined,
  };
  if (name === 'ExitPlanMode' && input.plan) return [call, planOf(input.plan, false, input.planFilePath)];
  const questions = name === 'AskUserQuestion' ? objectsIn(input.questions) : [];
  return [call, ...questions.map(({ question }): RecordEvent => ({ type: 'question', text: stringIn(question) }))];
}

/** A call counts by its result: one that was refused or failed changed nothing. */
export function readToolResult(call: ToolCall, result: ToolResult): RecordEvent[] {
  if (result.failed) return readFailure(call, result);
  const events = readerOf(call.name)?.(call, result) ?? [];
  for (const event of events) {
    if (event.type !== 'user-words') Object.assign(event, { offset: call.offset, at: call.at });
  }
  return events;
}

function planOf(text: unknown, approved: boolean, path?: unknown): RecordEvent {
  return { type: 'plan', approved, text: stringIn(text), path: stringIn(path) || undefined };
}

function readerOf(name: string): ResultReader | undefined {
  if (EDIT_TOOLS.has(name)) return readEdit;
  if (SHELL_TOOLS.has(name)) return readShell;
  if (name.startsWith('mcp__')) return readServiceCall;
  return TOOLS.get(name) ?? JOB_TOOLS.get(name);
}

const TOOLS = new Map<string, ResultReader>(
  Object.entries<ResultReader>({
    Read: ({ input }, { text }) => [
      {
        type: 'file-read',
        path: pathIn(input),
        output: readsPassage(input) ? outputIn(text).replace(LINE_NUMBER, '') : '',
      },
    ],
    Grep: ({ input }, { text }) => [{ type: 'search', pattern: stringIn(input.pattern), output: outputIn(text) }],
    WebFetch: readServiceCall,
    WebSearch: readServiceCall,
    Skill: ({ input }) => [{ type: 'skill', name: stringIn(input.skill ?? input.command) }],
    EnterPlanMode: () => [{ type: 'mode', mode: 'plan' }],
    ExitPlanMode: ({ input }, { details }) => [
      { type: 'mode' },
      planOf(details.plan ?? input.plan, true, details.filePath ?? input.planFilePath),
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
    TaskCreate: ({ input }, { id, details, text }) => {
      const key = idIn(objectIn(details.task).id) || (/Task #(\w+)/.exec(text)?.[1] ?? id);
      return [{ type: 'task', key, created: true, ...taskFields(input) }];
    },
    TaskUpdate: ({ input }, { details }) =>
      details.success === false ? [] : [{ type: 'task', key: idIn(input.taskId), ...taskFields(input) }],
    // The board is shared with other sessions, so a listing can show changes that this transcript never made.
    TaskList: (_call, { details }) =>
      objectsIn(details.tasks).map((task) => ({ type: 'task', key: idIn(task.id), ...taskFields(task) })),
  }),
);

function taskFields(task: JsonObject): { subject?: string; detail?: string; status?: TaskStatus } {
  return {
    subject: stringIn(task.subject) || undefined,
    detail: stringIn(task.description) || undefined,
    status: STATUSES[stringIn(task.status)],
  };
}

function editIn(input: JsonObject): { path: string; lines: string } {
  const side = (name: keyof Replacement): string =>
    replacementsIn(input)
      .map((replacement) => replacement[name])
      .join('\n');
  return { path: pathIn(input), lines: editExcerpt(side('before'), side('after')) };
}

function replacementsIn(input: JsonObject): Replacement[] {
  return (Array.isArray(input.edits) ? objectsIn(input.edits) : [input]).map((edit) => ({
    before: stringIn(edit.old_string),
    after: stringIn(edit.new_string ?? edit.content ?? edit.new_source),
  }));
}

function readEdit({ input }: ToolCall, { details, text }: ToolResult): RecordEvent[] {
  const { path, lines } = editIn(input);
  const change = details.type === 'create' || text.startsWith('File created') ? 'added' : 'updated';
  return [{ type: 'file-change', path, change, lines, diff: replacementsIn(input), memory: MEMORY_FILE.test(path) }];
}

function readShell({ input, directory }: ToolCall, { details, text }: ToolResult): RecordEvent[] {
  const command = stringIn(input.command);
  const announced = input.run_in_background ? /^Command running in background with ID: (\w+)/.exec(text) : undefined;
  const id = stringIn(details.backgroundTaskId) || announced?.[1];
  if (id) {
    const description = input.description ? `${stringIn(input.description)}: ${command}` : command;
    const outputFile = stringIn(details.backgroundOutputPath) || /written to: (\S+\w)/.exec(text)?.[1];
    return [{ type: 'job-start', id, kind: 'command', description, outputFile }];
  }
  return [
    { type: 'command', command, outcome: 'passed', output: outputIn(text), directory },
    ...filesWrittenBy(command, directory),
  ];
}

function readServiceCall({ name, input }: ToolCall, { failed, text }: ToolResult): RecordEvent[] {
  const service = name.replace(/^mcp__/, '').replace('__', '.');
  return [{ type: 'service-call', name: service, input: JSON.stringify(input), failed, output: outputIn(text) }];
}

function readFailure(call: ToolCall, result: ToolResult): RecordEvent[] {
  const { name, input, directory } = call;
  const { text } = result;
  const isService = name.startsWith('mcp__');
  if (!result.wasAllowed && (isService ? REFUSED_SERVICE : REFUSED).test(text)) {
    const reason = REFUSAL_REASON.exec(text)?.[1]?.split('\n\nNote: ', 1)[0]?.trim();
    if (reason) return [{ type: 'user-words', channel: 'refusal', text: reason, about: describe(call) }];
    return EDIT_TOOLS.has(name) ? [{ type: 'edit-failed', path: pathIn(input), reason: 'refused by the user' }] : [];
  }
  if (isService) return readServiceCall(call, result);
  if (EDIT_TOOLS.has(name)) {
    // Version 2.0 records the reason that the user typed as the bare error.
    const own = tagged(text, 'tool_use_error').split('\n', 1)[0];
    return [{ type: 'edit-failed', path: pathIn(input), reason: own || text, isUnexplained: !own }];
  }
  if (!SHELL_TOOLS.has(name) || NEVER_RAN.test(text)) return [];
  // Version 1 gives no exit code.
  const exit = /^(?:Error: )?Exit code (\d+)\n?/.exec(text);
  const exitCode = exit ? Number(exit[1]) : undefined;
  const output = outputIn(text.slice(exit?.[0].length));
  return [{ type: 'command', command: stringIn(input.command), outcome: 'failed', exitCode, output, directory }];
}

function readsPassage({ limit }: JsonObject): boolean {
  return typeof limit === 'number' && limit <= LONGEST_PASSAGE;
}

function outputIn(text: string): string {
  return NO_OUTPUT.test(text) ? '' : takeAttachedContext(text).rest;
}

function describe({ name, input }: ToolCall): string {
  if (name === 'ExitPlanMode') return 'the plan';
  if (EDIT_TOOLS.has(name)) return `an edit of ${win32.basename(pathIn(input))}`;
  return SHELL_TOOLS.has(name) ? stringIn(input.description || input.command) : name;
}

function pathIn(input: JsonObject): string {
  return stringIn(input.file_path ?? input.notebook_path);
}
