import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { codeOf } from './failure.ts';

const HUNG_UP = 'handoff-tui hung up';

/** One call to a wrapper's socket, on a connection of its own. */
export async function askSocket<Reply>(
  socketPath: string,
  path: string,
  body: object,
  signal?: AbortSignal,
): Promise<Reply> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request({ socketPath, path, method: 'POST', agent: false, signal }, resolve)
      .on('error', (error) => reject(codeOf(error) === 'ECONNRESET' ? new Error(HUNG_UP) : error))
      .end(JSON.stringify(body));
  });
  const reply = await text(response);
  if (response.statusCode !== 200) throw new Error(reply || HUNG_UP);
  return JSON.parse(reply);
}
