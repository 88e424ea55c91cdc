import type { JsonObject } from '../../../session/json.ts';

// Inside a JSON string every quote is escaped, so none of these patterns can match a file's or a command's text.

/** A record's type, and an output's call, are named within this many bytes. */
const HEAD_BYTES = 320;
const BOOKKEEPING =
  /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(?:world_state"|token_usage_record"|\w+","payload":\{"type":"(?:reasoning|agent_reasoning|additional_tools|thread_settings_applied)")|"item":\{"type":"Reasoning"/;
const OUTPUT = /"payload":\{"type":"(?:function|custom_tool)_call_output",(?:"id":"[^"]*",)?"call_id":"([^"]+)"/;
const GLUED_RECORD = Buffer.from('{"timestamp":');

/** Stands in for bookkeeping, for reasoning, and for the output of a call that an event has already settled. */
export function skimLine(line: Buffer, isAwaited: (callId: string) => boolean): JsonObject | undefined {
  const head = line.toString('latin1', 0, HEAD_BYTES);
  const callId = OUTPUT.exec(head)?.[1];
  const saysNothing = callId ? !isAwaited(callId) : BOOKKEEPING.test(head);
  return saysNothing && !line.includes(GLUED_RECORD, 1) ? {} : undefined;
}
