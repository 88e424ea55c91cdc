// What each of OpenCode's tools did, from the part that holds both its call and its result.
import { win32 } from 'node:path';
import { type JsonObject, numberIn, objectIn, objectsIn, stringIn, stringsIn } from '../../../platform/json.ts';
import type { EventBody, FileChange, Replacement, TaskStatus } from '../../../transcript/events.ts';
import { diffExcerpt, editExcerpt } from '../../../transcript/excerpt.ts';
import { absolute } from '../../../transcript/paths.ts';
import { reportOf } from '../../../transcript/report.ts';
import { filesWrittenBy } from '../../../transcript/shell-writes.ts';

export interface ToolUse {
  name: string;
  status: string;
  input: JsonObject;
  metadata: JsonObject;
  output: string;
  error: string;
  directory: string;
}

const EDIT_TOOLS = new Set(['edit', 'multiedit', 'write']);
const PATCH_TOOL = 'apply_patch';
/** They leave nothing that a reader needs. Any tool that is in neither list is a server's or a plugin's. */
const PASSED_OVER = new Set(['invalid', 'list', 'lsp', 'todoread', 'plan_enter', 'plan_exit', 'StructuredOutput']);
const REFUSED = 'The user rejected permission';
const REASON = 'with the following feedback: ';
/** In lines. */
const LONGEST_PASSAGE = 150;
/** But for the first, which says where the passage is. */
const LINE_NUMBER = /(?<=\n)\d+: /g;
const TODO_STATUSES: Record<string, TaskStatus> = { in_progress: 'active', completed: 'done', cancelled: 'deleted' };
const PATCH_CHANGES: Record<string, FileChange> = { add: 'added', delete: 'deleted' };

export function toolUseIn(part: JsonObject, directory: string): ToolUse {
  const { status, input, metadata, output, error } = objectIn(part.state);
  return {
    ...{ name: stringIn(part.tool), status: stringIn(status), output: stringIn(output), error: stringIn(error) },
    ...{ input: objectIn(input), metadata: objectIn(metadata), directory },
  };
}

export function readCall(use: ToolUse): EventBody[] {
  const { name, input } = use;
  const call: EventBody = {
    type: 'tool-call',
    command: name === 'bash' ? stringIn(input.command) : undefined,
    edit: EDIT_TOOLS.has(name) ? editIn(use) : undefined,
  };
  return [call, ...questionsIn(use).map((text): EventBody => ({ type: 'question', text }))];
}

/** A call counts by its result: one that was refused or failed changed nothing. */
export function readResult(use: ToolUse): EventBody[] {
  if (use.status === 'error') return readFailure(use);
  if (use.status !== 'completed' || PASSED_OVER.has(use.name)) return [];
  return (EDIT_TOOLS.has(use.name) ? readEdit : (TOOLS.get(use.name) ?? readServiceCall))(use);
}

const TOOLS = new Map<string, (use: ToolUse) => EventBody[]>([
  ['bash', readShell],
  [PATCH_TOOL, readPatch],
  ['read', readReading],
  ['grep', readSearch],
  ['glob', readSearch],
  ['todowrite', readTodos],
  ['task', readTask],
  ['skill', readSkill],
  ['question', readAnswers],
]);

function readShell({ input, metadata, output, directory: own }: ToolUse): EventBody[] {
  const command = stringIn(input.command);
  const directory = input.workdir ? absolute(stringIn(input.workdir), own) : own;
  // It has none if it was stopped, or if the user ran it.
  const exitCode = numberIn(metadata.exit);
  const ran = { type: 'command', command, output: output === '(no output)' ? '' : output, directory } as const;
  if (exitCode === 0) return [{ ...ran, outcome: 'passed' }, ...filesWrittenBy(command, directory)];
  return [{ ...ran, outcome: exitCode === undefined ? 'unknown' : 'failed', exitCode }];
}

function pathIn({ input, directory }: ToolUse): string {
  return absolute(stringIn(input.filePath), directory);
}

function replacementsIn({ input }: ToolUse): Replacement[] {
  return (Array.isArray(input.edits) ? objectsIn(input.edits) : [input]).map((edit) => ({
    before: stringIn(edit.oldString),
    after: stringIn(edit.newString ?? edit.content),
  }));
}

function editIn(use: ToolUse): { path: string; lines: string } {
  const lines = replacementsIn(use).map(({ before, after }) => editExcerpt(before, after));
  return { path: pathIn(use), lines: lines.find(Boolean) ?? '' };
}

function readEdit(use: ToolUse): EventBody[] {
  const change = use.metadata.exists === false || use.input.oldString === '' ? 'added' : 'updated';
  return [{ type: 'file-change', ...editIn(use), change, diff: replacementsIn(use) }];
}

