import { type JsonObject, objectIn, objectsIn, parseObject } from '../../../platform/json.ts';
import { NOTHING } from '../../../transcript/jsonl/jsonl-format.ts';

// Inside a JSON string every quote is escaped, so none of these patterns can match a file's or a command's text.

/** Every version names a record's type, and a result's call, within this many bytes. */
const HEAD_BYTES = 640;
const BOOKKEEPING =
  /^\{"type":"(?:api-request|file-history-)|"subtype":"(?:turn_duration|stop_hook_summary)"|"data":\{"type":"(?:bash|hook|mcp)_progress"|"attachment":\{"type":"(?:\w+_(?:listing|delta|reminder|snapshot)|edited_text_file)"/;
/** A message's content is the first list of objects in its record. */
const CONTENT = '[{';
// These are matched at the first block of a message's content.
const THINKING = '"type":"thinking"';
const TEXT = '"type":"text"';
const CALL = /^"type":"tool_use","id":"[^"]+","name":"(\w+)"/;
const RESULT = /^(?:"type":"tool_result",)?"tool_use_id":"([^"]+)"/;

// Each of these is cut to start with a rare byte, which is what makes a search fast.
/** The starts of the records that matter, for when one is glued on to another. */
const CHAINED_RECORD = Buffer.from('Uuid":');
const QUEUE_RECORD = Buffer.from('queue-operation"');
const MODE_RECORD = Buffer.from('Mode":"');
/** That one is short, so it can only be at the very end. */
const MODE_RECORD_BYTES = 160;
const OTHER_BLOCK = Buffer.from('},{"type":"t');
const FAILURE = Buffer.from('_error":true');
const DETAILS = Buffer.from('UseResult":');
const CALL_ID = Buffer.from('_use_id":');
/** Where a record's own `parentUuid` ends. */
const PAST_PARENT = '{"parentUuid":'.length;

const PASSING_TOOL = /^(?:Read|Grep|Glob|LS|Bash|WebFetch|WebSearch|mcp__.*)$/;
const INTERIM = Buffer.from('_reason":"tool_use"');
/** A command that starts a job or writes a file. */
const LASTING_COMMAND = [Buffer.from('_background":true'), Buffer.from('cat >')];

interface Opening {
  head: string;
  /** The end of the head, from the first block of the message's content. */
  block: string;
}

export interface PendingCalls {
  count(): number;
  has(callId: string): boolean;
  needsBody(callId: string): boolean;
}

/** Stands in for bookkeeping, for thinking, and for a successful result whose body does not matter. */
export function skimLine(
  line: Buffer,
  calls: PendingCalls,
  { head, block }: Opening = openingOf(line),
): JsonObject | undefined {
  const result = RESULT.exec(block);
  if (!result?.[1]) {
    const saysNothing = block.startsWith(THINKING) ? !line.includes(OTHER_BLOCK) : BOOKKEEPING.test(head);
    return saysNothing && !holdsAnotherRecord(line) ? NOTHING : undefined;
  }
  const id = result[1];
  if (calls.needsBody(id) || holdsAnotherRecord(line)) return undefined;
  const start = head.length - block.length + result[0].length;
  // The details come after what the model was told, and for an edit they hold the whole file.
  const details = line.indexOf(DETAILS, start);
  const told = line.subarray(start, details < 0 ? undefined : details);
  if (calls.count() > (calls.has(id) ? 1 : 0) && told.includes(CALL_ID)) return undefined;
  // Of a call that was passed over, only a refusal matters, and that is said at the start.
  if (!calls.has(id)) return told.subarray(0, HEAD_BYTES).includes('"The user ') ? undefined : NOTHING;
  if (head.includes('"is_error":true') || told.includes(FAILURE)) return undefined;
  const isSidechain = head.includes('"isSidechain":true') || head.includes('"type":"progress"');
  return { type: 'user', isSidechain, message: { content: [{ type: 'tool_result', tool_use_id: id }] } };
}

export function skimDistantLine(line: Buffer, calls: PendingCalls): JsonObject | undefined {
  const opening = openingOf(line);
  const tool = CALL.exec(opening.block)?.[1];
  const isPassing = tool
    ? PASSING_TOOL.test(tool) && !(tool === 'Bash' && LASTING_COMMAND.some((mark) => line.includes(mark)))
    : opening.block.startsWith(TEXT) && line.includes(INTERIM);
  if (isPassing) return line.includes(OTHER_BLOCK) || holdsAnotherRecord(line) ? undefined : NOTHING;
  return tool === 'Edit' || tool === 'Write' ? withoutCode(line) : skimLine(line, calls, opening);
}

function withoutCode(line: Buffer): JsonObject | undefined {
  const record = parseObject(line.toString());
  for (const block of objectsIn(objectIn(record?.message).content)) {
    if (block.name === 'Edit' || block.name === 'Write') block.input = { file_path: objectIn(block.input).file_path };
  }
  return record;
}

function openingOf(line: Buffer): Opening {
  const head = line.toString('latin1', 0, HEAD_BYTES);
  const content = head.indexOf(CONTENT);
  return { head, block: content < 0 ? '' : head.slice(content + CONTENT.length) };
}

function holdsAnotherRecord(line: Buffer): boolean {
  return (
    line.includes(CHAINED_RECORD, PAST_PARENT) ||
    line.includes(QUEUE_RECORD) ||
    line.includes(MODE_RECORD, -MODE_RECORD_BYTES)
  );
}
