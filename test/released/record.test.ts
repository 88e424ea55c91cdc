import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { keyOf } from '../../src/memory/lessons-ledger.ts';
import { KEY } from '../rig/screen.ts';
import { fire, readJson, restore, transcriptOf, upgradedWorld, wrapRecording } from './release.ts';

const REMOTE = 'git@example.com:Acme/Shop.git';
const STORY = [
  'Add gift cards to the cart',
  'Never use floats for money',
  'Reject expired cards',
  'Document the cards',
];

const missing = (text, wanted) => wanted.filter((words) => !text.includes(words));
const git = (world, args, env) =>
  execa('git', args, { cwd: world.project, env: { ...world.env, ...env }, extendEnv: false });

async function output(world, args, options) {
  const { stdout, stderr, exitCode } = await world.run(args, options);
  expect(exitCode, stderr).toBe(0);
  return stdout;
}
const build = async (world, target) => JSON.parse(await output(world, ['build', target, '--json']));
const search = async (world, query) => JSON.parse(await output(world, ['search', query, '--json']));

describe('journals', () => {
  test('a session still continues the one before its /clear, with the marks made there', async () => {
    const world = await upgradedWorld(['continued']);
    const { text } = await build(world, transcriptOf(world, 'c0ffee02'));
    expect(missing(text, [...STORY, 'Renew the certificate', 'Now the receipts'])).toEqual([]);
  });

  test.each([
    ['rule', { pinned: 'staging', edited: ['billing', 'Keep keys out of every log.'], dropped: 'warehouse' }],
    ['failure', { pinned: 'upload', edited: ['migrate', 'The schema change is refused.'], dropped: 'notify' }],
    ['task', { pinned: 'vault', edited: ['gateway', 'Withdraw the old key'], dropped: 'auditor' }],
  ])('a pin, an edit and a drop stay on a %s that holds a secret', async (kind, { pinned, edited, dropped }) => {
    const world = await upgradedWorld(['secrets']);
    const built = await build(world, transcriptOf(world, '5ec2e701'));
    const holding = (words) => built.items.filter((item) => item.kind === kind && item.text.includes(words));
    // A mark that has lost its item shows as a second copy, or lets the first wording come back.
    expect(holding(pinned)).toMatchObject([{ pinned: true, text: expect.stringContaining('[redacted]') }]);
    expect(holding(edited[1])).toMatchObject([{ edited: true }]);
    expect([...holding(edited[0]), ...holding(dropped)]).toEqual([]);
    expect(JSON.stringify(built)).not.toMatch(/made\dup/);
  });
});

test("an archived handoff is listed in its project's pane, and opens with its later edits", async () => {
  const { screen } = await wrapRecording(await upgradedWorld(['archive'], 'codex'), 'codex');
  await screen.paneShows(/Archive .*Add discount codes/);
  await screen.inPane(KEY.down, KEY.enter);
  for (const task of ['Reject expired codes', 'Describe every code', 'Ask about gift wrap']) await screen.shows(task);
  expect(screen.text).not.toContain('] Document the codes');
});

describe('search', () => {
  test('a digest gives every item of a session whose transcript is gone, and is found by its words', async () => {
    const world = await upgradedWorld(['digest']);
    const kept = JSON.parse(world.stored(/\.gz$/).text).handoff.items;
    const { items, text } = await build(world, 'c0ffee01');
    const essence = ({ id, text }) => ({ id, text });
    expect(items.map(essence)).toEqual(expect.arrayContaining(kept.map(essence)));
    expect(missing(text, [...STORY, 'the balance is negative', 'Renew the certificate'])).toEqual([]);
    expect(await search(world, 'half done')).toMatchObject([{ id: 'c0ffee01', kind: 'session', agent: 'claude' }]);
  });

  test('what was forgotten or excluded stays out, and what was included again is in', async () => {
    const hits = await search(await upgradedWorld(['exclusions']), 'lanterns');
    expect(hits.map(({ id }) => id).sort()).toEqual(['1ac1ded1', '5ee20001']);
  });

  test.each([
    ['archive', 'handoff', 'expired codes', /handoffs.*json$/],
    ['rolling', 'handoff', 'expired cards', /handoff-c0ffee01/],
    ['bundle', 'bundle', 'expired cards', /README/],
    ['memory', 'memory', 'Fridays', /Shared/],
  ])('the stored %s is found as a %s', async (name, kind, query, file) => {
    const world = await upgradedWorld([name]);
    expect(await search(world, query)).toMatchObject([{ kind, path: world.stored(file).path }]);
  });
});

test('a rolling handoff is replaced under the same name, with the same pointer and closing mark', async () => {
  const world = await upgradedWorld(['installed', 'compacting-claude']);
  const [rolling, latest, pointer] = [/handoff-c0ffee01/, /latest.*md/, /latest.*json/].map(world.stored);
  for (const { path } of [rolling, latest, pointer]) rmSync(path);
  await fire(world, 'claude', { id: 'c0ffee01', event: 'PreCompact', trigger: 'manual' });
  const generated_at = expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/);
  expect(readJson(pointer.path)).toMatchObject({ ...JSON.parse(pointer.text), generated_at });
  for (const { path, text } of [rolling, latest]) {
    const now = readFileSync(path, 'utf8');
    expect(missing(now, ['# Session handoff - ', ...STORY])).toEqual([]);
    expect(now.split('\n').slice(-2)).toEqual(text.split('\n').slice(-2));
  }
});

