import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { HostSocket } from '../../src/platform/socket.ts';
import { LARGEST_MESSAGE } from '../../src/platform/socket-body.ts';

test('a message past a limit is refused in words, and the next is served', async () => {
  const socket = new HostSocket();
  socket.serve('/echo', async ({ body }) => ({ body }));
  socket.open();
  const ask = (body, headers) =>
    new Promise((resolve, reject) => {
      const options = { socketPath: socket.path, path: '/echo', method: 'POST', headers, agent: false };
      request(options, (response) => resolve(text(response)))
        .on('error', reject)
        .end(body);
    });
  expect(await ask('', { 'content-length': LARGEST_MESSAGE + 1 })).toBe('The message is larger than 64 MiB.');
  expect(await ask('['.repeat(501) + ']'.repeat(501))).toBe('The message is nested more than 500 deep.');
  expect(await ask('[1]')).toBe('{"body":[1]}');
});
