// The data worker: transcripts, git and the archive are read here, so that they never delay a keystroke.
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { workerData } from 'node:worker_threads';
import { loadTranscriptFormats } from '../../agents/registry.ts';
import { runningSessions } from '../../delivery/running-sessions.ts';
import { type ArchiveEntry, listArchive } from '../../store/archive.ts';
import type { Annotations } from '../../store/journal.ts';
import { annotate, type Reading } from '../annotate.ts';
import { readRecordedSession } from '../recorded-session.ts';
import { serveMainThread } from '../worker-server.ts';
import { overviewOf } from './overview.ts';
import type { DataFunctions, DataListener, DataWorkerSetup } from './protocol.ts';
import { SessionWatcher } from './session-watcher.ts';

// Polling, because the transcript does not exist until the first prompt and watchers miss network file systems.
const POLL_MS = 200;
const RUNNING_POLL_MS = 1500;
const ARCHIVE_LENGTH = 30;

const { project, options } = workerData as DataWorkerSetup;
const formats = await loadTranscriptFormats();

let archive: ArchiveEntry[] = await listArchive(project, ARCHIVE_LENGTH);
let running = runningSessions();
let following: { watcher: SessionWatcher; annotations: Annotations; shown?: Reading } | undefined;

function publish(): void {
  const reading = following?.shown;
  const session = following && reading && overviewOf(annotate(reading, following.annotations), reading.status, options);
  void main.overviewChanged({ session, running, archive });
}

async function read(care: 'exact' | 'recent'): Promise<Reading> {
  const followed = following;
  if (!followed) throw new Error('no conversation has started');
  const reading = await followed.watcher.read(care);
  if (reading !== followed.shown) {
    followed.shown = reading;
    // After the caller has its answer: a review may be waiting on it.
    setImmediate(publish);
  }
  return reading;
}

const main = serveMainThread<DataFunctions, DataListener>({
  follow(subject, annotations) {
    following = { watcher: new SessionWatcher(subject, formats, options), annotations };
    void read('recent');
  },
  annotate(annotations) {
    if (following) following.annotations = annotations;
    publish();
  },
  read: () => read('exact'),
  status: async () => (await read('recent')).status,
  async readPast(transcript) {
    const { reading, annotations } = await readRecordedSession(transcript, options);
    return reading.status.activity > 0 ? annotate(reading, annotations) : undefined;
  },
  async refreshArchive() {
    archive = await listArchive(project, ARCHIVE_LENGTH);
    publish();
  },
});

setInterval(() => {
  const now = runningSessions();
  if (isDeepStrictEqual(now, running)) return;
  running = now;
  publish();
}, RUNNING_POLL_MS);

publish();
for (;;) {
  await sleep(POLL_MS);
  if (following) await read('recent');
}
