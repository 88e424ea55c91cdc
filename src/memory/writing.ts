import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { destinationOf } from '../platform/confined.ts';
import { directories } from '../platform/directories.ts';
import { codeOf, Failure, messageOf } from '../platform/failure.ts';
import { safeText } from '../secrets/redact.ts';
import { folderNameFor, replaceFile } from '../store/files.ts';
import { takeLock } from '../store/lock.ts';
import { formatMemo, type Memo, trimBody } from './memo.ts';
import type { MemoryStore } from './store.ts';

/** A lock that has not been refreshed for this long was left by a killed process. */
const STALE_LOCK_MS = 5000;
const LOCK_TIMEOUT_MS = 30_000;
/** Sync clients and virus scanners hold a file for a moment. Windows reports that with any of these. */
const HELD = new Set(['EBUSY', 'EPERM', 'EACCES', 'EAGAIN']);
const WAITS_MS = [25, 50, 100, 200, 400, 800];

/**
 * Runs a change to the store while no other of ours on this machine does.
 * The lock lies outside the root, where no sync client can carry it to another machine.
 */
export async function exclusively<Result>(store: MemoryStore, change: () => Promise<Result>): Promise<Result> {
  const name = join(directories.data, 'locks', folderNameFor(destinationOf(store.root)));
  let release: () => Promise<void>;
  try {
    // A lock that was lost, as when the machine slept, is no reason to stop: each write is whole by itself.
    release = await takeLock(name, { stale: STALE_LOCK_MS, timeoutMs: LOCK_TIMEOUT_MS, onCompromised() {} });
  } catch (error) {
    const cause = codeOf(error) === 'ELOCKED' ? 'another handoff-tui is still writing to it' : messageOf(error);
    throw new Failure(`Cannot lock ${store.root}: ${cause}.`);
  }
  try {
    return await change();
  } finally {
    await release().catch(() => {});
  }
}

export async function whenFree(operation: () => unknown): Promise<void> {
  // The lock is refreshed by a timer, which a long run of writes must not starve.
  await setImmediate();
  for (const wait of WAITS_MS) {
    try {
      await operation();
      return;
    } catch (error) {
      if (!HELD.has(codeOf(error instanceof Failure ? error.cause : error) ?? '')) throw error;
      await setTimeout(wait);
    }
  }
  await operation();
}

export function writeFile(store: MemoryStore, path: string, content: string): Promise<void> {
  return whenFree(() => replaceFile(store.confine(path), content));
}

/** The one way by which a body reaches the store, so that none does with a secret in it. */
export function writeMemo(store: MemoryStore, path: string, memo: Memo): Promise<void> {
  return writeFile(store, path, formatMemo({ ...memo, body: storable(memo.body) }));
}

export function storable(body: string): string {
  return trimBody(safeText(body));
}

export async function removeFile(store: MemoryStore, path: string): Promise<void> {
  await whenFree(() => rm(store.confine(path), { force: true })).catch((error: unknown) => {
    throw error instanceof Failure ? error : new Failure(`Cannot remove ${path}: ${messageOf(error)}.`);
  });
}

/** False if the two are on different volumes, and nothing was moved. */
export async function renameFile(store: MemoryStore, from: string, to: string): Promise<boolean> {
  const [source, target] = [store.confine(from), store.confine(to)];
  try {
    await mkdir(dirname(target), { recursive: true, mode: 0o700 });
    await whenFree(() => rename(source, target));
    return true;
  } catch (error) {
    if (codeOf(error) === 'EXDEV') return false;
    throw new Failure(`Cannot move ${from} to ${dirname(to)}: ${messageOf(error)}.`);
  }
}
