import { parentPort } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';

/** The worker's end of a `WorkerClient`. */
export function serveMainThread<Local extends object, Main extends object = object>(
  functions: Local,
): BirpcReturn<Main, Local> {
  return createBirpc<Main, Local>(functions, {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => void parentPort?.on('message', listener),
    timeout: -1,
  });
}
