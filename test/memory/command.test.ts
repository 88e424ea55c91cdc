import { watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LONG } from '../rig/long.ts';
import { archivedBodies, cli, filesUnder, git, memoText, put, scratch, storeOf } from './fixtures.ts';

function commandsOn({ root, agent }, cwd = scratch()) {
  return (words, input = '', options = {}) => {
    const [name, ...args] = words.split(' ');
    return cli(['memory', name, '--root', root, '--agent', agent, ...args], { cwd, input, ...options });
  };
}
const WRITE = 'write --kind active --body-file -';

test('write, archive and session-start print what claude-session-handoff prints', async () => {
  const store = storeOf({ agentId: 'Pro CC' });
  const memory = commandsOn(store, put(scratch(), { 'body.md': '\ufeff進行中\r\nNext\r\n' }));
  const env = { TZ: 'Asia/Kathmandu' };
  expect((await memory('write --kind active --body-file body.md', '', { env })).stdout).toBe(
    `wrote ${store.root}/Active/Pro CC.md`,
  );
  const archive = 'archive --session-id s1 --slug Cart --body-file -';
  const [, path] = /^wrote (.*\d{6}\+0545--pro-cc--cart\.md)$/.exec((await memory(archive, 'Old', { env })).stdout);
  expect((await memory(archive, 'Again')).stdout).toBe(`exists (dedup by session_id) ${path}`);

  put(store.root, {
    'Shared/Bad.md': 'No frontmatter',
    'Shared/Mini.md': memoText({ kind: 'shared', agent: 'Mini', body: 'Hi' }),
  });
  for (const flag of ['--stale-days 0', '--stale-days=0']) {
    expect(await memory(`session-start ${flag}`)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(
        /^Session Handoff — Pro CC \(updated: .*\+05:45\): ⚠️ stale\n進行中\nNext\n\n.*Mini.*\nHi$/,
      ),
      stderr: expect.stringContaining('Shared/Bad.md:1'),
    });
  }
  expect((await memory('session-start', '', { env: { HANDOFF_MEMORY: 'off' } })).stdout).toBe('');
});

test('what is refused exits 1, says why and writes nothing', async () => {
  const store = storeOf();
  const memory = commandsOn(store);
  const runs = await Promise.all([
    memory(`${WRITE} --agent ../out`, 'Body'),
    cli(['memory', ...WRITE.split(' ')], { input: 'Body', env: { HANDOFF_ROOT: store.root, HANDOFF_AGENT_ID: 'a/b' } }),
    memory('write --kind active --body-file /dev/zero'),
    memory(`${WRITE} --end-session`, 'x'.repeat(1501)),
    memory('import-notes .'),
  ]);
  const causes = [/agent id "\.\.\/out"/, /HANDOFF_AGENT_ID/, /larger than 1 MiB/, /budget is 1500/, /No note titled/];
  expect(runs).toMatchObject(causes.map((cause) => ({ exitCode: 1, stderr: expect.stringMatching(cause) })));
  expect(filesUnder(join(store.root, '..'))).toEqual({});
});

test('processes that write together lose nothing, and a session id is archived once', async () => {
  const store = storeOf();
  const memory = commandsOn(store);
  const bodies = ['One', 'Two', 'Three'];
  const archive = 'archive --session-id same --slug x --body-file -';
  await Promise.all(bodies.flatMap((body) => [memory(WRITE, body), memory(archive, 'Once')]));
  const active = store.read(join(store.root, 'Active/Desk.md'), 'active').body;
  expect([active, ...archivedBodies(store)].sort()).toEqual(['Once', ...bodies].sort());
});

test('a kill in the middle of a write leaves whole files, and the next write goes through', LONG, async () => {
  const store = storeOf();
  const memory = commandsOn(store);
  const [old, fresh] = ['old', 'new'].map((word) => `${word}\n`.repeat(200_000).trim());
  put(store.root, { 'Active/Desk.md': memoText({ body: old }) });
  const writer = memory(WRITE, fresh);
  const watcher = watch(join(store.root, 'Active'), () => writer.kill('SIGKILL'));
  await writer;
  watcher.close();
  expect([old, fresh].includes(store.read(join(store.root, 'Active/Desk.md'), 'active').body)).toBe(true);
  expect((await memory(WRITE, 'After')).exitCode).toBe(0);
  expect(archivedBodies(store).filter((body) => body === old)).toHaveLength(1);
});

test('sync, import-notes and consolidate each report in a line', async () => {
  const store = storeOf();
  const entries = [1, 2, 3, 4, 5, 6].map((day) => `<div><b>2026/01/0${day} [Desk] — Day ${day}</b></div>`);
  const cwd = put(scratch(), { 'Session Handoff — Archive.html': entries.join('') });
  git(cwd, 'init', '--bare', 'remote.git');
  const memory = commandsOn(store, cwd);
  const said = async (words) => (await memory(words, '', { all: true })).all;
  expect(await said('import-notes .')).toBe('imported 6 files from 1 note; 0 already there');
  expect(await said('consolidate')).toBe(`moved 0 archives to ${store.episodic}`);
  expect(await said('sync --remote remote.git')).toBe('received 0 changes, sent 7');
});
