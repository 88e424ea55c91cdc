import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { messageOf } from './failure.ts';

/** Leaves room for our own two segments under the system's limit of about 100 bytes for a socket's path. */
const MAX_PARENT_BYTES = 60;
export const SOCKET_FOLDER_PREFIX = 'handoff-tui-';

export interface SocketRequest {
  path: string;
  body: unknown;
  /** Aborts if the caller hangs up before it has its reply. */
  hungUp: AbortSignal;
}

export type SocketHandler = (request: SocketRequest) => Promise<object>;

/** Where the agent's hooks reach this launch: JSON over HTTP, on a socket that only this user can open. */
export class HostSocket {
  /** Private to this launch, and removed with it. */
  readonly directory: string;
  readonly path: string;
  readonly dueFlag: string;
  readonly #handlers = new Map<string, SocketHandler>();
  #open = (): void => {};
  readonly #opened = new Promise<void>((resolve) => {
    this.#open = resolve;
  });

  constructor() {
    const isWindows = process.platform === 'win32';
    const parent = Buffer.byteLength(tmpdir()) > MAX_PARENT_BYTES && !isWindows ? '/tmp' : tmpdir();
    this.directory = mkdtempSync(join(parent, SOCKET_FOLDER_PREFIX));
    process.once('exit', () => rmSync(this.directory, { recursive: true, force: true }));
    this.path = isWindows ? `\\\\.\\pipe\\handoff-tui-${crypto.randomUUID()}` : join(this.directory, 'socket');
    this.dueFlag = join(this.directory, 'due');
    createServer((request, response) => void this.#answer(request, response))
      // Hooks that cannot reach us let the agent carry on, and the pane reports their silence.
      .on('error', () => {})
      .listen(this.path);
  }

  /** Takes the calls whose path begins with the segment `prefix`. */
  serve(prefix: string, handler: SocketHandler): void {
    this.#handlers.set(prefix, handler);
  }

  /** Calls wait until this: the agent starts before we have loaded. */
  open(): void {
    this.#open();
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const hangUp = new AbortController();
    response.once('close', () => response.writableEnded || hangUp.abort());
    const path = request.url ?? '/';
    try {
      const [body] = await Promise.all([json(request), this.#opened]);
      const handler = this.#handlers.get(`/${path.split('/')[1]}`);
      if (!handler) throw new Error(`Nothing serves ${path}.`);
      const reply = await handler({ path, body, hungUp: hangUp.signal });
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
    } catch (error) {
      response.writeHead(500).end(messageOf(error));
    }
  }
}
