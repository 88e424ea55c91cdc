import { unescape as percentDecoded } from 'node:querystring';
import {
  idIn,
  type JsonObject,
  numberIn,
  objectIn,
  objectsIn,
  parseObject,
  stringIn,
  textIn,
  textsIn,
} from '../../../platform/json.ts';
import type { TaskStatus } from '../../../transcript/events.ts';
import type { RecordEvent } from '../../../transcript/jsonl/jsonl-format.ts';
import { absolute } from '../../../transcript/paths.ts';
import { filesWrittenBy } from '../../../transcript/shell-writes.ts';
import { Commands, commandIn } from './commands.ts';
import { type Outcome, readOutcome, readPrintedOutcomes } from './output.ts';
import { readChanges, readPatch, readRejection } from './patches.ts';
import { callsIn } from './script.ts';
import { readSubagentEnd } from './user-text.ts';

const SHELL_TOOLS = new Set(['exec_command', 'shell', 'shell_command', 'local_shell', 'container.exec']);
const PATCH_COMMAND = /^(?:cd (\S+) && )?apply_?patch\b/;
const APPLIED = 'Success. Updated the following files:';
const NEVER_RAN = /^(?:Wall time: .*\n)?(?:aborted|exec command rejected|.{0,60}rejected by user)/;
const STATUSES: Record<string, TaskStatus> = { pending: 'pending', in_progress: 'active', completed: 'done' };

interface Call {
  name: string;
  /** JSON for most tools, but a patch for `apply_patch` and JavaScript for `exec`. */
  input: string;
  offset: number;
}

/**
 * Pairs tool calls with their results. Newer versions also report each command and patch in an event of its own,
 * which knows more; a call's output is then read only for what no event tells.
 */
export class Tools {
  directory = '';
  /** Whether commands that a script runs are reported by events. */
  scriptsAreReported = false;
  patchesAreReported = false;
  /** The ids of subagents' threads, and what each was told to do. */
  readonly subagents = new Set<string>();
  readonly briefs = new Set<string>();
  readonly #pending = new Map<string, Call>();
  /** Scripts that outlived their call, by the cell that `wait` asks about. */
  readonly #scriptsByCell = new Map<string, Call>();
  readonly #commands = new Commands();

  awaits(callId: string): boolean {
    return this.#pending.has(callId);
  }

  called(payload: JsonObject, offset: number): RecordEvent[] {
    const name = stringIn(payload.name) || 'local_shell';
    const input = stringIn(payload.arguments ?? payload.input) || JSON.stringify(payload.action ?? {});
    this.#pending.set(stringIn(payload.call_id), { name, input, offset });
    if (name === 'spawn_agent') this.briefs.add(stringIn(parseObject(input)?.message).trim());
    const args = (SHELL_TOOLS.has(name) || name === 'request_user_input') && parseObject(input);
    const command = args ? commandIn(args.cmd ?? args.command) : '';
    const questions = args ? objectsIn(args.questions) : [];
    return [
      {
        type: 'tool-call',
        command: command && !PATCH_COMMAND.test(command) ? command : undefined,
      },
      ...questions.map(({ question }): RecordEvent => ({ type: 'question', text: stringIn(question) })),
    ];
  }

  returned(payload: JsonObject): RecordEvent[] {
    const id = stringIn(payload.call_id);
    const call = this.#pending.get(id);
    if (!call) return [];
    this.#pending.delete(id);
    const events = this.#read(call, textIn(objectIn(payload.output).content ?? payload.output));
    for (const event of events) if (event.type !== 'user-words') event.offset = call.offset;
    return events;
  }

