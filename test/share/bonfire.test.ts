import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { findBonfireAccount } from '../../src/share/bonfire/account.ts';
import { offerToBonfire } from '../../src/share/bonfire/offer.ts';
import { postEpisodes } from '../../src/share/bonfire/post.ts';
import { handoffOf, put, scratch } from '../memory/fixtures.ts';
import { startBonfire } from './bonfire-server.ts';
import { exportFrom, ITEMS, TOKEN } from './fixtures.ts';

const EPISODES = ['one', 'two', 'three'].map((name) => ({ name, body: name }));

const offer = async (handoff, confirm) => (await offerToBonfire(handoff, confirm))();

afterEach(() => vi.unstubAllEnvs());

async function configuredBonfire() {
  const bonfire = await startBonfire();
  for (const [name, value] of Object.entries(bonfire.env)) vi.stubEnv(name, value);
  return bonfire;
}

test('the summary, each task and each decision are posted, redacted, under names that a re-run repeats', async () => {
  const { requests } = await configuredBonfire();
  const items = [
    ...ITEMS,
    ['task', '', { text: `Send ${TOKEN} to one@example.net. ${'Long. '.repeat(1000)}` }],
    ['decision', 'Dropped', { dropped: true }],
  ];
  const { handoff } = await exportFrom(scratch('shop'), { items });
  const confirm = vi.fn(async () => true);
  expect(await offer(handoff, confirm)).toEqual({ complete: true, line: 'Posted 4 episodes to Bonfire.' });
  await offer(handoff, confirm);

  expect(confirm).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/Bonfire at 127\.0\.0\.1:\d+ .* shop/));
  const parts = ['summary', 'task-1', 'task-2', 'decision-1'];
  expect(requests).toEqual(
    [...parts, ...parts].map((part) => ({
      url: '/knowledge_graph/episode/create',
      authorization: 'Bearer test-key',
      body: {
        bonfire_id: 'fire-1',
        name: expect.stringMatching(new RegExp(`^session:\\d{4}-\\d\\d-\\d\\d:session-1:${part}$`)),
        episode_body: expect.stringMatching(/^.{20,3999}$/s),
        source: 'text',
        source_description: 'handoff-tui',
        reference_time: expect.stringMatching(/^\d{4}-.*Z$/),
      },
    })),
  );
  expect(requests[2].body.episode_body).toContain('Send [redacted] to [redacted].');
  expect(JSON.stringify(requests)).not.toMatch(/ghp_|one@|Dropped/);
});

test('nothing is posted without a yes for this project and this bonfire', async () => {
  const { requests } = await configuredBonfire();
  const [agreed, refused, silent] = [1, 2, 3].map(() => handoffOf(scratch(), []));
  await offer(agreed, async () => true);
  await offer(refused, async () => false);
  expect(await offer(refused, async () => true)).toBeUndefined();
  expect((await offer(silent, async () => undefined)).line).toMatch(/has not been confirmed/);
  vi.stubEnv('BONFIRE_ID', 'another');
  await offer(agreed, async () => undefined);
  expect(requests).toHaveLength(1);
});

test.each([
  [[401, '{"detail": "bad key test-key"}'], 2, '1 of 3 episodes: it refused BONFIRE_API_KEY (HTTP 401)'],
  [[429, ''], 2, '1 of 3 episodes: it is limiting requests (HTTP 429); export again later'],
  [[500, '<html>'], 3, '2 of 3 episodes: it answered HTTP 500'],
  [[307, ''], 2, '1 of 3 episodes: it answered HTTP 307'],
  [[200, '{"success": false}'], 3, '2 of 3 episodes: its answer did not say "success": true'],
  [[200, 'not JSON'], 3, '2 of 3 episodes: its answer did not say "success": true'],
])('the answer %j is one line', async (reply, count, line) => {
  const { account, requests } = await startBonfire((nth) => (nth === 2 ? reply : undefined));
  expect(await postEpisodes(account, EPISODES)).toEqual({
    complete: false,
    line: `Bonfire took ${line}. The bundle is whole.`,
  });
  expect(requests).toHaveLength(count);
});

test('a server that hangs or is gone is given up on', async () => {
  const { account, close } = await startBonfire(() => 'hang');
  expect((await postEpisodes(account, EPISODES, 200)).line).toMatch(/0 of 3 episodes: no answer came in 0\.2 s/);
  close();
  expect((await postEpisodes(account, EPISODES)).line).toMatch(/0 of 3 episodes: it cannot be reached/);
});

test('the env file is read as shells and editors leave it, and the environment comes first', () => {
  const text = `\ufeff# Bonfire\r\nexport BONFIRE_API_KEY="k-1" # mine\r\nBONFIRE_ID = 'fire'\r\nBONFIRE_API_URL=http://127.0.0.1:1/\r\n`;
  const folder = put(scratch(), { narrow: text, wide: Buffer.from(text, 'utf16le'), half: 'BONFIRE_ID=fire' });
  const find = (file, env) => findBonfireAccount({ BONFIRE_ENV: join(folder, file), ...env });
  expect(find('narrow')).toEqual({ url: 'http://127.0.0.1:1', key: 'k-1', id: 'fire' });
  expect(find('wide', { BONFIRE_ID: 'other' })).toMatchObject({ key: 'k-1', id: 'other' });
  expect(find('half')).toBeUndefined();
  expect(() => find('missing')).toThrow(/missing: there is no such file/);
  expect(() => find('narrow', { BONFIRE_API_URL: '127.0.0.1:1' })).toThrow(/BONFIRE_API_URL is not/);
});
