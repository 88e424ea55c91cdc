import { type JsonObject, objectIn, objectsIn, parseObject, stringIn, textIn } from '../../../platform/json.ts';
import type { EventBody, Replacement, TaskStatus } from '../../../transcript/events.ts';
import { editExcerpt } from '../../../transcript/excerpt.ts';
import { absolute } from '../../../transcript/paths.ts';
import { reportOf } from '../../../transcript/report.ts';
import { filesWrittenBy } from '../../../transcript/shell-writes.ts';
import { splitHookContext } from './messages.ts';

interface Result {
  name: string;
  args: JsonObject;
  /** What the model was told. */
  text: string;
  /** What the user was shown, where that is data. */
  shown: JsonObject;
  failed: boolean;
  directory: string;
}

const SHELL = 'run_shell_command';
const EDIT_TOOLS = new Set(['write_file', 'replace']);
/** Gemini escapes this within an output, so what follows it is not the tool's. */
const FENCE_END = '\n</untrusted_context>';
const FENCE = /^<untrusted_context[^>\n]*>\n/;
/** The lines that Gemini puts after a command's output, the last first. */
const TRAILERS = ['Process Group PGID: ', 'Background PIDs: ', 'Signal: ', 'Exit Code: ', 'Error: (none)'];
const IN_BACKGROUND = /^Command (?:is running in|moved to) background\W+PID: (\d+)/;
const STATUSES: Record<string, TaskStatus> = {
  pending: 'pending',
  open: 'pending',
  blocked: 'pending',
  in_progress: 'active',
  completed: 'done',
  closed: 'done',
  cancelled: 'deleted',
};

const replacementIn = (args: JsonObject): Replacement => ({
  before: stringIn(args.old_string),
  after: stringIn(args.new_string ?? args.content),
});
const pathIn = (args: JsonObject): string => stringIn(args.file_path ?? args.absolute_path);
const questionsIn = (args: JsonObject): string[] => objectsIn(args.questions).map(({ question }) => stringIn(question));

export function readToolCall(call: JsonObject): EventBody[] {
  const [name, args] = [stringIn(call.name), objectIn(call.args)];
  const { before, after } = replacementIn(args);
  const command = name === SHELL ? stringIn(args.command) : undefined;
  const edit = EDIT_TOOLS.has(name) ? { path: pathIn(args), lines: editExcerpt(before, after) } : undefined;
  const questions = name === 'ask_user' ? questionsIn(args) : [];
  return [{ type: 'tool-call', command, edit }, ...questions.map((text): EventBody => ({ type: 'question', text }))];
}

/** A call counts by its result: one that was refused or failed changed nothing. */
export function readToolResult(call: JsonObject, directory: string): EventBody[] {
  const [name, args] = [stringIn(call.name), objectIn(call.args)];
  const { output, error } = objectIn(objectIn(objectsIn(call.result)[0]?.functionResponse).response);
  const told = stringIn(output ?? error) || textIn(call.result);
  const { text, after } = unfenced(told, name === SHELL);
  const failed = call.status !== 'success' || (output === undefined && error !== undefined);
  const result = { name, args, text, failed, directory, shown: objectIn(call.resultDisplay) };
  if (EDIT_TOOLS.has(name)) return [readEdit(result, call.status === 'cancelled')];
  if (call.status === 'cancelled') return [];
  if (name === SHELL) return [...readShell(result), ...splitHookContext(after).added];
  if (name.startsWith('mcp_')) return readServiceCall(result);
  return failed ? [] : (TOOLS.get(name)?.(result) ?? []);
}

/** With `mayBeCut`, Gemini may have put words of its own before the fence, to say that it shortened the output. */
function unfenced(told: string, mayBeCut: boolean): { text: string; after: string } {
  const opening = FENCE.exec(told)?.[0];
  const end = opening || mayBeCut ? told.lastIndexOf(FENCE_END) : -1;
  if (end < 0) return { text: told, after: '' };
  return { text: told.slice(opening?.length, end), after: told.slice(end + FENCE_END.length).trim() };
}

function readEdit({ args, text, shown, failed, directory }: Result, wasRefused: boolean): EventBody {
  const path = absolute(pathIn(args), directory);
  if (failed) return { type: 'edit-failed', path, reason: wasRefused ? 'refused by the user' : text };
  const { before, after } = replacementIn(args);
  const isNew = shown.isNewFile ?? /^(?:Successfully created|Created new file)/.test(text);
  const lines = editExcerpt(before, after);
  return { type: 'file-change', path, change: isNew ? 'added' : 'updated', lines, diff: [{ before, after }] };
}

