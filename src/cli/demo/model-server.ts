import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { MockModel, ModelReply, ModelRequest } from '../../agents/mock-model.ts';
import { messageOf } from '../../platform/failure.ts';

const CHARACTERS_PER_TOKEN = 4;

/** Stands in for the model. An error that it throws reaches the agent as a refusal by the API. */
export type Script = (request: ModelRequest, hungUp: AbortSignal) => ModelReply | Promise<ModelReply>;

export interface ModelServer {
  url: string;
  close(): void;
}

/** Serves a script on loopback, in the wire format that the agent expects of its provider. */
export async function startModelServer(mockModel: MockModel, script: Script): Promise<ModelServer> {
  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path = ''] = (incoming.url ?? '').split('?');
    const request = incoming.method === 'POST' && mockModel.readRequest(path, incoming.headers, await json(incoming));
    if (!request) return void response.writeHead(404).end();
    const hangUp = new AbortController();
    response.once('close', () => response.writableEnded || hangUp.abort());
    const reply =
      request.kind === 'title' ? { say: '{"title":"Scripted session"}' } : await script(request, hangUp.signal);
    const tokens = reply.tokens ?? Math.ceil(request.text.length / CHARACTERS_PER_TOKEN);
    const events = mockModel.streamReply({ ...reply, tokens }, request);
    const { contentType, body } = mockModel.encode?.(events, request) ?? {
      contentType: 'text/event-stream',
      body: events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''),
    };
    response.writeHead(200, { 'content-type': contentType }).end(body);
  }

  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error: unknown) => {
      const body = { type: 'error', error: { type: 'invalid_request_error', message: messageOf(error) } };
      response.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
