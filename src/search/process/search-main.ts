// The search process. It is a process, not a thread, so that it can run at a low priority, give all its memory back,
// and be killed in the middle of SQLite without taking the agent with it.
import { constants } from 'node:os';
import { createBirpc } from 'birpc';
import { messageOf } from '../../platform/failure.ts';
import { SearchIndex } from '../search-index.ts';
import { lowerPriority } from './lower-priority.ts';
import type { IndexStatus, ReadingFunctions, SearchFunctions, SearchListener, SearchSetup } from './protocol.ts';
import { withSecondReader } from './second-reader.ts';

let opened: { index: SearchIndex; setup: SearchSetup } | undefined;
let status: IndexStatus = { isWorking: false, done: 0, total: 0, skipped: [] };
let loadedReading: Promise<ReadingFunctions> | undefined;
let refreshing: Promise<void> = Promise.resolve();

function current(): NonNullable<typeof opened> {
  if (!opened) throw new Error('the index has not been opened');
  return opened;
}

/** Loaded when it is first needed: a first search does not wait for the transcripts' readers. */
function reading(): Promise<ReadingFunctions> {
  loadedReading ??= import('./reading-functions.ts').then(({ readingFunctions }) => readingFunctions(current().setup));
  return loadedReading;
}

function report(change: Partial<IndexStatus>): void {
  status = { ...status, ...change };
  main.statusChanged.asEvent(status);
}

function refresh(): void {
  lowerPriority(process.pid, constants.priority.PRIORITY_BELOW_NORMAL);
  refreshing = refreshing.then(async () => {
    report({ isWorking: true });
    const outcome = await current()
      .index.refresh(report)
      .catch((error: unknown) => ({ notice: messageOf(error) }));
    report({ ...outcome, isWorking: false });
  });
}

function onDamage(notice: string): void {
  report({ notice });
  refresh();
}

const main = createBirpc<SearchListener, SearchFunctions>(
  {
    open(setup) {
      const shareReading = setup.job === 'index' ? withSecondReader : undefined;
      opened = { setup, index: new SearchIndex({ ...setup, shareReading, onDamage }) };
    },
    refresh,
    search: (request) => current().index.search(request),
    preview: async (entry) => (await import('../recollect.ts')).preview(entry, current().setup.settings),
    recollect: async (entry) => (await import('../recollect.ts')).recollect(entry, current().setup.settings),
    openConversation: async (...asked) => (await reading()).openConversation(...asked),
    readTurns: async (...asked) => (await reading()).readTurns(...asked),
    placeOf: async (...asked) => (await reading()).placeOf(...asked),
    findMatch: async (...asked) => (await reading()).findMatch(...asked),
    passagesOf: async (...asked) => (await reading()).passagesOf(...asked),
    change: (change) => current().index.change(change),
    forget: (id) => current().index.forget(id),
    retire() {
      lowerPriority(process.pid, constants.priority.PRIORITY_LOW);
      void refreshing.then(() => current().index.close()).finally(() => process.exit());
    },
  },
  {
    post: (message) => process.send?.(message),
    on: (listener) => void process.on('message', listener),
    timeout: -1,
  },
);
process.on('disconnect', () => process.exit());
