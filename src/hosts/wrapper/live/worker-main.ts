// The data worker: transcripts, git and the archive are read here, so that they never delay a keystroke.

import { isDeepStrictEqual } from 'node:util';
import { workerData } from 'node:worker_threads';
import { loadSources } from '../../../agents/registry.ts';
import { checkoutAt } from '../../../git/project.ts';
import { type Annotations, annotate, type Snapshot } from '../../../handoff/edits/annotations.ts';
import { type ArchiveEntry, listArchive } from '../../../lifecycle/archive.ts';
import { runningSessions } from '../../../lifecycle/launches.ts';
import { serveMainThread } from '../../../platform/worker-server.ts';
import { readRecordedSession } from '../../../search/recorded-session.ts';
import { type Overview, overviewOf } from '../../../ui/pane/overview.ts';
import type { DataFunctions, DataListener, DataWorkerSetup } from './protocol.ts';
import { type Care, SessionWatcher } from './session-watcher.ts';

/** For what changes without the transcript: subagents' files, the working tree and the other sessions. */
const SWEEP_MS = 1500;
const ARCHIVE_LENGTH = 30;

const { project, options, tools } = workerData as DataWorkerSetup;
const sources = loadSources();
let archive: ArchiveEntry[] = [];
let running = runningElsewhere();
let following:
  | {
      unwatch: Promise<(() => void) | undefined>;
      watcher: Promise<SessionWatcher>;
      annotations: Annotations;
      shown?: Snapshot;
    }
  | undefined;

function runningElsewhere(): Overview['running'] {
  return runningSessions().map((launch) => ({ ...launch, branch: checkoutAt(launch.project).branch }));
}

function publish(): void {
  const snapshot = following?.shown;
  const session = following && snapshot && overviewOf(snapshot, following.annotations, { settings: options, tools });
  void main.overviewChanged({ session, running, archive });
}

async function read(care: Care): Promise<Snapshot> {
  const followed = following;
  if (!followed) throw new Error('no conversation has started');
  const snapshot = await (await followed.watcher).read(care);
  if (snapshot !== followed.shown) {
    followed.shown = snapshot;
    // After the caller has its answer: a review may be waiting on it.
    setImmediate(publish);
  }
  return snapshot;
}

async function refreshArchive(): Promise<void> {
  archive = await listArchive(project, ARCHIVE_LENGTH);
  publish();
}

function sweep(): void {
  if (following) void read('recent');
  const now = runningElsewhere();
  if (isDeepStrictEqual(now, running)) return;
  running = now;
  publish();
}

const main = serveMainThread<DataFunctions, DataListener>({
  follow(subject, annotations) {
    void following?.unwatch.then((stop) => stop?.());
    const own = sources.then((all) => all.filter(({ displayName }) => displayName === subject.agent));
    const watcher = own.then((loaded) => new SessionWatcher(subject, loaded, options));
    const unwatch = own.then(([source]) => source?.watch(subject.session.transcript, () => void read('recent')));
    following = { unwatch, watcher, annotations };
    void read('sure');
  },
  async followBranch(lastMessage) {
    if (!following) return;
    (await following.watcher).lastMessage = lastMessage;
    void read('sure');
  },
  annotate(annotations) {
    if (following) following.annotations = annotations;
    publish();
  },
  async read(emphasis) {
    const [watcher, snapshot] = await Promise.all([following?.watcher, read('exact')]);
    return watcher && (emphasis?.focus || emphasis?.wholeTurns) ? watcher.withEmphasis(snapshot, emphasis) : snapshot;
  },
  redact: async (text) => (await following?.watcher)?.redact(text) ?? text,
  status: async () => (await read('sure')).status,
  instructions: async () => (await following?.watcher)?.instructions(),
  async readPast(transcript) {
    const { snapshot, annotations } = await readRecordedSession(transcript, options);
    return snapshot.status.activity > 0 ? annotate(snapshot, annotations) : undefined;
  },
  refreshArchive,
});

setInterval(sweep, SWEEP_MS);
void refreshArchive();