function readPatch({ metadata }: ToolUse): EventBody[] {
  return objectsIn(metadata.files).flatMap(({ filePath, movePath, type, patch }): EventBody[] => {
    const whole = stringIn(patch);
    const diff = whole.slice(whole.indexOf('\n@@') + 1);
    const change = PATCH_CHANGES[stringIn(type)] ?? 'updated';
    const edit = { type: 'file-change', path: stringIn(filePath), change, lines: diffExcerpt(diff), diff } as const;
    if (!movePath) return [edit];
    return [
      { type: 'file-change', path: edit.path, change: 'deleted', lines: '' },
      { ...edit, path: stringIn(movePath), change: 'added' },
    ];
  });
}

function between(text: string, tag: string): string {
  const start = text.indexOf(`<${tag}>`);
  return start < 0 ? text : text.slice(start + tag.length + 2, text.lastIndexOf(`</${tag}>`)).trim();
}

function readReading(use: ToolUse): EventBody[] {
  const isPassage = (numberIn(use.input.limit) ?? Infinity) <= LONGEST_PASSAGE;
  const output = isPassage ? between(use.output, 'content').replace(LINE_NUMBER, '') : '';
  return [{ type: 'file-read', path: pathIn(use), output }];
}

function readSearch({ input, output }: ToolUse): EventBody[] {
  return [{ type: 'search', pattern: stringIn(input.pattern), output }];
}

function readTodos({ input }: ToolUse): EventBody[] {
  const tasks = objectsIn(input.todos).map(({ content, status }) => ({
    subject: stringIn(content),
    status: TODO_STATUSES[stringIn(status)] ?? 'pending',
  }));
  return [{ type: 'task-list', tasks }];
}

function readTask({ input, metadata, output }: ToolUse): EventBody[] {
  const description = stringIn(input.description);
  if (metadata.background !== true) return reportOf(description, between(output, 'task_result'));
  return [{ type: 'job-start', id: stringIn(metadata.sessionId), kind: 'subagent', description }];
}

/** From the message in which a background subagent's end is told to the model. */
export function readTaskNotice(text: string): EventBody[] {
  const [, id, state] = /^<task id="([\w-]+)" state="(\w+)">/.exec(text) ?? [];
  if (!id) return [];
  const summary = between(text, 'summary');
  const failed = state === 'error';
  return [{ type: 'job-end', id, failed, summary }, ...(failed ? [] : reportOf(summary, between(text, 'task_result')))];
}

function readSkill({ input, output }: ToolUse): EventBody[] {
  const name = stringIn(input.name);
  return [
    { type: 'skill', name },
    { type: 'instructions', kind: 'skill', name, text: output },
  ];
}

function questionsIn({ name, input }: ToolUse): string[] {
  return name === 'question' ? objectsIn(input.questions).map(({ question }) => stringIn(question)) : [];
}

function readAnswers(use: ToolUse): EventBody[] {
  const answers: unknown[] = Array.isArray(use.metadata.answers) ? use.metadata.answers : [];
  return questionsIn(use).flatMap((about, index): EventBody[] => {
    const text = stringsIn(answers[index]).join(', ');
    return text ? [{ type: 'user-words', channel: 'answer', text, about }] : [];
  });
}

/** OpenCode joins a server's name to its tool's with an underscore. */
function readServiceCall({ name, input, status, output, error }: ToolUse): EventBody[] {
  const failed = status === 'error';
  return [
    {
      type: 'service-call',
      name: name.replace('_', '.'),
      input: JSON.stringify(input),
      failed,
      output: output || error,
    },
  ];
}

function editedPaths(use: ToolUse): string[] {
  if (use.name !== PATCH_TOOL) return EDIT_TOOLS.has(use.name) ? [pathIn(use)] : [];
  const headings = stringIn(use.input.patchText).matchAll(/^\*{3} (?:Add|Update|Delete) File: (.+)/gm);
  return Array.from(headings, ([, path = '']) => absolute(path.trim(), use.directory));
}

function readFailure(use: ToolUse): EventBody[] {
  const { name, input, error, metadata } = use;
  const paths = editedPaths(use);
  const isRefused = error.startsWith(REFUSED);
  if (isRefused && error.includes(REASON)) {
    const text = error.slice(error.indexOf(REASON) + REASON.length);
    const about = paths[0] ? `an edit of ${win32.basename(paths[0])}` : stringIn(input.command) || name;
    return [{ type: 'user-words', channel: 'refusal', text, about }];
  }
  if (paths.length > 0) {
    return paths.map((path) => ({ type: 'edit-failed', path, reason: isRefused ? 'refused by the user' : error }));
  }
  if (name === 'bash' && metadata.interrupted) return readShell({ ...use, output: stringIn(metadata.output) });
  return isRefused || TOOLS.has(name) || PASSED_OVER.has(name) ? [] : readServiceCall(use);
}
