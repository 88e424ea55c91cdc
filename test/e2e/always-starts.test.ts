// Whatever is wrong with the machine, the agent starts and gets on, and the user is told what is missing.
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import which from 'which';
import { LONG } from '../rig/long.ts';
import {
  countHandoffs,
  expectOneWholeHandoff,
  FULL,
  filesUnder,
  handOff,
  managedSettings,
  mention,
  nextRequest,
  put,
  work,
} from '../rig/scenes.ts';
import { NATIVE_SUMMARY } from '../rig/scripted-model.ts';
import { AGENT_BINARIES, CAN_MOUNT, CLI, createWorld } from '../rig/world.ts';

const FORBIDDING = { disableSideloadFlags: true };

describe('Claude Code starts', () => {
  it.runIf(CAN_MOUNT)('under disableSideloadFlags, with the pane following it', async () => {
    const world = await createWorld();
    const screen = await world.wrapped([], { mounts: managedSettings(world, FORBIDDING) });
    await screen.paneShows('Managed settings forbid our plugin');
    await work(world, screen);
  });

  it.runIf(CAN_MOUNT)('alone, when only its refusal tells of that policy', LONG, async () => {
    const world = await createWorld();
    const screen = await world.wrapped([], {
      mounts: managedSettings(world, FORBIDDING, 'managed-settings.d/it.json'),
    });
    await mention(world, screen, 'apples');
    expect(await screen.quit()).toBe(0);
    await screen.shows('Managed settings forbid our arguments. Claude Code runs without the pane.');
  });

  it("beside the user's own plugin called handoff, with no temporary folder, and both work", async () => {
    const world = await createWorld();
    put(world.root, 'mine/.claude-plugin/plugin.json', { name: 'handoff' });
    put(world.root, 'mine/skills/greet/SKILL.md', '---\nname: greet\ndescription: Greets\n---\nWave twice.');
    const env = { TMPDIR: join(world.root, 'gone'), XDG_RUNTIME_DIR: world.env.TMPDIR };
    const screen = await world.wrapped(['--plugin-dir', join(world.root, 'mine')], { env });
    await screen.paneShows(/You have a plugin called handoff.*The temporary folder .* cannot be written to/);
    await screen.submit('/handoff:greet');
    await world.model.hears('Wave twice.');
    await screen.shows('Noted.');
    await screen.idle();
    expectOneWholeHandoff(await handOff(world, screen));
    await screen.review('/handoff-tui:handoff');
  });

  it.runIf(CAN_MOUNT)('with nowhere at all for a socket', LONG, async () => {
    const world = await createWorld();
    const env = { TMPDIR: '/dev/null/none', XDG_CACHE_HOME: '/dev/null/none', CLAUDE_CODE_TMPDIR: world.env.TMPDIR };
    const mounts = `mount --rbind /tmp /tmp && mount --bind ${world.root} ${world.root} && mount -o remount,bind,ro /tmp && cd ${world.project}`;
    const screen = await world.wrapped([], { env, mounts });
    await screen.paneShows('No temporary folder can be written to');
    await mention(world, screen, 'apples');
  });
});

const GLIBC_LOADER = '/lib64/ld-linux-x86-64.so.2';

it.runIf(existsSync(GLIBC_LOADER))(
  'where Node names the loader of musl, the agent runs alone and says why',
  LONG,
  async () => {
    const world = await createWorld();
    // The C library is told by that name. The loader behind it is still the machine's, so that this Node runs.
    const node = readFileSync(process.execPath);
    node.write('./ld-musl-x86_64.so.1\0', node.indexOf(GLIBC_LOADER));
    symlinkSync(GLIBC_LOADER, join(world.project, 'ld-musl-x86_64.so.1'));
    writeFileSync(join(world.root, 'node'), node, { mode: 0o755 });
    const screen = world.open(join(world.root, 'node'), [CLI, 'claude'], { columns: 240 });
    await screen.shows(/On musl, node-pty must be compiled.*runs without the pane/);
    await screen.ready();
    await mention(world, screen, 'apples');
    expect(screen.pane).toBe('');
  },
);

const CAN_FUSE = CAN_MOUNT && existsSync('/dev/fuse') && which.sync('bindfs', { nothrow: true }) !== null;

it.runIf(CAN_FUSE)('with its cache on FUSE, as under sshfs, search works with no write-ahead log', LONG, async () => {
  const world = await createWorld();
  await work(world, await world.plain());
  const [remote, cache] = [join(world.root, 'remote'), join(world.root, 'cache')];
  const mounts = `mkdir -p ${remote} ${cache} && bindfs ${remote} ${cache}`;
  const script = '"$@" search floats; "$@" check; echo ENDED; sleep 60';
  const screen = world.open('sh', ['-c', script, 'sh', process.execPath, CLI], {
    mounts,
    env: { XDG_CACHE_HOME: cache },
    rows: 120,
  });
  await screen.shows('ENDED');
  expect(screen.text).toContain('Never use floats for money.');
  expect(screen.text).toContain('network file system');
  // Byte 18 of a database is 1 with a rollback journal, and 2 with a log.
  const databases = filesUnder(remote).map((path) => readFileSync(path));
  expect(databases.filter((bytes) => bytes.includes('SQLite format 3')).map((bytes) => bytes[18])).toEqual([1]);
});

