import { closeSync } from 'node:fs';
import { Failure } from '../../platform/failure.ts';
import type { JsonObject } from '../../platform/json.ts';
import { type Line, LineSplitter } from './line-splitter.ts';
import { parseLine } from './parse-line.ts';
import { openTranscript, readBytes } from './read-bytes.ts';
import type { TranscriptFormat } from './transcript-format.ts';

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

export async function* openingRecords(path: string, formats: readonly TranscriptFormat[]): AsyncGenerator<JsonObject> {
  const isRecord = (record: JsonObject): boolean => formats.some((format) => format.recognises(record));
  let count = 0;
  for await (const { bytes } of readLines(path)) {
    for (const record of bytes ? parseLine(bytes, isRecord).records : []) {
      yield record;
      if (++count === OPENING_RECORDS) return;
    }
  }
}

/** Tells the agent by the file's content, or throws a `Failure` that says what the file is instead. */
export async function identify(
  path: string,
  formats: readonly TranscriptFormat[],
): Promise<{ format: TranscriptFormat; firstRecord: JsonObject }> {
  let holdsJson = false;
  for await (const firstRecord of openingRecords(path, formats)) {
    const format = formats.find((candidate) => candidate.recognises(firstRecord));
    if (format) return { format, firstRecord };
    holdsJson = true;
  }
  const agents = formats.map((format) => format.displayName).join(' or ');
  if (holdsJson) throw new Failure(`${path} is JSON, but not a transcript of ${agents}.`);
  for await (const { bytes } of readLines(path)) {
    if (bytes?.toString().trim() === '') continue;
    throw new Failure(`${path} holds no whole JSON record: it is torn, or is not a JSONL transcript of ${agents}.`);
  }
  throw new EmptyTranscript(`${path} is empty. An agent writes its transcript from the first prompt on.`);
}
