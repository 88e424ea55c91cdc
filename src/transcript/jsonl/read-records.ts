import { closeSync } from 'node:fs';
import { Failure } from '../../platform/failure.ts';
import type { JsonObject } from '../../platform/json.ts';
import type { JsonlFormat } from './jsonl-format.ts';
import { type Line, LineSplitter } from './line-splitter.ts';
import { parseLine } from './parse-line.ts';
import { openTranscript, readBytes } from './read-bytes.ts';

/** Agents name themselves and their directory within their first few records. */
const OPENING_RECORDS = 500;

export class EmptyTranscript extends Failure {}

/** For looking at a few lines; `TranscriptTail` reads whole files. */
export async function* readLines(path: string, from = 0): AsyncGenerator<Line> {
  const file = openTranscript(path);
  try {
    const splitter = new LineSplitter(from);
    for await (const chunk of readBytes(file, from)) yield* splitter.split(chunk);
    yield splitter.unfinished();
  } finally {
    closeSync(file);
  }
}

export async function* openingRecords(
  path: string,
  isRecord: (record: JsonObject) => boolean,
): AsyncGenerator<JsonObject> {
  let count = 0;
  for await (const { bytes } of readLines(path)) {
    for (const record of bytes ? parseLine(bytes, isRecord).records : []) {
      yield record;
      if (++count === OPENING_RECORDS) return;
    }
  }
}

/** The first that only this agent writes. */
export async function firstRecordOf(path: string, { recognises }: JsonlFormat): Promise<JsonObject | undefined> {
  for await (const record of openingRecords(path, recognises)) if (recognises(record)) return record;
  return undefined;
}

/** What a file is that none of `agents` wrote. Rejects if it cannot be read at all. */
export async function whyNoTranscript(path: string, agents: string): Promise<Failure> {
  for await (const _record of openingRecords(path, () => false)) {
    return new Failure(`${path} is JSON, but not a transcript of ${agents}.`);
  }
  for await (const { bytes } of readLines(path)) {
    if (bytes?.toString().trim() === '') continue;
    return new Failure(`${path} holds no whole JSON record: it is torn, or is not a JSONL transcript of ${agents}.`);
  }
  return new EmptyTranscript(`${path} is empty. An agent writes its transcript from the first prompt on.`);
}
