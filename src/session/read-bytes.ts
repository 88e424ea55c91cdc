import { readSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { codeOf, messageOf } from '../failure.ts';

const FIRST_CHUNK_BYTES = 64 * 1024;
const LARGEST_CHUNK_BYTES = 1024 * 1024;
/** Transcripts compress about tenfold, and a chunk is inflated all at once. */
const COMPRESSED_CHUNK_BYTES = 64 * 1024;
const ZSTD_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);

/** Opens a transcript, or the compressed file that has since taken its place. */
export async function openTranscript(path: string): Promise<FileHandle> {
  try {
    return await open(path);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    return open(`${path}.zst`).catch(() => Promise.reject(error));
  }
}

/** The transcript's text from byte `from` on. Each chunk is valid only until the next is asked for. */
export async function* readBytes(file: FileHandle, from: number): AsyncGenerator<Buffer> {
  const magic = Buffer.alloc(ZSTD_MAGIC.length);
  readSync(file.fd, magic, 0, magic.length, 0);
  yield* magic.equals(ZSTD_MAGIC) ? inflate(file, from) : chunksOf(file, from, LARGEST_CHUNK_BYTES);
}

/**
 * Starts small, since most reads are of a short append or of a file's first records. The next chunk is read into a
 * second buffer while the caller works on this one.
 */
async function* chunksOf(file: FileHandle, from: number, largest: number): AsyncGenerator<Buffer> {
  let spare = Buffer.alloc(0);
  let reading = file.read(Buffer.allocUnsafe(FIRST_CHUNK_BYTES), 0, FIRST_CHUNK_BYTES, from);
  try {
    for (let position = from; ; ) {
      const { buffer, bytesRead } = await reading;
      if (bytesRead === 0) return;
      position += bytesRead;
      const size = bytesRead === buffer.length ? Math.min(largest, 4 * bytesRead) : FIRST_CHUNK_BYTES;
      reading = file.read(spare.length < size ? Buffer.allocUnsafe(size) : spare, 0, size, position);
      // Its failure is thrown where it is awaited, and not in the meantime.
      reading.catch(() => {});
      spare = buffer;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await reading.catch(() => {});
  }
}

async function* inflate(file: FileHandle, from: number): AsyncGenerator<Buffer> {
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
