import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const ACCEPTED = [200, '{"success": true, "task_id": "t"}'];

/** A Bonfire on loopback. `answer` gives `[status, body]` for the nth request, or 'hang'; by default it accepts. */
export async function startBonfire(answer = () => undefined) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, authorization: request.headers.authorization, body: await json(request) });
    const reply = answer(requests.length) ?? ACCEPTED;
    if (reply !== 'hang') response.writeHead(reply[0], { location: '/elsewhere' }).end(reply[1]);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const url = `http://127.0.0.1:${server.address().port}`;
  const env = { BONFIRE_API_URL: url, BONFIRE_API_KEY: 'test-key', BONFIRE_ID: 'fire-1' };
  return { requests, close, env, account: { url, key: 'test-key', id: 'fire-1' } };
}