describe('memory', () => {
  const SHARED = 'The staging server is down on Fridays.';

  test.each([
    [
      'its remote',
      'https://example.com/acme/shop',
      ['Add gift cards', 'Expiry is left.', 'Seed the database'],
      'Drawer',
    ],
    ['its path, from an older archive', undefined, ['Count the stock', 'The back room is left.'], 'Expiry'],
  ])('a project known by %s starts with its own state and what is shared', async (_, remote, own, foreign) => {
    const world = await upgradedWorld(['memory']);
    if (remote) await git(world, ['remote', 'add', 'origin', remote]);
    const { stdout, stderr } = await world.run(['memory', 'session-start']);
    expect([missing(stdout, [...own, SHARED]), stderr]).toEqual([[], '']);
    expect(stdout).not.toContain(foreign);
  });

  test('an archive is known by its session, and consolidating keeps every file as it is', async () => {
    const world = await upgradedWorld(['memory']);
    const again = ['memory', 'archive', '--session-id', 'till-6', '--slug', 'again', '--body-file', '-'];
    expect(await output(world, again, { input: 'Again.' })).toBe(
      `exists (dedup by session_id) ${world.stored(/drawer-6/).path}`,
    );
    await output(world, ['memory', 'consolidate']);
    for (const [path, text] of Object.entries(world.files)) expect(readFileSync(path, 'utf8')).toBe(text);
  });

  test('a shard is written as other tools have learned to read it', async () => {
    const world = await upgradedWorld(['memory']);
    await git(world, ['remote', 'add', 'origin', REMOTE]);
    const { path, text } = world.stored(/Active/);
    rmSync(path);
    const input = 'Goal: Add gift cards\nExpiry is left.';
    expect(await output(world, ['memory', 'write', '--kind', 'active', '--body-file', '-'], { input })).toBe(
      `wrote ${path}`,
    );
    const timeless = (shard) => shard.replace(/\d{4}-\d\d-\d\dT[\d:]{8}[+-]\d\d:\d\d/, 'TIME');
    // The format allows further flat keys.
    const placed = text.replace('\n---\n', `\nworktree: ${JSON.stringify(world.project)}\nbranch: "main"\n---\n`);
    expect(timeless(readFileSync(path, 'utf8'))).toBe(timeless(placed));
  });

  test('a lesson on offer is still offered, and answering it keeps the earlier answers and pins', async () => {
    const world = await upgradedWorld(['memory', 'lessons'], 'codex');
    await git(world, ['remote', 'add', 'origin', REMOTE]);
    const { screen } = await wrapRecording(world, 'codex');
    await screen.paneShows('Build the styles first');
    expect(screen.pane).not.toContain('Clear the cache');
    await screen.inPane(KEY.down, KEY.down, KEY.down, KEY.down, 'x');
    const { path, text } = world.stored(/lessons/);
    const { settled, pins } = JSON.parse(text);
    await screen.until(() => readJson(path).offered.length === 0, 'the lesson to be dismissed');
    expect(readJson(path)).toMatchObject({
      settled: [...settled, 'Build the styles first'].map(keyOf),
      seen: pins.map(([words, conversation]) => [keyOf(words), conversation]),
    });
  });
});

describe('bundles', () => {
  test('a bundle is picked up by its slug, whole, and its patch applies', async () => {
    const world = await upgradedWorld(['bundle']);
    // With these dates the project's commit is the patch's base.
    const date = '2026-01-05T09:00:00Z';
    const dates = { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    await git(world, ['commit', '--amend', '--reset-author', '--no-edit'], dates);
    const text = await output(world, ['pickup', 'gift-cards', '--apply', '--print']);
    expect(missing(text, [...STORY, 'the balance is negative'])).toEqual([]);
    expect(['cart.js', 'cards.js'].map((name) => readFileSync(join(world.project, 'src', name), 'utf8'))).toEqual([
      'exports.total = () => 100;\n',
      'exports.cards = [];\n',
    ]);
  });

  test("a bundle's checksum still guards its patch", async () => {
    const world = await upgradedWorld(['bundle']);
    const { path, text } = world.stored(/diff\.patch/);
    writeFileSync(path, text.replace('=> 100', '=> 999'));
    const { exitCode, stderr } = await world.run(['pickup', 'gift-cards', '--apply', '--print']);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('not the one that was exported')]);
    expect(existsSync(join(world.project, 'src/cards.js'))).toBe(false);
  });

  test.each([
    ['allowed', ['summary', 'task-1', 'task-2', 'task-3', 'decision-1']],
    ['refused', []],
  ])('posting to Bonfire stays %s, without a second question', async (answer, episodes) => {
    const names = [];
    const server = createServer(async (request, response) => {
      names.push((await json(request)).name.replace(/\d{4}-\d\d-\d\d/, 'DATE'));
      response.end('{"success":true}');
    });
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    onTestFinished(() => void server.close());
    const world = { ...(await upgradedWorld(['cut-short'])), server: `http://127.0.0.1:${server.address().port}` };
    await git(world, ['remote', 'add', 'origin', REMOTE]);
    restore(world, `bonfire-${answer}`);
    const env = { BONFIRE_API_KEY: 'dummy', BONFIRE_ID: 'camp', BONFIRE_API_URL: world.server };
    const { exitCode, stderr } = await world.run(['export', transcriptOf(world, 'c0ffee01')], { env });
    expect(exitCode).toBe(0);
    expect(stderr).not.toContain('Nothing was posted');
    expect(names).toEqual(episodes.map((part) => `session:DATE:c0ffee01:${part}`));
  });
});
