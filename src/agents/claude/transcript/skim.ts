import type { JsonObject } from '../../../session/json.ts';

// Inside a JSON string every quote is escaped, so none of these patterns can match a file's or a command's text.

/** Every version names a record's type, and a result's call, within this many bytes. */
const HEAD_BYTES = 900;
const BOOKKEEPING =
  /^\{"type":"(?:api-request|file-history-)|"data":\{"type":"(?:bash|hook|mcp)_progress"|"attachment":\{"type":"(?:\w+_(?:listing|delta|reminder|snapshot)|edited_text_file)"/;
const THINKING = '"content":[{"type":"thinking"';
const RESULT = /"message":\{"role":"user","content":\[\{(?:"type":"tool_result",)?"tool_use_id":"([^"]+)"/;

const GLUED_RECORDS = ['{"parentUuid":', '{"type":"queue-operation"', '{"type":"permission-mode"'].map(bytesOf);
const OTHER_BLOCKS = ['"type":"text"', '"type":"tool_use"'].map(bytesOf);
const TELLING_RESULTS = ['"is_error":true', '"backgroundTaskId"'].map(bytesOf);
const CALL_ID = bytesOf('"tool_use_id":');

/** Stands in for bookkeeping, for thinking, and for a successful result whose body does not matter. */
export function skimLine(line: Buffer, needsBody: (callId: string) => boolean): JsonObject | undefined {
  const head = line.toString('latin1', 0, HEAD_BYTES);
  const holdsAny = (patterns: Buffer[]): boolean => patterns.some((pattern) => line.includes(pattern, 1));

  const result = RESULT.exec(head);
  if (result?.[1]) {
    if (needsBody(result[1]) || line.includes(CALL_ID, result.index + result[0].length)) return undefined;
    if (holdsAny(TELLING_RESULTS) || holdsAny(GLUED_RECORDS)) return undefined;
    const isSidechain = head.includes('"isSidechain":true') || head.includes('"type":"progress"');
    return { type: 'user', isSidechain, message: { content: [{ type: 'tool_result', tool_use_id: result[1] }] } };
  }
  const saysNothing = BOOKKEEPING.test(head) || (head.includes(THINKING) && !holdsAny(OTHER_BLOCKS));
  return saysNothing && !holdsAny(GLUED_RECORDS) ? {} : undefined;
}

function bytesOf(pattern: string): Buffer {
  return Buffer.from(pattern);
}
