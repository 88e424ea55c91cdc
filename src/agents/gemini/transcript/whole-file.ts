// Earlier versions keep a session as one JSON document, which they write anew at each change.

import { readFile, stat } from 'node:fs/promises';
import { Failure } from '../../../platform/failure.ts';
import { type JsonObject, objectsIn, parseObject, timeIn } from '../../../platform/json.ts';
import { DEEPEST_JSON, isNestedTooDeeply } from '../../../platform/nesting.ts';
import type { RawEvent } from '../../../transcript/events.ts';
import type { ReadOptions, SessionCursor } from '../../../transcript/session-source.ts';
import { GeminiReader } from './reader.ts';

const LARGEST_FILE = 256 * 2 ** 20;

export const isWholeFile = (path: string): boolean => path.endsWith('.json');

/** The records that a later version would have written for it. An event's offset is its record's place here. */
async function recordsIn(path: string): Promise<JsonObject[]> {
  if ((await stat(path)).size > LARGEST_FILE) throw new Failure(`${path} is larger than ${LARGEST_FILE / 2 ** 20} MB.`);
  const { messages, ...facts } = parseObject(await readFile(path, 'utf8')) ?? {};
  if (typeof facts.projectHash !== 'string') throw new Failure(`${path} is torn, or is not a session of Gemini CLI.`);
  const records = [facts, ...objectsIn(messages), { $set: {} }];
  if (isNestedTooDeeply(records)) throw new Failure(`${path} is nested more than ${DEEPEST_JSON} deep.`);
  return records;
}

export function wholeFileCursor(path: string, { only }: ReadOptions): SessionCursor {
  const reader = new GeminiReader(path);
  const isWanted = (offset: number): boolean =>
    only?.some(({ from, to = Number.POSITIVE_INFINITY }) => offset >= from && offset < to) ?? true;
  let read: { stamp: string; records: number } | undefined;
  return {
    async advance(emit) {
      const { size, mtimeMs } = await stat(path);
      const stamp = `${size} ${mtimeMs}`;
      if (read) return read.stamp === stamp ? 'none' : 'rewritten';
      const records = await recordsIn(path);
      read = { stamp, records: records.length };
      for (const [index, record] of records.entries()) {
        for (const { offset = index, at = timeIn(record.timestamp), ...body } of reader.read(record, index)) {
          if (isWanted(offset)) emit({ ...body, at, source: { transcript: path, offset } } as RawEvent);
        }
      }
      return 'grew';
    },
    progress() {
      const { sessionId, directory, labels } = reader;
      return {
        sessionId,
        directory,
        labels,
        records: read?.records ?? 0,
        ancestors: [],
        hasSkimmed: false,
        notices: [],
      };
    },
  };
}
