import { open } from 'node:fs/promises';
import { waitUntil } from '../../delivery/wait-until.ts';

/** Claude Code writes its transcript about every tenth of a second. */
const PATIENCE_MS = 1500;
const TAIL_BYTES = 2 * 2 ** 20;

async function endsWithRecord(transcript: string, uuid: string): Promise<boolean> {
  const file = await open(transcript);
  try {
    const { size } = await file.stat();
    const length = Math.min(size, TAIL_BYTES);
    const { buffer } = await file.read(Buffer.allocUnsafe(length), 0, length, size - length);
    return buffer.lastIndexOf(`"uuid":"${uuid}"`) >= 0;
  } finally {
    await file.close();
  }
}

/** The mod hears of a compaction before the last reply is on disk, and a handoff made then would lack it. */
export async function untilFlushed(transcript: string | undefined, uuid: string | undefined): Promise<void> {
  if (!transcript || !uuid) return;
  await waitUntil(() => endsWithRecord(transcript, uuid).catch(() => false), AbortSignal.timeout(PATIENCE_MS));
}
