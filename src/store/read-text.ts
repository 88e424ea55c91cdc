import { readFileSync, statSync } from 'node:fs';
import { codeOf, Failure, messageOf } from '../platform/failure.ts';
import { decodeWithoutLoss } from '../text/decode-text.ts';

/** A thousand times a shard's budget: what is larger is not a note. */
export const LARGEST_FILE = 2 ** 20;

/** A small file that a person or another tool may have written. */
export function readText(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > LARGEST_FILE) throw new Error('it is larger than 1 MiB');
    return decodeWithoutLoss(readFileSync(path));
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error);
    throw new Failure(`Cannot read ${path}: ${cause}.`, { cause: error });
  }
}