function readShell({ args, text, failed, directory: root }: Result): EventBody[] {
  const command = stringIn(args.command);
  const id = IN_BACKGROUND.exec(text)?.[1];
  if (id) return [{ type: 'job-start', id, kind: 'command', description: command }];
  const start = text.search(/^Output: /m);
  // A policy or a hook stopped it, or it ran out of time.
  if (start < 0) return failed ? [] : [{ type: 'command', command, outcome: 'unknown', output: text }];
  const lines = text.slice(start + 'Output: '.length).split('\n');
  const [, , signal, code = '0'] = TRAILERS.map((label) =>
    lines.length > 1 && lines.at(-1)?.startsWith(label) ? lines.pop()?.slice(label.length) : undefined,
  );
  const passed = !failed && code === '0' && (signal === undefined || signal === '(none)');
  const exitCode = Number(code) || undefined;
  const output = lines.join('\n').replace(/^\(empty\)$/, '');
  const directory = args.dir_path ? absolute(stringIn(args.dir_path), root) : root;
  return [
    { type: 'command', command, outcome: passed ? 'passed' : 'failed', exitCode, output, directory },
    ...(passed ? filesWrittenBy(command, directory) : []),
  ];
}

function readServiceCall({ name, args, text, failed }: Result): EventBody[] {
  const service = name.replace(/^mcp_([^_]+)_/, '$1.');
  return [{ type: 'service-call', name: service, input: JSON.stringify(args), failed, output: text }];
}

function readSearch({ args, text }: Result): EventBody[] {
  return [{ type: 'search', pattern: stringIn(args.pattern), output: text }];
}

function readPlanDecision({ text }: Result): EventBody[] {
  const path = /plan is stored at: (.+)/.exec(text)?.[1];
  if (!path) return [];
  const approved = !text.startsWith('Plan rejected');
  // `PlanFiles` fills in its text, which is only in the edits of that file.
  const plan: EventBody = { type: 'plan', approved, text: '', path };
  if (approved) return [{ type: 'mode' }, plan, { type: 'instructions', kind: 'plan', name: path, text: '' }];
  const feedback = /^Plan rejected\. User feedback: (.*?)\n\nThe plan is stored/s.exec(text)?.[1];
  return feedback ? [plan, { type: 'user-words', channel: 'refusal', text: feedback, about: 'the plan' }] : [plan];
}

function readSubagent({ args, text }: Result): EventBody[] {
  const result = text.replace(/^.*\n.*\nResult:\n/, '');
  return reportOf(stringIn(args.agent_name), stringIn(parseObject(result)?.response) || result);
}

/** Unless a setting asks for it, nothing else tells of a background command's end. */
function readJobList({ text }: Result): EventBody[] {
  return text.split(/^- \[PID /m).flatMap((job) => {
    const id = /^(\d+)\] EXITED: /.exec(job)?.[1];
    return id ? { type: 'job-end', id, failed: !job.trimEnd().endsWith('(Exit Code: 0)') } : [];
  });
}

function trackedTask(key: string, { title, description, status }: JsonObject): EventBody & { type: 'task' } {
  const [subject, detail] = [title, description].map((field) => stringIn(field) || undefined);
  return { type: 'task', key, subject, detail, status: STATUSES[stringIn(status)] };
}

const TOOLS = new Map(
  Object.entries<(result: Result) => EventBody[]>({
    read_file: ({ args, text, directory }) => [
      { type: 'file-read', path: absolute(pathIn(args), directory), output: (args.end_line ?? args.limit) ? text : '' },
    ],
    grep_search: readSearch,
    search_file_content: readSearch,
    web_fetch: readServiceCall,
    google_web_search: readServiceCall,
    invoke_agent: readSubagent,
    list_background_processes: readJobList,
    enter_plan_mode: () => [{ type: 'mode', mode: 'plan' }],
    exit_plan_mode: readPlanDecision,

    activate_skill: ({ args, text }) => [
      { type: 'skill', name: stringIn(args.name) },
      { type: 'instructions', kind: 'skill', name: stringIn(args.name), text },
    ],

    ask_user: ({ args, text }) =>
      Object.entries(objectIn(parseObject(text)?.answers)).map(([index, answer]) => ({
        type: 'user-words',
        channel: 'answer',
        text: String(answer),
        about: questionsIn(args)[Number(index)],
      })),

    write_todos({ args }) {
      const tasks = objectsIn(args.todos).map(({ description, status }) => ({
        subject: stringIn(description),
        status: STATUSES[stringIn(status)] ?? 'pending',
      }));
      return [{ type: 'task-list', tasks }];
    },

    tracker_create_task: ({ args, text }) => [
      { ...trackedTask(/^Created task (\w+)/.exec(text)?.[1] ?? '', args), created: true },
    ],
    tracker_update_task: ({ args }) => [trackedTask(stringIn(args.id), args)],
  }),
);
