import { type JsonObject, numberIn, objectIn, objectsIn, stringIn } from '../../../platform/json.ts';
import type { EventBody, Replacement, TaskStatus } from '../../../transcript/events.ts';
import { editExcerpt } from '../../../transcript/excerpt.ts';
import { absolute } from '../../../transcript/paths.ts';
import { reportOf } from '../../../transcript/report.ts';
import { filesWrittenBy } from '../../../transcript/shell-writes.ts';

const SHELL_TOOLS = ['bash', 'powershell'];
const EDIT_TOOLS = ['edit', 'write'];
const EXIT = /^Command exited with code (\d+)$/;
const CUT_SHORT = /^Command (?:timed out|terminated)/;
const NO_OUTPUT = '(no output)';
/** In lines. */
const LONGEST_PASSAGE = 150;
const STATUSES = new Map<unknown, TaskStatus>([
  ['in_progress', 'active'],
  ['completed', 'done'],
  ['cancelled', 'deleted'],
  ['deleted', 'deleted'],
]);

export interface ToolCall {
  name: string;
  input: JsonObject;
  directory: string;
  offset: number;
  at?: number;
}

interface ToolResult {
  text: string;
  failed: boolean;
  details: JsonObject;
}

/** Reads the tool calls of one session, in order. A call counts by its result: one that failed changed nothing. */
export class Tools {
  /** `write` does not say whether its file is new, so one that the session has not met is taken to be. */
  readonly #knownFiles = new Set<string>();

  readCall(call: ToolCall): EventBody {
    return {
      type: 'tool-call',
      command: SHELL_TOOLS.includes(call.name) ? stringIn(call.input.command) : undefined,
      edit: EDIT_TOOLS.includes(call.name) ? { path: pathIn(call), lines: linesOf(call) } : undefined,
    };
  }

  readResult(call: ToolCall, result: ToolResult): EventBody[] {
    const { name, input } = call;
    const { text, failed } = result;
    if (SHELL_TOOLS.includes(name)) return readShell(call, result);
    if (EDIT_TOOLS.includes(name)) return [this.#readEdit(call, result)];
    if (name === 'grep') return failed ? [] : [{ type: 'search', pattern: stringIn(input.pattern), output: text }];
    if (name === 'find' || name === 'ls') return [];
    if (name !== 'read') return readExtension(call, result);
    if (failed) return [];
    const isPassage = (numberIn(input.limit) ?? Number.POSITIVE_INFINITY) <= LONGEST_PASSAGE;
    this.#knownFiles.add(pathIn(call));
    return [{ type: 'file-read', path: pathIn(call), output: isPassage ? text : '' }];
  }

  /** A call that a script made. Its output is not recorded, nor are its arguments if they were long. */
  readNested(outer: ToolCall, { name, arguments: input, status, error }: JsonObject): EventBody[] {
    if (!input || status === 'unfinished') return [];
    const call = { ...outer, name: stringIn(name), input: objectIn(input) };
    return this.readResult(call, { text: stringIn(error), failed: status === 'error', details: {} });
  }

  #readEdit(call: ToolCall, { text, failed }: ToolResult): EventBody {
    const path = pathIn(call);
    if (failed) return { type: 'edit-failed', path, reason: text.split('\n', 1)[0] ?? '' };
    const change = call.name === 'write' && !this.#knownFiles.has(path) ? 'added' : 'updated';
    this.#knownFiles.add(path);
    return { type: 'file-change', path, change, lines: linesOf(call), diff: replacementsIn(call) };
  }
}

/** One that the user ran with `!`, and that the model is shown. */
export function readUserCommand(message: JsonObject, directory: string): EventBody[] {
  const [command, output, exitCode] = [stringIn(message.command), stringIn(message.output), numberIn(message.exitCode)];
  const outcome = exitCode === undefined ? 'unknown' : exitCode === 0 ? 'passed' : 'failed';
  return [
    { type: 'tool-call', command },
    { type: 'command', command, outcome, exitCode: exitCode || undefined, output, directory },
  ];
}

function readShell({ input, directory }: ToolCall, { text, failed }: ToolResult): EventBody[] {
  const ran = (output: string) =>
    ({
      type: 'command',
      command: stringIn(input.command),
      output: output === NO_OUTPUT ? '' : output,
      directory,
    }) as const;
  if (!failed) return [{ ...ran(text), outcome: 'passed' }, ...filesWrittenBy(stringIn(input.command), directory)];
  const lastLine = text.slice(text.lastIndexOf('\n') + 1);
  const exitCode = EXIT.exec(lastLine)?.[1];
  if (exitCode)
    return [{ ...ran(text.slice(0, -lastLine.length).trimEnd()), outcome: 'failed', exitCode: Number(exitCode) }];
  // It may have been interrupted, or blocked by an extension, which says nothing of the code that it would have run.
  return [{ ...ran(text), outcome: CUT_SHORT.test(lastLine) ? 'failed' : 'unknown' }];
}

/** pi has no todos, subagents or MCP tools but those that extensions bring. */
function readExtension({ name, input }: ToolCall, { text, failed, details }: ToolResult): EventBody[] {
  if (!failed && Array.isArray(details.todos)) {
    const tasks = objectsIn(details.todos).map((todo) => ({
      subject: stringIn(todo.text ?? todo.content),
      status: todo.done === true ? 'done' : (STATUSES.get(todo.status) ?? 'pending'),
    }));
    return [{ type: 'task-list', tasks }];
  }
  if (!failed && name === 'subagent') return reportOf(stringIn(input.agent) || name, text);
  const service = name.replace(/^mcp__/, '').replace('__', '.');
  return [{ type: 'service-call', name: service, input: JSON.stringify(input), failed, output: text }];
}

/** A model may write a path as the user mentions one, after an `@`. */
function pathIn({ input, directory }: ToolCall): string {
  const path = stringIn(input.path).replace(/^@/, '');
  return path.startsWith('~/') ? path : absolute(path, directory);
}

/** Older versions make one replacement a call. */
function replacementsIn({ input }: ToolCall): Replacement[] {
  const edits = Array.isArray(input.edits) ? objectsIn(input.edits) : [input];
  return edits.map(({ oldText, newText, content }) => ({
    before: stringIn(oldText),
    after: stringIn(newText ?? content),
  }));
}

function linesOf(call: ToolCall): string {
  const replacements = replacementsIn(call);
  return editExcerpt(
    replacements.map(({ before }) => before).join('\n'),
    replacements.map(({ after }) => after).join('\n'),
  );
}
