import { existsSync, fstatSync, openSync, read, readSync } from 'node:fs';
import { promisify } from 'node:util';
import { codeOf, messageOf } from '../../platform/failure.ts';
import { refuseIfTooLarge } from './limits.ts';

/** Most reads want only a file's first records: 800 of them take 0.18 s with this, and 0.34 s with 512 KiB. */
const FIRST_CHUNK_BYTES = 64 * 1024;
const CHUNK_BYTES = 1024 * 1024;
/** Transcripts compress about tenfold, and a chunk is inflated all at once. */
const COMPRESSED_CHUNK_BYTES = 64 * 1024;
const MOST_FROM_ONE_CHUNK = 256 * 2 ** 20;
const ZSTD_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);

const readAt = promisify(read);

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
  refuseIfTooLarge(fstatSync(file).size);
  const magic = Buffer.alloc(ZSTD_MAGIC.length);
  readSync(file, magic, 0, magic.length, 0);
  return magic.equals(ZSTD_MAGIC) ? inflate(file, from) : chunksOf(file, from, CHUNK_BYTES);
}

/** Once the file proves long, a chunk is read while the caller works on the last: 200 MB take 80 ms less. */
async function* chunksOf(file: number, from: number, size: number): AsyncGenerator<Buffer> {
  let [buffer, spare] = [Buffer.allocUnsafe(FIRST_CHUNK_BYTES), Buffer.alloc(0)];
  let ahead: ReturnType<typeof readInto> | undefined;
  try {
    for (let position = from; ; ) {
      const chunk = await (ahead ?? readInto(buffer, file, position));
      if (chunk.length === 0) return;
      position += chunk.length;
      if (chunk.length === buffer.length)
        [buffer, spare] = [spare.length < size ? Buffer.allocUnsafe(size) : spare, buffer];
      ahead = chunk.length === size ? readInto(buffer, file, position) : undefined;
      // Its failure is thrown where it is awaited, and not in the meantime.
      ahead?.catch(() => {});
      yield chunk;
    }
  } finally {
    await ahead?.catch(() => {});
  }
}

async function readInto(buffer: Buffer, file: number, position: number): Promise<Buffer> {
  return buffer.subarray(0, (await readAt(file, buffer, 0, buffer.length, position)).bytesRead);
}

async function* inflate(file: number, from: number): AsyncGenerator<Buffer> {
  const { Decompress } = await import('fzstd');
  const inflated: Buffer[] = [];
  let toSkip = from;
  let room = MOST_FROM_ONE_CHUNK;
  const decompressor = new Decompress((bytes) => {
    room -= bytes.length;
    if (room < 0) throw new Error('it swells more than 4,000-fold');
    if (bytes.length > toSkip) inflated.push(Buffer.from(bytes.subarray(toSkip)));
    toSkip = Math.max(0, toSkip - bytes.length);
  });
  const push = (bytes: Uint8Array, last: boolean): Buffer[] => {
    room = MOST_FROM_ONE_CHUNK;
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
