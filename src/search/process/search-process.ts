import { fork } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { constants } from 'node:os';
import { type BirpcReturn, createBirpc } from 'birpc';
import { Failure } from '../../platform/failure.ts';
import { installedPath } from '../../platform/installation.ts';
import { lowerPriority } from './lower-priority.ts';
import type { IndexStatus, SearchFunctions, SearchListener, SearchSetup } from './protocol.ts';

/** Measured on 800 sessions and two cores. */
const INDEXING_FLAGS = [
  // Collecting sooner holds the peak to 160 MB, not 240.
  ...['--heap-growing-percent=40', '--max-semi-space-size=8'],
  // V8's helper threads take less from cores that are all in use: 6.9 s, not 7.7.
  ...['--single-threaded-gc', '--max-inlined-bytecode-size-cumulative=200'],
];

const stopped = (): Failure => new Failure('The search has stopped. Open it again.');

export interface SearchProcess {
  remote: BirpcReturn<SearchFunctions, SearchListener>;
  events: EventEmitter<{ status: [IndexStatus] }>;
  pid?: number;
  ended: Promise<void>;
}

/** It ends when it has been retired and has nothing left to do, or when we end. */
export function startSearchProcess(
  setup: SearchSetup,
  program: string = installedPath('search-process.cjs'),
): SearchProcess {
  const child = fork(program, {
    execArgv: setup.job === 'search' ? [] : INDEXING_FLAGS,
    // Node would spend 80 ms on reading certificates, and nothing here uses the network.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    // Out of reach of Ctrl+Z, which could stop it while it holds the lock that other copies wait for.
    detached: process.platform !== 'win32',
  });
  // Even its start would hold up a key.
  if (child.pid && setup.job !== 'search') lowerPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
  const events: SearchProcess['events'] = new EventEmitter();
  const listener: SearchListener = { statusChanged: (status) => void events.emit('status', status) };
  let hasEnded = false;
  const remote = createBirpc<SearchFunctions, SearchListener>(listener, {
    post: (message) => child.send(message, () => {}),
    on: (handler) => void child.on('message', handler),
    timeout: -1,
    // Closing the channel instead would have later calls fail in the library's own words.
    onRequest: (_request, send) => (hasEnded ? Promise.reject(stopped()) : send()),
  });
  const kill = (): void => void child.kill('SIGKILL');
  process.on('exit', kill);
  const ended = new Promise<void>(
    (resolve) => void child.on('exit', () => resolve()).on('error', () => resolve()),
  ).then(() => {
    process.off('exit', kill);
    hasEnded = true;
    remote.$rejectPendingCalls(({ reject }) => reject(stopped()));
  });
  void remote.open.asEvent(setup);
  return { remote, events, pid: child.pid, ended };
}
