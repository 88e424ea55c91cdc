import { open } from 'node:fs/promises';

const CHUNK_BYTES = 2 ** 20;

/** Searches from the end, where recent records are. */
export async function fileHolds(path: string, text: string): Promise<boolean> {
  const wanted = Buffer.from(text);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES + wanted.length);
  const file = await open(path);
  try {
    for (let end = (await file.stat()).size; end > 0; end -= CHUNK_BYTES) {
      const { bytesRead } = await file.read({ buffer, position: Math.max(0, end - CHUNK_BYTES) });
      if (buffer.subarray(0, bytesRead).includes(wanted)) return true;
    }
    return false;
  } finally {
    await file.close();
  }
}
