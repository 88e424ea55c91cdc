import { closeSync, fstatSync, readSync } from 'node:fs';
import { type JsonObject, timeIn } from '../../platform/json.ts';
import { DEEPEST_JSON, isNestedTooDeeply } from '../../platform/nesting.ts';
import { counted } from '../../text/wording.ts';
import type { RawEvent } from '../events.ts';
import type { Growth, ReadWindow, Stretch } from '../session-source.ts';
import { type JsonlFormat, NOTHING, type RecordReader } from './jsonl-format.ts';
import { LINE_FEED, type Line, LineSplitter, MAX_LINE_BYTES } from './line-splitter.ts';
import { parseLine } from './parse-line.ts';
import { openTranscript, readBytes } from './read-bytes.ts';
import { firstRecordOf, readLines } from './read-records.ts';

/** Enough of a file's two ends to hold a record's id or time. */
const FINGERPRINT_BYTES = 1024;
/** A shorter line is parsed sooner than it is searched. */
const SKIM_FROM_BYTES = 300;
const CLOSING_BRACE = 0x7d;
const SPACE = 0x20;

export type Emit = (event: RawEvent) => void;

export interface TailLimits {
  endOffset?: number;
  window?: ReadWindow;
  /** Up to which byte a file of this size is read as the distant past. Whenever that moves, the file counts as rewritten. */
  distantEnd?: (size: number) => number;
}

/** Follows one file: each `advance` reads only the bytes that have come since the last. */
export class TranscriptTail {
  readonly path: string;
  readonly reader: RecordReader;
  records = 0;
  readonly #format: JsonlFormat;
  readonly #endOffset: number;
  readonly #distantEnd: (size: number) => number;
  readonly #window?: ReadWindow;
  #splitter = new LineSplitter();
  #position = 0;
  #recentFrom = 0;
  #seen?: { size: number; mtimeMs: number; fingerprint: Buffer };
  #tornLines = 0;
  #overlongLines = 0;
  #overdeepRecords = 0;
  #bytesPassedOver = 0;

  constructor(
    path: string,
    format: JsonlFormat,
    { endOffset = Number.POSITIVE_INFINITY, window, distantEnd = () => 0 }: TailLimits = {},
  ) {
    this.path = path;
    this.reader = format.createReader(path);
    this.#format = format;
    this.#endOffset = endOffset;
    this.#distantEnd = distantEnd;
    this.#window = format.honoursReadWindow ? window : undefined;
  }

  get hasSkimmed(): boolean {
    return this.#recentFrom > 0;
  }