  commandEnded(event: JsonObject): RecordEvent[] {
    const id = stringIn(event.call_id ?? event.id);
    if (!this.#pending.delete(id) && id.startsWith('exec-')) this.scriptsAreReported = true;
    if (event.status === 'declined' || event.source === 'unified_exec_interaction') return [];
    const directory = percentDecoded(stringIn(event.cwd).replace(/^file:\/\/(?:\/(?=\w:))?/, ''));
    const outcome = { exitCode: numberIn(event.exit_code), text: stringIn(event.aggregated_output), directory };
    const command = commandIn(event.command);
    const ended = this.#commands.ended(idIn(event.process_id), command, outcome, this.#pending.size === 0);
    return [...ended, ...this.#writesOf(command, outcome, directory)];
  }

  patchEnded(event: JsonObject): RecordEvent[] {
    this.patchesAreReported = true;
    const changes = objectIn(event.changes);
    if (event.success === true || event.status === 'completed') {
      this.#pending.delete(stringIn(event.call_id ?? event.id));
      return readChanges(changes, this.directory);
    }
    const cause = event.status === 'declined' ? 'refused by the user' : 'the patch did not apply';
    const reason = stringIn(event.stderr) || cause;
    return Object.keys(changes).map((path) => ({ type: 'edit-failed', path: absolute(path, this.directory), reason }));
  }

  #read(call: Call, output: string): RecordEvent[] {
    const { name, input } = call;
    if (name === 'exec') return this.#readScript(call, output);
    const args = parseObject(input) ?? {};
    if (SHELL_TOOLS.has(name)) return this.#readShell(args, output);
    switch (name) {
      case 'apply_patch':
        return this.#readPatch(stringIn(args.input) || input, output, this.directory);
      case 'write_stdin':
        return this.#commands.polled(idIn(args.session_id), readOutcome(output));
      case 'wait': {
        const script = this.#scriptsByCell.get(idIn(args.cell_id));
        this.#scriptsByCell.delete(idIn(args.cell_id));
        return script ? this.#readScript(script, output) : [];
      }
      case 'update_plan':
        return readPlan(args);
      case 'request_user_input':
        return readAnswers(args, objectIn(parseObject(output)?.answers));
      case 'spawn_agent': {
        const id = stringIn(parseObject(output)?.agent_id);
        if (id) this.subagents.add(id);
        return id ? [{ type: 'job-start', id, kind: 'subagent', description: stringIn(args.message) }] : [];
      }
      case 'wait_agent':
        return Object.entries(objectIn(parseObject(output)?.status)).flatMap(([id, status]) =>
          readSubagentEnd(id, status),
        );
      case 'close_agent':
        return [{ type: 'job-end', id: stringIn(args.target ?? args.id), failed: false }];
      default:
        return [];
    }
  }

  #readShell(args: JsonObject, output: string): RecordEvent[] {
    const command = commandIn(args.cmd ?? args.command);
    const patch = PATCH_COMMAND.exec(command);
    if (patch) return this.#readPatch(command, output, absolute(patch[1] ?? stringIn(args.workdir), this.directory));
    if (!command || NEVER_RAN.test(output)) return [];
    const outcome = { ...readOutcome(output), directory: absolute(stringIn(args.workdir), this.directory) };
    return [...this.#commands.started(command, outcome), ...this.#writesOf(command, outcome, stringIn(args.workdir))];
  }

  #writesOf(command: string, { exitCode }: Outcome, workdir: string): RecordEvent[] {
    return exitCode === 0 ? filesWrittenBy(command, absolute(workdir, this.directory)) : [];
  }

  #readPatch(patch: string, output: string, directory: string): RecordEvent[] {
    return output.includes(APPLIED) ? readPatch(patch, directory) : readRejection(output, patch, directory);
  }

  #readScript(script: Call, output: string): RecordEvent[] {
    const cell = /^Script running with cell ID (\w+)/.exec(output)?.[1];
    if (cell) this.#scriptsByCell.set(cell, script);
    const failed = output.startsWith('Script failed');
    const printed = cell ? [] : readPrintedOutcomes(output);
    const tellsMore = failed || script.input.includes('update_plan') || printed.some(({ processId }) => processId);
    const onlyPatches = this.patchesAreReported && !/tools\.(?!apply_patch)/.test(script.input);
    if (cell || ((this.scriptsAreReported || onlyPatches) && !tellsMore)) return [];

    const calls = callsIn(script.input);
    const runs = calls.filter(({ name }) => SHELL_TOOLS.has(name) || name === 'write_stdin');
    return calls.flatMap((call): RecordEvent[] => {
      const args = objectIn(call.argument);
      if (call.name === 'update_plan') return readPlan(args);
      if (call.name === 'apply_patch') {
        const patch = stringIn(call.argument);
        if (failed) return readRejection(output, patch, this.directory);
        return this.patchesAreReported || this.scriptsAreReported ? [] : readPatch(patch, this.directory);
      }
      if (!runs.includes(call)) return [];
      // An exit code shows only if the script printed it, and is certain only if it printed one for each command.
      const outcome = (printed.length === runs.length && printed[runs.indexOf(call)]) || {
        text: runs.length === 1 ? readOutcome(output).text : '',
      };
      if (call.name === 'write_stdin') return this.#commands.polled(idIn(args.session_id), outcome);
      const command = commandIn(args.cmd ?? args.command);
      const isNews = outcome.processId !== undefined || !(this.scriptsAreReported || failed);
      return command && isNews ? this.#commands.started(command, outcome) : [];
    });
  }
}

function readPlan({ plan }: JsonObject): RecordEvent[] {
  if (!Array.isArray(plan)) return [];
  const tasks = objectsIn(plan).map(({ step, status }) => ({
    subject: stringIn(step),
    status: STATUSES[stringIn(status)] ?? 'pending',
  }));
  return [{ type: 'task-list', tasks }];
}

function readAnswers({ questions }: JsonObject, answers: JsonObject): RecordEvent[] {
  return objectsIn(questions).flatMap(({ id, question }): RecordEvent[] => {
    const text = textsIn(objectIn(answers[stringIn(id)]).answers).join(', ');
    return text ? [{ type: 'user-words', channel: 'answer', text, about: stringIn(question) }] : [];
  });
}
