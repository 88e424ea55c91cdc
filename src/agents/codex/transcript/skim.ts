import { type JsonObject, objectIn, parseObject } from '../../../platform/json.ts';
import { NOTHING } from '../../../transcript/jsonl/jsonl-format.ts';

// Inside a JSON string every quote is escaped, so none of these patterns can match a file's or a command's text.

/** A record's type, and an output's call, are named within this many bytes. */
const HEAD_BYTES = 280;
const BOOKKEEPING =
  /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(?:world_state"|token_usage_record"|\w+","payload":\{"type":"(?:reasoning|agent_reasoning|additional_tools|thread_settings_applied)")|"item":\{"type":"Reasoning"/;
const OUTPUT = /_call_output",(?:"id":"[^"]*",)?"call_id":"([^"]+)"/;

const GLUED_RECORD = Buffer.from('{"timestamp":');

const PASSING =
  /"type":"(?:session_meta|compacted|token_count|agent_reasoning|reasoning|exec_command_end|CommandExecution|mcp_tool_call_end|McpToolCall|AgentMessage|agent_message","message)"|"name":"(?:exec_command|write_stdin|wait)"/;
const SCRIPT = '"name":"exec"';
const ASSISTANT = '"role":"assistant"';
const PATCH_END = /"type":"(?:patch_apply_end|FileChange)"/;
const INTERIM = Buffer.from('phase":"commentary"');
const PATCH_CALL = '"name":"apply_patch"';
const PLANS = Buffer.from('_plan(');
const PATCHES = Buffer.from('_patch(');

export interface PendingCalls {
  awaits(callId: string): boolean;
  /** Whether an event tells of each patch, so that its call adds nothing. */
  readonly patchesAreReported: boolean;
}

/** Stands in for bookkeeping, for reasoning, and for output that nothing needs. */
export function skimLine(line: Buffer, calls: PendingCalls, head = headOf(line)): JsonObject | undefined {
  const callId = OUTPUT.exec(head)?.[1];
  const saysNothing = callId ? !calls.awaits(callId) : BOOKKEEPING.test(head);
  return saysNothing && !line.includes(GLUED_RECORD, 1) ? NOTHING : undefined;
}

export function skimDistantLine(line: Buffer, calls: PendingCalls): JsonObject | undefined {
  const head = headOf(line);
  const isPassing =
    PASSING.test(head) ||
    (head.includes(PATCH_CALL) && calls.patchesAreReported) ||
    (head.includes(SCRIPT) && !line.includes(PLANS) && (calls.patchesAreReported || !line.includes(PATCHES))) ||
    (head.includes(ASSISTANT) && line.includes(INTERIM));
  if (isPassing) return line.includes(GLUED_RECORD, 1) ? undefined : NOTHING;
  return PATCH_END.test(head) ? withoutCode(line) : skimLine(line, calls, head);
}

function withoutCode(line: Buffer): JsonObject | undefined {
  const record = parseObject(line.toString());
  const payload = objectIn(record?.payload);
  for (const change of Object.values(objectIn(objectIn(payload.item ?? payload).changes))) {
    Object.assign(objectIn(change), { content: '', unified_diff: '' });
  }
  return record;
}

function headOf(line: Buffer): string {
  return line.toString('latin1', 0, HEAD_BYTES);
}
