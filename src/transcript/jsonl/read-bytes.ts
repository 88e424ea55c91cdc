import { existsSync, openSync, read, readSync } from 'node:fs';
import { promisify } from 'node:util';
import { codeOf, messageOf } from '../../platform/failure.ts';

const FIRST_CHUNK_BYTES = 64 * 1024;
const LARGEST_CHUNK_BYTES = 1024 * 1024;
/** Transcripts compress about tenfold, and a chunk is inflated all at once. */
const COMPRESSED_CHUNK_BYTES = 64 * 1024;
const ZSTD_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);

const readElsewhere = promisify(read);

/** Opens a transcript, or the compressed file that has since taken its place. Returns its descriptor. */
export function openTranscript(path: string): number {
  try {
    return openSync(path, 'r');
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' || !existsSync(`${path}.zst`)) throw error;
    return openSync(`${path}.zst`, 'r');
  }
}

/** The transcript's text from byte `from` on. Each chunk is valid only until the next is asked for. */
export function readBytes(file: number, from: number): AsyncGenerator<Buffer> {
  const magic = Buffer.alloc(ZSTD_MAGIC.length);
  readSync(file, magic, 0, magic.length, 0);
  return magic.equals(ZSTD_MAGIC) ? inflate(file, from) : chunksOf(file, from, LARGEST_CHUNK_BYTES);
}

/**
 * Starts small, and on this thread: most reads are of a short append, a file's first records or a short session,
 * and take less time than getting to another thread does.
 */
async function* chunksOf(file: number, from: number, largest: number): AsyncGenerator<Buffer> {
  let position = from;
  for (let buffer = Buffer.allocUnsafe(FIRST_CHUNK_BYTES); ; ) {
    const length = readSync(file, buffer, 0, buffer.length, position);
    if (length === 0) return;
    position += length;
    yield buffer.subarray(0, length);
    if (length === largest) return yield* chunksReadAhead(file, position, buffer);
    if (length === buffer.length) buffer = Buffer.allocUnsafe(Math.min(largest, 4 * length));
  }
}

/** The next chunk is read into a second buffer while the caller works on this one. */
async function* chunksReadAhead(file: number, from: number, first: Buffer): AsyncGenerator<Buffer> {
  let spare: Buffer = Buffer.allocUnsafe(first.length);
  let reading = readElsewhere(file, first, 0, first.length, from);
  try {
    for (let position = from; ; ) {
      const { buffer, bytesRead } = await reading;
      if (bytesRead === 0) return;
      position += bytesRead;
      reading = readElsewhere(file, spare, 0, spare.length, position);
      // Its failure is thrown where it is awaited, and not in the meantime.
      reading.catch(() => {});
      spare = buffer;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await reading.catch(() => {});
  }
}

async function* inflate(file: number, from: number): AsyncGenerator<Buffer> {
  const { Decompress } = await import('fzstd');
  const inflated: Buffer[] = [];
  let toSkip = from;
  const decompressor = new Decompress((bytes) => {
    if (bytes.length > toSkip) inflated.push(Buffer.from(bytes.subarray(toSkip)));
    toSkip = Math.max(0, toSkip - bytes.length);
  });
  const push = (bytes: Uint8Array, last: boolean): Buffer[] => {
    try {
      decompressor.push(bytes, last);
    } catch (cause) {
      throw new Error(`its zstd data is damaged (${messageOf(cause)})`, { cause });
    }
    return inflated.splice(0);
  };
  for await (const chunk of chunksOf(file, 0, COMPRESSED_CHUNK_BYTES)) yield* push(Uint8Array.from(chunk), false);
  yield* push(new Uint8Array(), true);
}