describe('a first argument that we have not heard of', () => {
  it('goes to the agent alone if it is a subcommand', async () => {
    const world = await createWorld();
    const script = `#!/bin/sh\n[ "$1" = telepathy ] && { echo "Usage: claude telepathy, given: $*"; exit 3; }\nexec '${join(AGENT_BINARIES, 'claude')}' "$@"\n`;
    const screen = world.open(process.execPath, [
      CLI,
      '--claude-bin',
      put(world.root, 'newer', script),
      'telepathy',
      'on',
    ]);
    expect(await screen.exited).toBe(3);
    await screen.shows('given: telepathy on');
    expect(world.model.requests).toEqual([]);
  });

  it.each(['claude', 'codex'])('is the prompt of %s otherwise', LONG, async (agent) => {
    const world = await createWorld(agent);
    const screen = await world.open(process.execPath, [CLI, agent, 'apples']).ready();
    await world.model.hears('apples');
    await screen.paneShows('apples');
  });
});

it('makes its socket and its plugin again when they are removed in mid-session', LONG, async () => {
  const world = await createWorld();
  const screen = await world.wrapped();
  await work(world, screen);
  const within = (parent, prefix) =>
    join(
      parent,
      readdirSync(parent).find((name) => name.startsWith(prefix)),
    );
  const folders = [
    within(world.env.TMPDIR, 'handoff-tui-'),
    within(join(world.home, '.cache/handoff-tui'), 'claude-plugin-'),
  ];
  for (const folder of folders) rmSync(folder, { recursive: true });
  await screen.until(() => existsSync(join(folders[0], 'socket')) && existsSync(join(folders[1], 'hooks/hooks.json')));
  await mention(world, screen, 'apples');
  expect(await handOff(world, screen)).toContain('The apples are counted.');
});

describe.runIf(CAN_MOUNT).each([
  ['read-only', (data) => `mount --bind ${data} ${data} && mount -o remount,bind,ro ${data}`],
  [
    'full',
    (data) =>
      `cp -r ${data} ${data}.0 && mount -t tmpfs -o size=256k,nr_inodes=64 none ${data} && cp -r ${data}.0/. ${data} && { cat /dev/zero > ${data}/filler; touch $(seq -f ${data}/%g 64); true; } 2>/dev/null`,
  ],
])('a store that is %s', (_state, mountsFor) => {
  it.each([
    ['plain', {}],
    ['wrapped', { HANDOFF_ON_AUTO: 'review', HANDOFF_REVIEW: '1' }],
  ])('does not hold up an automatic compaction, %s', LONG, async (launch, env) => {
    const world = await createWorld();
    await world.run(['hooks', 'install', '--agent', 'claude']);
    put(world.data, 'state/threads/.keep', '');
    const screen = await world[launch]([], { env, mounts: mountsFor(world.data) });
    await work(world, screen);
    world.model.on('Fill it', { run: 'true', tokens: FULL.claude }, { say: 'Over.', tokens: 9000 });
    await screen.converse('Fill it', 'Over.');
    await screen.awaitKeys();
    const text = await nextRequest(world, screen);
    expect([text.includes(NATIVE_SUMMARY), countHandoffs(text)]).toEqual([true, 0]);
  });
});

it("wrap shows a program's last output though a child of it lingers", async () => {
  const world = await createWorld();
  const script = "trap '' HUP; sleep 3 & seq 8000; echo the last line";
  // The shell stays, so that the test's own pty is read to its end.
  const args = ['-c', '"$@"; sleep 60', 'sh', process.execPath, CLI, 'wrap', '--', 'sh', '-c', script];
  // Too narrow for the pane, so that all of the output is passed on.
  const screen = world.open('sh', args, { columns: 80 });
  // A slow terminal: our writes to it wait, past the moment for which the pty is kept open.
  screen.pty.onData(() => {
    screen.pty.pause();
    setTimeout(() => screen.pty.resume(), 250);
  });
  await screen.shows('the last line');
});

describe('the gauge says where the agent compacts', () => {
  async function expectCompactionBetween(world, screen, [under, over]) {
    for (const [tokens, summaries] of [
      [under, 0],
      [over, 1],
    ]) {
      world.model.on(`Fill to ${tokens}`, { say: `At ${tokens}.`, tokens });
      await screen.converse(`Fill to ${tokens}`, `At ${tokens}.`);
      await nextRequest(world, screen);
      expect(world.model.summaries).toHaveLength(summaries);
    }
  }

  it('in Claude Code, after --continue and under its percentage', LONG, async () => {
    const world = await createWorld();
    const first = await world.wrapped();
    await work(world, first);
    await first.quit();
    const continued = await world.wrapped(['--continue']);
    await continued.paneShows('40k of 367k');
    await continued.quit();
    const screen = await world.wrapped(['--continue'], { env: { CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: '25' } });
    await screen.paneShows('40k of 245k');
    await expectCompactionBetween(world, screen, [243_000, 247_000]);
    await screen.paneShows('of 245k');
  });

  it.each([
    ['its own ceiling', [], 245],
    ['a limit', ['-c', 'model_auto_compact_token_limit=90000'], 90],
  ])('in Codex, at %s', LONG, async (_name, args, thousands) => {
    const world = await createWorld('codex');
    const screen = await world.wrapped(args);
    await work(world, screen);
    await screen.paneShows(`40k of ${thousands}k`);
    await expectCompactionBetween(world, screen, [(thousands - 2) * 1000, (thousands + 2) * 1000]);
  });
});
