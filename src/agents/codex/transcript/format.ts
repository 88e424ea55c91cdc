import { isObject, numberIn, objectIn, stringIn } from '../../../platform/json.ts';
import type { JsonlFormat } from '../../../transcript/jsonl/jsonl-format.ts';
import { jsonlSource } from '../../../transcript/jsonl/jsonl-source.ts';
import type { SessionSource } from '../../../transcript/session-source.ts';
import { CodexReader } from './reader.ts';
import { findRollout, listThreads } from './rollouts.ts';

const ENVELOPES = new Set(['session_meta', 'turn_context', 'response_item', 'event_msg', 'compacted']);

export const codexFormat: JsonlFormat = {
  agent: 'codex',
  displayName: 'Codex',
  honoursReadWindow: true,

  recognises: (record) =>
    isObject(record.payload) && (ENVELOPES.has(stringIn(record.type)) || typeof record.timestamp === 'string'),

  createReader: (transcript) => new CodexReader(transcript),

  list: listThreads,

  async historyBase(firstRecord, transcript) {
    const base = objectIn(objectIn(firstRecord.payload).history_base);
    const endOffset = numberIn(base.end_byte_offset);
    if (endOffset === undefined) return undefined;
    return { path: await findRollout(stringIn(base.thread_id), transcript), endOffset };
  },
};

export const codexSource: SessionSource = jsonlSource(codexFormat);
