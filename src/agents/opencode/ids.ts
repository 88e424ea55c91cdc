import { randomBytes } from 'node:crypto';

const PER_MILLISECOND = 0x1000n;
const STAMP_DIGITS = 12;
const RANDOM_BYTES = 7;

/** An id that sorts among OpenCode's by its time: before all that it made in that millisecond, or after them. */
export function idAt(kind: 'msg' | 'prt' | 'evt', time: number, place: 'first' | 'last' = 'last'): string {
  const stamp = BigInt(time) * PER_MILLISECOND + (place === 'first' ? 0n : PER_MILLISECOND - 1n);
  return `${kind}_${stamp.toString(16).slice(-STAMP_DIGITS)}${randomBytes(RANDOM_BYTES).toString('hex')}`;
}
