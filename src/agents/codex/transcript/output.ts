import { numberIn, objectIn, parseObject, stringIn } from '../../../platform/json.ts';

/** What a tool's output says of a command. With neither an exit code nor a process, it says nothing. */
export interface Outcome {
  exitCode?: number;
  /** Set while the command is still running. */
  processId?: string;
  text: string;
  directory?: string;
}

const OUTPUT_MARK = /^Output:\n?/m;
// An escaped quote is inside a command's own output.
const PRINTED_RESULT = /(?<!\\)"(exit_code|session_id)":\s*(-?\d+)/g;

/** Only the header is searched: an exit code that the command printed is not its own. */
export function readOutcome(output: string): Outcome {
  const wrapped = output.startsWith('{') ? parseObject(output) : undefined;
  if (wrapped) return { exitCode: numberIn(objectIn(wrapped.metadata).exit_code), text: stringIn(wrapped.output) };
  const mark = OUTPUT_MARK.exec(output);
  const header = mark ? output.slice(0, mark.index) : '';
  const code = /^(?:Process exited with code|Exit code:) (-?\d+)$/m.exec(header)?.[1];
  return {
    exitCode: code === undefined ? undefined : Number(code),
    processId: /^Process running with session ID (\d+)/m.exec(header)?.[1],
    text: mark ? output.slice(mark.index + mark[0].length) : output,
  };
}

/** The results that a script printed whole, in order. */
export function readPrintedOutcomes(output: string): Outcome[] {
  if (!output.includes('_code":') && !output.includes('_id":')) return [];
  return [...output.matchAll(PRINTED_RESULT)].map(({ 1: field, 2: value, index }) => {
    const start = output.indexOf('"output":', index);
    const literal =
      start < 0
        ? undefined
        : /"(?:[^"\\]|\\.){0,4000}/.exec(output.slice(start + '"output":'.length, start + 9000))?.[0];
    const text = stringIn(parseObject(`{"text":${literal}"}`)?.text);
    return field === 'exit_code' ? { exitCode: Number(value), text } : { processId: value, text };
  });
}
