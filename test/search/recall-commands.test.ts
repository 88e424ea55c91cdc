import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execa } from 'execa';
import { describe, expect, it, onTestFinished } from 'vitest';
import { upgradedWorld } from '../released/release.ts';
import { CLI, createWorld } from '../rig/world.ts';
import { save, session } from '../transcript/fixtures.ts';
import { past } from './history.ts';

const ROWS = Array.from({ length: 20_000 }, (_, row) => `parcel ${row} is weighed`).join('\n');

async function worked() {
  const world = await createWorld();
  const write = (scribe) => scribe.prompt('Weigh them').run('weigh', { output: ROWS }).prompt('Feed the walrus');
  const here = past('Open up', { home: world.home, directory: world.project, title: 'Open the depot', write });
  const elsewhere = past('Wash the walrus', { home: world.home, directory: '/work/zoo' });
  return { ...world, here, elsewhere };
}

async function connected({ env, project }, flags = [], more = {}) {
  const client = new Client({ name: 'test', version: '1' });
  const server = { command: process.execPath, args: [CLI, 'recall', '--mcp', ...flags], cwd: project };
  await client.connect(new StdioClientTransport({ ...server, env: { ...env, ...more } }));
  onTestFinished(() => client.close());
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
  return { client, call };
}

describe('transcript', () => {
  it("prints this directory's latest session, or some turns of any, as Markdown or JSON", async () => {
    const { run, here } = await worked();
    expect((await run(['transcript'])).stdout).toMatch(
      /^# Open the depot\n.*turns 1 to 3.*## Turn 2.*parcel 10000 .*## Turn 3/s,
    );
    const { session, turns } = JSON.parse((await run(['transcript', here.path, '--turn', '2-3', '--json'])).stdout);
    expect([session, turns]).toMatchObject([
      here.id,
      [
        {
          turn: 2,
          steps: [
            { kind: 'user', text: 'Weigh them' },
            { kind: 'command', head: 'weigh', text: ROWS },
          ],
        },
        { turn: 3, steps: [{ kind: 'user', text: 'Feed the walrus' }] },
      ],
    ]);
  });

  it('pages on a terminal, and ends quietly when its reader leaves', async () => {
    const { open, env, project } = await worked();
    const screen = open(process.execPath, [CLI, 'transcript']);
    await screen.shows('# Open the depot');
    screen.press('q');
    expect(await screen.exited).toBe(0);
    const piped = ['-o', 'pipefail', '-c', '"$0" "$1" transcript | head -n 1', process.execPath, CLI];
    const result = await execa('bash', piped, { env, cwd: project, extendEnv: false });
    expect(result).toMatchObject({ stdout: '# Open the depot', stderr: '' });
  });
});

it('says what is wrong with an id, a turn or a query', async () => {
  const { run, here } = await worked();
  const faults = [
    [['transcript', 'nonesuch'], 1, 'There is no session "nonesuch"'],
    [['transcript', here.id, '--turn', '2-4'], 1, 'There is no turn 4: this conversation has turns 1 to 3.'],
    [['transcript', here.id, '--turn', 'last'], 2, 'expected a number, or a range'],
    [['recall', '""'], 2, 'The query is empty'],
    [['recall', '--mcp', '--session', 'nonesuch'], 1, 'There is no session "nonesuch"'],
  ];
  for (const [args, exitCode, words] of faults)
    expect(await run(args)).toMatchObject({ exitCode, stdout: '', stderr: expect.stringContaining(words) });
});

it('recalls from this project, unless it is told where', async () => {
  const { run, here, elsewhere } = await worked();
  const recall = async (...args) => JSON.parse((await run(['recall', '--json', ...args])).stdout);
  expect(await recall('walrus')).toEqual([{ session: here.id, turn: 3, role: 'user', text: 'Feed the walrus' }]);
  expect(await recall('walrus', '--session', elsewhere.id)).toMatchObject([{ session: elsewhere.id }]);
  expect((await run(['recall', 'walrus', 'project:zoo'])).stdout).toBe(
    `${elsewhere.id} · turn 1 · user\n> Wash the walrus`,
  );
});

it('serves two read-only tools, briefly described, for a project or a conversation; and none when they are off', async () => {
  const world = await worked();
  const { client, call } = await connected(world);
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
    ['recall', true],
    ['read_turns', true],
  ]);
  expect(tools.map(({ description }) => description).join('').length).toBeLessThan(600);
  expect(existsSync(join(world.home, '.cache'))).toBe(false);
  expect((await call('recall', { query: 'walrus' })).match(/^> .*/gm)).toEqual(['> Feed the walrus']);
  expect(await call('read_turns', { from: 3, session: world.here.id })).toContain('> Feed the walrus');
  expect(await call('read_turns', { from: 3 })).toContain('Name a session');

  const ofSession = await connected(world, ['--session', world.elsewhere.id]);
  expect((await ofSession.call('recall', { query: 'walrus' })).match(/^> .*/gm)).toEqual(['> Wash the walrus']);
  const off = await connected(world, [], { HANDOFF_RECALL: 'off' });
  expect(off.client.getServerCapabilities().tools).toBeUndefined();
});

it("reads a release's digest as turns, and makes it anew once there is a transcript", async () => {
  const { run, home, stored } = await upgradedWorld(['digest']);
  const version = () =>
    JSON.parse(
      gunzipSync(readFileSync(stored(/\.gz$/).path))
        .toString()
        .split('\n')[0],
    ).version;
  const { stdout } = await run(['transcript', 'c0ffee01']);
  expect(stdout).toMatch(
    /is gone.*shortened.*## Turn 1\n\n\*\*User\*\*\n\nAdd gift cards.*\$ npm test\n.*balance is negative/s,
  );
  const found = JSON.parse((await run(['recall', 'negative', '--json'])).stdout);
  expect([found, version()]).toMatchObject([[{ session: 'c0ffee01', turn: 1, role: 'error' }], 1]);

  mkdirSync(join(home, '.claude/projects/-shop'), { recursive: true });
  const scribe = session('claude', { sessionId: 'c0ffee01', directory: join(home, 'shop') });
  save(
    scribe.prompt('Add gift cards').run('make', { output: 'minted' }),
    join(home, '.claude/projects/-shop/c0ffee01.jsonl'),
  );
  expect([(await run(['recall', 'minted'])).stdout, version()]).toEqual([expect.stringContaining('> minted'), 2]);
});
