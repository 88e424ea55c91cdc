import type { IncomingMessage } from 'node:http';
import { Failure } from './failure.ts';
import { DEEPEST_JSON, isNestedTooDeeply } from './nesting.ts';

/** A hook's call may hold a whole prompt or summary, and no model takes one of a tenth this size. */
export const LARGEST_MESSAGE = 64 * 2 ** 20;

/** The JSON that a caller sends. One that states too great a length is refused before it is read. */
export async function readSocketBody(request: IncomingMessage): Promise<unknown> {
  const tooLarge = (): Failure => new Failure(`The message is larger than ${LARGEST_MESSAGE / 2 ** 20} MiB.`);
  if (Number(request.headers['content-length']) > LARGEST_MESSAGE) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  // The connection stays open, for the refusal.
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LARGEST_MESSAGE) throw tooLarge();
    chunks.push(chunk);
  }
  const body: unknown = JSON.parse(Buffer.concat(chunks).toString());
  if (isNestedTooDeeply(body)) throw new Failure(`The message is nested more than ${DEEPEST_JSON} deep.`);
  return body;
}
