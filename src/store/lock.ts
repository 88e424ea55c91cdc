import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type LockOptions, lock } from 'proper-lockfile';
import { codeOf } from '../platform/failure.ts';

/** Too short to be felt, and uneven, so that those who wait do not all wake at once. */
const LONGEST_PAUSE_MS = 40;

/**
 * Resolves to the way to release it. The library would retry after any error, and so wait out a disk that is full or
 * read-only. Only another's lock is worth waiting for.
 */
export async function takeLock(
  path: string,
  { timeoutMs, ...options }: Pick<LockOptions, 'stale' | 'onCompromised'> & { timeoutMs: number },
): Promise<() => Promise<void>> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  for (const deadline = Date.now() + timeoutMs; ; await sleep(Math.random() * LONGEST_PAUSE_MS)) {
    try {
      return await lock(path, { realpath: false, ...options });
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED' || Date.now() > deadline) throw error;
    }
  }
}