  /** After 'rewritten', what was emitted no longer describes the file, and this tail is of no further use. */
  async advance(emit: Emit): Promise<Growth> {
    const file = openTranscript(this.path);
    try {
      const { size, mtimeMs } = fstatSync(file);
      if (this.#seen?.size === size && this.#seen.mtimeMs === mtimeMs) return 'none';
      if (this.#seen && !this.#seen.fingerprint.equals(fingerprint(file, this.#seen.size))) return 'rewritten';
      const recentFrom = this.#distantEnd(Math.min(size, this.#endOffset));
      if (this.#seen && recentFrom !== this.#recentFrom) return 'rewritten';
      const seen = { size, mtimeMs, fingerprint: fingerprint(file, size) };
      const before = this.records + this.#tornLines + this.#overlongLines;
      this.#recentFrom = recentFrom;
      if (this.#window && !this.#seen) await this.#readHead(file, size, this.#window, emit);
      await this.#readOn(file, emit);
      this.#seen = seen;
      return this.records + this.#tornLines + this.#overlongLines > before ? 'grew' : 'none';
    } finally {
      closeSync(file);
    }
  }

  /** In place of `advance`. */
  async readOnly(stretches: readonly Stretch[], emit: Emit): Promise<void> {
    // A first record that heads the file says how the rest is written. One with an id is a message, to be read once.
    const first = stretches[0]?.from === 0 ? undefined : await firstRecordOf(this.path, this.#format);
    if (first && !first.uuid) this.reader.read(first, 0);
    for (const { from, to = Number.POSITIVE_INFINITY } of stretches) {
      for await (const line of readLines(this.path, from)) {
        if (line.offset >= to) break;
        this.#readLine(line, emit);
      }
    }
  }

  notices(): string[] {
    const skipped = (lines: number, kind: string): string[] =>
      lines > 0 ? [`Skipped ${counted(lines, 'record')} ${kind} in ${this.path}.`] : [];
    return [
      ...skipped(this.#tornLines, 'torn by a crash'),
      ...skipped(this.#overlongLines, `longer than ${MAX_LINE_BYTES / 2 ** 20} MB`),
      ...skipped(this.#overdeepRecords, `nested more than ${DEEPEST_JSON} deep`),
      ...(this.#bytesPassedOver > 0
        ? [`Passed over ${counted(this.#bytesPassedOver, 'byte')} in the middle of ${this.path}, as the settings ask.`]
        : []),
    ];
  }

  /** Reads the window's head, and moves on to the first whole line of its tail. */
  async #readHead(file: number, size: number, window: ReadWindow, emit: Emit): Promise<void> {
    const tailStart = Math.min(size, this.#endOffset) - window.tailBytes;
    let lines = 0;
    for await (const line of readLines(this.path)) {
      this.#position = line.offset;
      if (line.offset >= tailStart || lines++ === window.headLines) break;
      this.#readLine(line, emit);
    }
    const headEnd = this.#position;
    if (headEnd < tailStart) this.#position = await startOfLineFrom(file, tailStart);
    this.#bytesPassedOver = this.#position - headEnd;
    this.#splitter = new LineSplitter(this.#position);
  }

  async #readOn(file: number, emit: Emit): Promise<void> {
    for await (const chunk of readBytes(file, this.#position)) {
      const wanted = chunk.subarray(0, Math.min(chunk.length, this.#endOffset - this.#position));
      this.#position += wanted.length;
      for (const line of this.#splitter.split(wanted)) this.#readLine(line, emit);
      if (this.#position >= this.#endOffset) break;
    }
    // A last line with no line feed is either complete or still being written.
    const last = this.#splitter.unfinished();
    if (!last.bytes || !endsInBrace(last.bytes) || parseLine(last.bytes, this.#isRecord).torn === 'end') return;
    this.#readLine(last, emit);
    this.#splitter.discardUnfinished();
  }

  #readLine({ bytes, offset }: Line, emit: Emit): void {
    if (!bytes) {
      this.#overlongLines++;
      return;
    }
    const skimmed = endsInBrace(bytes) && this.#skim(bytes, offset);
    if (skimmed === NOTHING) {
      this.records++;
      return;
    }
    const { records, torn } = skimmed ? { records: [skimmed], torn: undefined } : parseLine(bytes, this.#isRecord);
    if (torn) this.#tornLines++;
    for (const record of records) {
      this.records++;
      if (bytes.length > 2 * DEEPEST_JSON && isNestedTooDeeply(record)) {
        this.#overdeepRecords++;
        continue;
      }
      for (const read of this.reader.read(record, offset)) {
        const event = read as RawEvent;
        event.source = { transcript: this.path, offset: read.offset ?? offset };
        event.at ??= timeIn(record.timestamp);
        emit(event);
      }
    }
  }

  #skim(line: Buffer, offset: number): JsonObject | undefined {
    if (offset < this.#recentFrom) return this.reader.skimDistant(line);
    return line.length >= SKIM_FROM_BYTES ? this.reader.skim(line) : undefined;
  }

  readonly #isRecord = (record: JsonObject): boolean => this.#format.recognises(record);
}

function endsInBrace(line: Buffer): boolean {
  let last = line.length - 1;
  while (last > 0 && (line[last] as number) <= SPACE) last--;
  return line[last] === CLOSING_BRACE;
}

/** The two ends of the file's first `size` bytes: an append leaves them alone, and a rewrite hardly can. */
function fingerprint(file: number, size: number): Buffer {
  const length = Math.min(size, FINGERPRINT_BYTES);
  const ends = Buffer.alloc(2 * length);
  readSync(file, ends, 0, length, 0);
  readSync(file, ends, length, length, size - length);
  return ends;
}

async function startOfLineFrom(file: number, offset: number): Promise<number> {
  let position = offset - 1;
  for await (const chunk of readBytes(file, position)) {
    const end = chunk.indexOf(LINE_FEED);
    if (end >= 0) return position + end + 1;
    position += chunk.length;
  }
  return position;
}
