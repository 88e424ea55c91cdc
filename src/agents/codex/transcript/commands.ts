import { stringIn, textsIn } from '../../../platform/json.ts';
import type { RecordEvent } from '../../../transcript/jsonl/jsonl-format.ts';
import type { Outcome } from './output.ts';

/** The exit code of a process that was ended from outside, by an interrupt or by quitting. */
const KILLED = -1;
/** As after a restart. */
const FORGOTTEN = /^.{0,60}unknown (?:process|session) id/i;
const REMEMBERED_ENDS = 64;

/** A command line, or the script in an argument list such as `bash -lc SCRIPT`. */
export function commandIn(value: unknown): string {
  if (!Array.isArray(value)) return stringIn(value);
  const words = textsIn(value);
  return (/^-(?:l?c|Command)$/.test(words.at(-2) ?? '') ? words.at(-1) : words.join(' ')) ?? '';
}

/** A command can outlive its call, and Codex may then report its end twice: as an event, and to whoever polls it. */
export class Commands {
  readonly #runningById = new Map<string, string>();
  readonly #lastEnded: string[] = [];

  started(command: string, outcome: Outcome): RecordEvent[] {
    const { processId } = outcome;
    if (!processId) return [resultOf(command, outcome)];
    if (this.#lastEnded.includes(processId)) return [];
    this.#runningById.set(processId, command);
    return [{ type: 'job-start', id: processId, kind: 'command', description: command }];
  }

  polled(processId: string, outcome: Outcome): RecordEvent[] {
    const command = this.#runningById.get(processId);
    if (command === undefined) return [];
    if (outcome.exitCode !== undefined) return this.ended(processId, command, outcome);
    return !outcome.processId && FORGOTTEN.test(outcome.text)
      ? this.ended(processId, command, { exitCode: KILLED, text: '' })
      : [];
  }

  /** `unobserved` if the agent was not waiting for it, and so may not know. */
  ended(processId: string, command: string, outcome: Outcome, unobserved = false): RecordEvent[] {
    if (processId && this.#lastEnded.includes(processId)) return [];
    if (this.#lastEnded.push(processId) > REMEMBERED_ENDS) this.#lastEnded.shift();
    const failed = unobserved && outcome.exitCode !== KILLED && Boolean(outcome.exitCode);
    const end: RecordEvent = { type: 'job-end', id: processId, failed, summary: `exit code ${outcome.exitCode}` };
    const job = this.#runningById.delete(processId) ? [end] : [];
    return outcome.exitCode === KILLED ? job : [resultOf(command, outcome), ...job];
  }
}

function resultOf(command: string, { exitCode, text, directory }: Outcome): RecordEvent {
  const outcome = exitCode === undefined ? 'unknown' : exitCode === 0 ? 'passed' : 'failed';
  return { type: 'command', command, outcome, exitCode: exitCode || undefined, output: text, directory };
}
