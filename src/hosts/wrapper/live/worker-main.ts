// The data worker: transcripts, git and the archive are read here, so that they never delay a keystroke.

import { unwatchFile, watchFile } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { workerData } from 'node:worker_threads';
import { loadTranscriptFormats } from '../../../agents/registry.ts';
import { annotate, type Reading } from '../../../handoff/edits/annotate.ts';
import type { Annotations } from '../../../handoff/edits/annotations.ts';
import { type ArchiveEntry, listArchive } from '../../../lifecycle/archive.ts';
import { runningSessions } from '../../../lifecycle/launches.ts';
import { serveMainThread } from '../../../platform/worker-server.ts';
import { readRecordedSession } from '../../../search/recorded-session.ts';
import { overviewOf } from '../../../ui/pane/overview.ts';
import type { DataFunctions, DataListener, DataWorkerSetup } from './protocol.ts';
import { SessionWatcher } from './session-watcher.ts';

/** Polled, because a transcript does not exist until the first prompt, and events miss network file systems. */
const TRANSCRIPT_POLL_MS = 200;
/** For what changes without the transcript: subagents' files, the working tree and the other sessions. */
const SWEEP_MS = 1500;
const ARCHIVE_LENGTH = 30;

const { project, options } = workerData as DataWorkerSetup;
const formats = loadTranscriptFormats();
let archive: ArchiveEntry[] = [];
let running = runningSessions();
let following:
  | { transcript: string; watcher: Promise<SessionWatcher>; annotations: Annotations; shown?: Reading }
  | undefined;

function publish(): void {
  const reading = following?.shown;
  const session = following && reading && overviewOf(annotate(reading, following.annotations), reading.status, options);
  void main.overviewChanged({ session, running, archive });
}

async function read(care: 'exact' | 'recent'): Promise<Reading> {
  const followed = following;
  if (!followed) throw new Error('no conversation has started');
  const reading = await (await followed.watcher).read(care);
  if (reading !== followed.shown) {
    followed.shown = reading;
    // After the caller has its answer: a review may be waiting on it.
    setImmediate(publish);
  }
  return reading;
}

async function refreshArchive(): Promise<void> {
  archive = await listArchive(project, ARCHIVE_LENGTH);
  publish();
}

function sweep(): void {
  if (following) void read('recent');
  const now = runningSessions();
  if (isDeepStrictEqual(now, running)) return;
  running = now;
  publish();
}

const main = serveMainThread<DataFunctions, DataListener>({
  follow(subject, annotations) {
    const { transcript } = subject.session;
    if (following) unwatchFile(following.transcript);
    const watcher = formats.then((loaded) => new SessionWatcher(subject, loaded, options));
    following = { transcript, watcher, annotations };
    watchFile(transcript, { interval: TRANSCRIPT_POLL_MS }, () => void read('recent'));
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
  refreshArchive,
});

setInterval(sweep, SWEEP_MS);
void refreshArchive();
