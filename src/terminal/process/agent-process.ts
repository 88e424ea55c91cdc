import { readSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { familySync, MUSL } from 'detect-libc';
import type * as NodePty from 'node-pty';
import { codeOf, Failure, messageOf, orUndefined } from '../../platform/failure.ts';
import { type Bytes, encodeUtf8 } from '../../text/bytes.ts';
import type { Size, TerminalOptions } from '../terminal.ts';
import { withSuspendWatcher } from './job-control.ts';

/** What node-pty has beyond its typings. There is no descriptor on Windows. */
interface Pty extends NodePty.IPty {
  fd?: number;
  setEncoding(encoding: BufferEncoding): void;
  on(event: 'end' | 'close', listener: () => void): void;
}

/** How long the agent has to save its work and go, once told to. */
const GRACE_MS = 2000;
/** While the agent is not reading, the wait between attempts doubles up to this. */
const MAX_RETRY_MS = 32;
/** More than a pty can hold, so that draining ends even while something keeps writing. */
const MAX_DRAIN_READS = 64;

/** The agent, in a pty of its own. */
export class AgentProcess {
  readonly exited: Promise<number>;
  readonly #pty: Pty;
  #descriptor?: number;
  #isOpen = true;
  #onOutput: (bytes: Bytes) => void = () => {};
  #unsent: Buffer[] = [];

  constructor(options: TerminalOptions, size: Size) {
    this.#pty = spawn(options, size);
    if (process.platform !== 'win32') {
      this.#descriptor = this.#pty.fd;
      // Spawned as UTF-8, which the line discipline needs to know, but read as bytes.
      this.#pty.setEncoding('latin1');
    }
    this.#pty.onData((data) => this.#onOutput(this.#descriptor ? data : encodeUtf8(data)));
    // Node reports the end as soon as the agent hangs up, with its last output still unread.
    this.#pty.on('end', () => {
      this.drain();
      this.#isOpen = false;
    });
    this.#pty.on('close', () => {
      this.#isOpen = false;
    });
    // A child that lingers keeps the pty open, and node-pty then closes it after a moment, read or not.
    process.on('SIGCHLD', () => this.drain());
    this.exited = new Promise((resolve) => {
      this.#pty.onExit(({ exitCode, signal }) => resolve(signal ? 128 + signal : exitCode));
    });
  }

  get pid(): number {
    return this.#pty.pid;
  }

  onOutput(listener: (bytes: Bytes) => void): void {
    this.#onOutput = listener;
  }

  /** Writes in this very turn, where node-pty would go by way of a thread, and spin while the agent is not reading. */
  write(bytes: Buffer): void {
    if (this.#descriptor === undefined) this.#pty.write(bytes);
    else if (this.#unsent.push(bytes) === 1) this.#send(this.#descriptor, 0);
  }

  resize({ columns, rows }: Size): void {
    if (this.#isOpen) this.#pty.resize(columns, rows);
  }

  /** Reads what the agent has written so far, without waiting for the event loop. */
  drain(): void {
    const descriptor = this.#descriptor;
    const buffer = Buffer.allocUnsafe(64 * 1024);
    for (let reads = 0; this.#isOpen && descriptor !== undefined && reads < MAX_DRAIN_READS; reads++) {
      // It fails with EAGAIN while the agent lives, and with EIO once it has gone.
      const length = orUndefined(() => readSync(descriptor, buffer));
      if (!length) return;
      this.#onOutput(buffer.toString('latin1', 0, length));
    }
  }

  /** Signals the agent and whatever runs in its process group. */
  signal(signal: NodeJS.Signals): void {
    send(process.platform === 'win32' ? this.pid : -this.pid, signal);
  }

  /** Passes on a signal to end, and insists if the agent outstays it. */
  end(signal: NodeJS.Signals): void {
    this.signal(signal);
    this.signal('SIGCONT');
    setTimeout(() => this.signal('SIGKILL'), GRACE_MS).unref();
  }

  /** The same, for when our own process is already exiting and no timer will fire. */
  endNow(): void {
    this.signal('SIGHUP');
    this.signal('SIGCONT');
    const deadline = performance.now() + GRACE_MS;
    const sleeper = new Int32Array(new SharedArrayBuffer(4));
    while (send(this.pid, 0) && performance.now() < deadline) {
      this.drain();
      Atomics.wait(sleeper, 0, 0, 5);
    }
    this.signal('SIGKILL');
    this.drain();
  }

  #send(descriptor: number, waitedMs: number): void {
    let retryMs = Math.min(MAX_RETRY_MS, waitedMs * 2 || 1);
    try {
      for (let bytes = this.#unsent[0]; bytes && this.#isOpen; bytes = this.#unsent[0]) {
        const written = writeSync(descriptor, bytes);
        retryMs = 1;
        if (written < bytes.length) this.#unsent[0] = bytes.subarray(written);
        else this.#unsent.shift();
      }
    } catch (error) {
      if (codeOf(error) === 'EAGAIN') {
        setTimeout(() => this.#send(descriptor, retryMs), retryMs);
        return;
      }
    }
    this.#unsent = [];
  }
}

function spawn(options: TerminalOptions, { columns, rows }: Size): Pty {
  requireFittingBinary();
  // These two would override the size of the pty.
  const { COLUMNS: _columns, LINES: _lines, ...env } = options.env;
  try {
    // Importing a CommonJS package would have Node scan its source for exports first.
    const nodePty = createRequire(import.meta.url)('node-pty') as typeof NodePty;
    return nodePty.spawn(...withSuspendWatcher(options), { cols: columns, rows, cwd: options.cwd, env }) as Pty;
  } catch (cause) {
    throw new Failure(`Cannot start ${options.command} in a pseudo-terminal: ${messageOf(cause)}.`, { cause });
  }
}

/** The prebuilt binary is for glibc. Under musl it may load, and then crash the process. */
function requireFittingBinary(): void {
  if (process.platform !== 'linux' || familySync() !== MUSL) return;
  const built = orUndefined(() => createRequire(import.meta.url).resolve('node-pty/build/Release/pty.node'));
  if (!built)
    throw new Failure('On musl, node-pty must be compiled: install again with npm_config_build_from_source=true.');
}

/** False if there is no such process. */
function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  return orUndefined(() => process.kill(pid, signal)) ?? false;
}

/** What the terminal needs of whatever runs in it. */
export type Hosted = Pick<AgentProcess, keyof AgentProcess>;
