import { grouped } from '../../text/wording.ts';

/** Sixteen times the largest transcript that the benchmarks read. */
const LARGEST_FILE = 16 * 2 ** 30;
const MOST_LINES = 5_000_000;

// `unreadable` puts the file's name before each of these.

export function refuseIfTooLarge(bytes: number): void {
  if (bytes > LARGEST_FILE) throw new Error(`it is larger than ${LARGEST_FILE / 2 ** 30} GiB`);
}

export function refuseIfTooLong(lines: number): void {
  if (lines > MOST_LINES) throw new Error(`it has more than ${grouped(MOST_LINES)} lines`);
}
