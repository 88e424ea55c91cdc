import { availableParallelism } from 'node:os';
import { installedPath } from '../../platform/installation.ts';
import { WorkerClient } from '../../platform/worker-client.ts';
import { debug } from '../../store/debug-log.ts';
import type { SessionReader } from '../sources/read-session.ts';

/** Starting a thread costs as much as reading this many sessions, and most refreshes have fewer. */
const WORTHWHILE_FROM = 20;
/** Enough to keep it busy while this thread writes the index. */
const QUEUE_LENGTH = 38;

/** For when somebody is waiting for the index: with a second core, 800 sessions take 8.6 s, not 15. */
export function withSecondReader(here: SessionReader): SessionReader {
  if (availableParallelism() < 2) return here;
  let worker: WorkerClient<{ readSession: SessionReader }, object> | undefined;
  let begun = 0;
  let queued = 0;
  return (transcript) => {
    if (++begun <= WORTHWHILE_FROM || queued === QUEUE_LENGTH) return here(transcript);
    worker ??= new WorkerClient({ path: installedPath('reader-worker.cjs'), local: {}, log: debug });
    queued++;
    return worker.call((remote) => remote.readSession(transcript)).finally(() => queued--);
  };
}
