import { type JsonObject, objectIn, objectsIn, parseObject } from '../../../session/json.ts';
import { NOTHING } from '../../../session/transcript-format.ts';

// Inside a JSON string every quote is escaped, so none of these patterns can match a file's or a command's text.

/** Every version names a record's type, and a result's call, within this many bytes. */
const HEAD_BYTES = 640;
const BOOKKEEPING =
  /^\{"type":"(?:api-request|file-history-)|"subtype":"(?:turn_duration|stop_hook_summary)"|"data":\{"type":"(?:bash|hook|mcp)_progress"|"attachment":\{"type":"(?:\w+_(?:listing|delta|reminder|snapshot)|edited_text_file)"/;
const THINKING = '"content":[{"type":"thinking"';
const RESULT = /"content":\[\{(?:"type":"tool_result",)?"tool_use_id":"([^"]+)"/;

// Each of these is cut to start with a rare byte, which is what makes a search fast.
/** The starts of the records that matter, for when one is glued on to another. */
const CHAINED_RECORD = Buffer.from('Uuid":');
const QUEUE_RECORD = Buffer.from('queue-operation"');
const MODE_RECORD = Buffer.from('Mode":"');
/** That one is short, so it can only be at the very end. */
const MODE_RECORD_BYTES = 160;
const OTHER_BLOCK = Buffer.from('},{"type":"t');
const FAILURE = Buffer.from('_error":true');
const BACKGROUND_TASK = Buffer.from('TaskId"');
const CALL_ID = Buffer.from('_use_id":');
/** Where a record's own `parentUuid` ends. */
const PAST_PARENT = '{"parentUuid":'.length;

const CALL = /"content":\[\{"type":"tool_use","id":"([^"]+)","name":"(\w+)"/;
const PASSING_TOOL = /^(?:Read|Grep|Glob|LS|Bash|WebFetch|WebSearch|mcp__.*)$/;
const TEXT = '"content":[{"type":"text"';
const INTERIM = Buffer.from('_reason":"tool_use"');
/** A command that starts a job or writes a file. */
const LASTING_COMMAND = [Buffer.from('_background":true'), Buffer.from('cat >')];

export interface PendingCalls {
  count(): number;
  has(callId: string): boolean;
  needsBody(callId: string): boolean;
}

/** Stands in for bookkeeping, for thinking, and for a successful result whose body does not matter. */
export function skimLine(line: Buffer, calls: PendingCalls, head = headOf(line)): JsonObject | undefined {
  const result = RESULT.exec(head);
  if (!result?.[1]) {
    const saysNothing = BOOKKEEPING.test(head) || (head.includes(THINKING) && !line.includes(OTHER_BLOCK));
    return saysNothing && !holdsAnotherRecord(line) ? NOTHING : undefined;
  }
  const rest = result.index + result[0].length;
  if (calls.needsBody(result[1]) || holdsAnotherRecord(line)) return undefined;
  if (calls.count() > (calls.has(result[1]) ? 1 : 0) && line.includes(CALL_ID, rest)) return undefined;
  // Of a call that was passed over, only a refusal matters, and that is said at the start.
  if (!calls.has(result[1])) return line.subarray(rest, rest + HEAD_BYTES).includes('"The user ') ? undefined : NOTHING;
  if (head.includes('"is_error":true') || line.includes(FAILURE, rest) || line.includes(BACKGROUND_TASK, rest)) {
    return undefined;
  }
  const isSidechain = head.includes('"isSidechain":true') || head.includes('"type":"progress"');
  return { type: 'user', isSidechain, message: { content: [{ type: 'tool_result', tool_use_id: result[1] }] } };
}

export function skimDistantLine(line: Buffer, calls: PendingCalls): JsonObject | undefined {
  const head = headOf(line);
  const tool = CALL.exec(head)?.[2];
  const isPassing = tool
    ? PASSING_TOOL.test(tool) && !(tool === 'Bash' && LASTING_COMMAND.some((mark) => line.includes(mark)))
    : head.includes(TEXT) && line.includes(INTERIM);
  if (isPassing) return line.includes(OTHER_BLOCK) || holdsAnotherRecord(line) ? undefined : NOTHING;
  return tool === 'Edit' || tool === 'Write' ? withoutCode(line) : skimLine(line, calls, head);
}

function withoutCode(line: Buffer): JsonObject | undefined {
  const record = parseObject(line.toString());
  for (const block of objectsIn(objectIn(record?.message).content)) {
    if (block.name === 'Edit' || block.name === 'Write') block.input = { file_path: objectIn(block.input).file_path };
  }
  return record;
}

function headOf(line: Buffer): string {
  return line.toString('latin1', 0, HEAD_BYTES);
}

function holdsAnotherRecord(line: Buffer): boolean {
  return (
    line.includes(CHAINED_RECORD, PAST_PARENT) ||
    line.includes(QUEUE_RECORD) ||
    line.includes(MODE_RECORD, -MODE_RECORD_BYTES)
  );
}
