import { createReadStream } from 'node:fs';
import { codeOf, Failure, messageOf } from '../platform/failure.ts';
import { decodeWithoutLoss } from '../text/decode-text.ts';

const CAUSES: Record<string, string> = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' };

/** The text of a file or a pipe, or of standard input for `-`. Reading stops at the limit. */
export async function readInput(path: string, mostBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (path === '-' ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > mostBytes) throw new Error(`it is larger than ${mostBytes / 2 ** 20} MiB`);
      chunks.push(chunk);
    }
    return decodeWithoutLoss(Buffer.concat(chunks));
  } catch (error) {
    const cause = CAUSES[codeOf(error) ?? ''] ?? messageOf(error);
    throw new Failure(`Cannot read ${path === '-' ? 'standard input' : path}: ${cause}.`);
  }
}
