import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { messageOf } from '../failure.ts';

/** Leaves room for our own two segments under the system's limit of about 100 bytes for a socket's path. */
const MAX_PARENT_BYTES = 60;

export interface SocketRequest {
  path: string;
  body: unknown;
  /** Aborts if the caller hangs up before it has its reply. */
  hungUp: AbortSignal;
}

export type SocketHandler = (request: SocketRequest) => Promise<object>;

/** Where the agent's hooks reach this launch: JSON over HTTP, on a socket that only this user can open. */
export interface HostSocket {
  readonly path: string;
  /** Private to this launch, and removed with it. */
  readonly directory: string;
  /** Calls that came earlier have waited for this. */
  serve(handler: SocketHandler): void;
}

export function openHostSocket(): HostSocket {
  const parent = Buffer.byteLength(tmpdir()) > MAX_PARENT_BYTES && process.platform !== 'win32' ? '/tmp' : tmpdir();
  const directory = mkdtempSync(join(parent, 'handoff-tui-'));
  process.once('exit', () => rmSync(directory, { recursive: true, force: true }));
  const path =
    process.platform === 'win32'
      ? `\\\\.\\pipe\\handoff-tui-${randomBytes(16).toString('hex')}`
      : join(directory, 'socket');

  let serve: HostSocket['serve'] = () => {};
  const handler = new Promise<SocketHandler>((resolve) => {
    serve = resolve;
  });
  createServer((request, response) => void answer(request, response, handler))
    // Hooks that cannot reach us let the agent carry on, and the pane reports their silence.
    .on('error', () => {})
    .listen(path);
  return { path, directory, serve };
}

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  handler: Promise<SocketHandler>,
): Promise<void> {
  const hangUp = new AbortController();
  response.once('close', () => response.writableEnded || hangUp.abort());
  try {
    const body = await json(request);
    const reply = await (await handler)({ path: request.url ?? '/', body, hungUp: hangUp.signal });
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  } catch (error) {
    response.writeHead(500).end(messageOf(error));
  }
}
