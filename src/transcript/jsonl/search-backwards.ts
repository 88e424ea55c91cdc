// From a file's end, where recent records are.
import { open } from 'node:fs/promises';
import { readLines } from './read-records.ts';

const CHUNK_BYTES = 2 ** 20;

async function lastPlaceOf(path: string, text: string): Promise<number | undefined> {
  const wanted = Buffer.from(text);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES + wanted.length);
  const file = await open(path);
  try {
    for (let end = (await file.stat()).size; end > 0; end -= CHUNK_BYTES) {
      const position = Math.max(0, end - CHUNK_BYTES);
      const { bytesRead } = await file.read({ buffer, position });
      const found = buffer.subarray(0, bytesRead).lastIndexOf(wanted);
      if (found >= 0) return position + found;
    }
    return undefined;
  } finally {
    await file.close();
  }
}

export async function fileHolds(path: string, text: string): Promise<boolean> {
  return (await lastPlaceOf(path, text)) !== undefined;
}

/** From the last place where the text stands to the end of its line. */
export async function lastLineWith(path: string, text: string): Promise<string | undefined> {
  const place = await lastPlaceOf(path, text);
  if (place !== undefined) for await (const { bytes } of readLines(path, place)) return bytes?.toString();
  return undefined;
}
