import { constants, getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';

/** The worker's end of a `WorkerClient`. */
export function serveMainThread<Local extends object, Main extends object = object>(
  functions: Local,
): BirpcReturn<Main, Local> {
  // A key goes through the main thread, which should not queue behind us. Only on Linux is this for one thread.
  if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  return createBirpc<Main, Local>(functions, {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => void parentPort?.on('message', listener),
    timeout: -1,
  });
}
