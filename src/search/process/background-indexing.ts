import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { directories } from '../../platform/directories.ts';
import type { SearchSetup } from './protocol.ts';
import { startSearchProcess } from './search-process.ts';

/** By then the agent has started, and a glance at it that ends at once has cost nothing. */
const FIRST_AFTER_MS = 20_000;
/** The picker brings the index up to date by itself. This is for the digests, which must be made within weeks. */
const EVERY_MS = 3_600_000;
const WAITING = { retries: 10, factor: 1, minTimeout: 3000 };

/** Keeps the digests and the index up to date for as long as we run. Returns the way to do so at once. */
export function indexInBackground(setup: Omit<SearchSetup, 'job'>): () => void {
  // What goes wrong here goes wrong again in the picker, and is told there.
  const run = (): void => void indexOnce(setup).catch(() => {});
  setTimeout(run, FIRST_AFTER_MS).unref();
  setInterval(run, EVERY_MS).unref();
  return run;
}

async function indexOnce(setup: Omit<SearchSetup, 'job'>): Promise<void> {
  await mkdir(directories.cache, { recursive: true, mode: 0o700 });
  // Two copies at once would do no harm, but would do the same work.
  const release = await lock(join(directories.cache, 'indexing'), {
    realpath: false,
    retries: WAITING,
    onCompromised: () => {},
  });
  const { remote, ended } = startSearchProcess({ ...setup, job: 'index-in-background' });
  void remote.refresh.asEvent();
  void remote.retire.asEvent();
  await ended;
  await release();
}
