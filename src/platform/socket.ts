import { existsSync, lstatSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { directories } from './directories.ts';
import { Failure, messageOf, orUndefined } from './failure.ts';
import { readSocketBody } from './socket-body.ts';

/** Leaves room for our own two segments under the system's limit of about 100 bytes for a socket's path. */
const MAX_PARENT_BYTES = 60;
const IS_WINDOWS = process.platform === 'win32';
export const SOCKET_FOLDER_PREFIX = 'handoff-tui-';

export interface SocketRequest {
  path: string;
  body: unknown;
  /** Aborts if the caller hangs up before it has its reply. */
  hungUp: AbortSignal;
}

export type SocketHandler = (request: SocketRequest) => Promise<object>;

/** The temporary folder may be missing, unwritable or too long. Nothing if no other will do either. */
function makeFolder(): string | undefined {
  const parents = [tmpdir(), process.env.XDG_RUNTIME_DIR ?? '', '/tmp', directories.cache];
  const fits = (parent: string): boolean =>
    parent !== '' && (IS_WINDOWS || Buffer.byteLength(parent) <= MAX_PARENT_BYTES);
  for (const parent of parents.filter(fits)) {
    const folder = orUndefined(() => {
      if (parent === directories.cache) mkdirSync(parent, { recursive: true, mode: 0o700 });
      return mkdtempSync(join(parent, SOCKET_FOLDER_PREFIX));
    });
    if (folder) return folder;
  }
  return undefined;
}

/** Where the agent's hooks reach this launch: JSON over HTTP, on a socket that only this user can open. */
export class HostSocket {
  /** Private to this launch, and removed with it. Empty, as the paths then are, if none could be made. */
  readonly directory = makeFolder() ?? '';
  readonly path: string = '';
  readonly dueFlag: string = '';
  readonly #handlers = new Map<string, SocketHandler>();
  #open = (): void => {};
  readonly #opened = new Promise<void>((resolve) => {
    this.#open = resolve;
  });

  constructor() {
    if (!this.directory) return;
    process.once('exit', () => rmSync(this.directory, { recursive: true, force: true }));
    this.path = IS_WINDOWS ? `\\\\.\\pipe\\handoff-tui-${crypto.randomUUID()}` : join(this.directory, 'socket');
    this.dueFlag = join(this.directory, 'due');
    this.#listen();
  }

  /** A cleaner of temporary files may remove it in mid-session. Throws if it cannot be made again. */
  restore(): void {
    if (!this.directory || IS_WINDOWS || existsSync(this.path)) return;
    mkdirSync(this.directory, { recursive: true, mode: 0o700 });
    if (lstatSync(this.directory).uid !== process.getuid?.())
      throw new Failure(`${this.directory} is now another user's.`);
    // The old server is left as it is: it may hold calls, and closing it would remove the new socket.
    this.#listen();
  }

  /** Takes the calls whose path begins with the segment `prefix`. */
  serve(prefix: string, handler: SocketHandler): void {
    this.#handlers.set(prefix, handler);
  }

  /** Calls wait until this: the agent starts before we have loaded. */
  open(): void {
    this.#open();
  }

  #listen(): void {
    createServer((request, response) => void this.#answer(request, response))
      // Hooks that cannot reach us let the agent carry on, and the pane reports their silence.
      .on('error', () => {})
      .listen(this.path);
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const hangUp = new AbortController();
    response.once('close', () => response.writableEnded || hangUp.abort());
    const path = request.url ?? '/';
    try {
      const [body] = await Promise.all([readSocketBody(request), this.#opened]);
      const handler = this.#handlers.get(`/${path.split('/')[1]}`);
      if (!handler) throw new Error(`Nothing serves ${path}.`);
      const reply = await handler({ path, body, hungUp: hangUp.signal });
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
    } catch (error) {
      response.writeHead(500).end(messageOf(error));
    }
  }
}
