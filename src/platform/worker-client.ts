import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { Failure, messageOf } from './failure.ts';

/** A worker that dies this often will go on dying. */
const MAX_STARTS = 4;

export interface WorkerOptions<Local> {
  path: string;
  data?: unknown;
  env?: NodeJS.ProcessEnv;
  /** What the worker may call on this thread. */
  local: Local;
  log(what: string, details: object): void;
  /** The new worker knows nothing of what the last one was told. */
  onRestart?(): void;
}

/** Calls into a worker thread, and replaces the thread if it crashes. */
export class WorkerClient<Remote extends object, Local extends object> {
  readonly #options: WorkerOptions<Local>;
  #starts = 0;
  #current: BirpcReturn<Remote, Local> | Failure;

  constructor(options: WorkerOptions<Local>) {
    this.#options = options;
    this.#current = this.#start();
  }

  async call<Result>(use: (remote: BirpcReturn<Remote, Local>) => Promise<Result>): Promise<Result> {
    if (this.#current instanceof Failure) throw this.#current;
    return use(this.#current);
  }

  #start(): BirpcReturn<Remote, Local> {
    const { path, data, env, local, log, onRestart } = this.#options;
    this.#starts++;
    // Whatever a worker prints must not land on the agent's screen.
    const worker = new Worker(path, { workerData: data, env, stdout: true, stderr: true });
    worker.stdout.resume();
    worker.stderr.resume();
    const remote = createBirpc<Remote, Local>(local, {
      post: (message) => worker.postMessage(message),
      on: (listener) => void worker.on('message', listener),
      timeout: -1,
    });
    let cause = 'it stopped';
    worker.on('error', (error) => {
      cause = messageOf(error);
      log('worker crashed', { path, stack: error.stack });
    });
    worker.on('exit', () => {
      const failure = new Failure(`A worker of handoff-tui crashed: ${cause}.`);
      remote.$close(failure);
      this.#current = this.#starts < MAX_STARTS ? this.#start() : failure;
      onRestart?.();
    });
    return remote;
  }
}
