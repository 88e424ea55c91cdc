import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { projectAt } from '../../src/git/project.ts';
import { recall } from '../../src/memory/recall.ts';
import { writeArchive, writeShard } from '../../src/memory/remember.ts';
import { git, memoText, newProject, noProblem, put, scratch, startText, storeOf } from './fixtures.ts';

const OLD = '2020-01-02T03:04:05+08:00';
const shared = (agent, body, time) => ({ [`Shared/${agent}.md`]: memoText({ kind: 'shared', agent, body, time }) });
const archived = (time, project, body) => ({
  [`Episodic/2020-W01/${time.replaceAll(':', '')}--desk--topic.md`]: memoText({
    ...{ kind: 'archive', time, body, project: project.id, session_id: body },
  }),
});

test('a session starts with its private shard and every shared one, the stale marked', () => {
  const store = storeOf();
  const time = new Date().toISOString();
  put(store.root, {
    'Active/Desk.md': memoText({ time, body: 'Mine' }),
    'Active/Desk 2.md': memoText({ agent: 'Desk 2', body: "Another agent's" }),
    ...shared('Laptop', 'Old news', OLD),
    ...shared('Desk', 'News', time),
  });
  expect(startText(store, newProject())).toBe(
    `Session Handoff — Desk (updated: ${time}):\nMine\n\n` +
      `Session Handoff — Shared [Desk] (updated: ${time}):\nNews\n\n` +
      `Session Handoff — Shared [Laptop] (updated: ${OLD}): ⚠️ stale\nOld news`,
  );
});

test('an empty store gives nothing, and is left empty', () => {
  const store = storeOf();
  expect(recall(store, newProject())).toEqual({ shards: [], crowdedOut: [], problems: [] });
  expect(readdirSync(store.root)).toEqual([]);
});

test('shards are cut to their budgets, and a long one does not crowd out a short one', () => {
  const store = storeOf();
  put(store.root, {
    'Active/Desk.md': memoText({ body: '👩‍👩‍👧'.repeat(400) }),
    ...shared('Talker', 'x'.repeat(5000)),
    ...shared('Quiet', 'Deploys are frozen', OLD),
  });
  const [own, talker, quiet] = recall(store, newProject()).shards.map(({ body }) => body);
  expect(own).toMatch(/^(?:👩‍👩‍👧){185}… \[truncated\]$/u);
  expect(talker).toMatch(/^x+… \[truncated\]$/);
  expect([quiet, talker.length + quiet.length]).toEqual(['Deploys are frozen', 1000]);
});

test('shards that find no room are named', () => {
  const store = storeOf({ sharedBudget: 170 });
  for (const day of [1, 2, 3]) put(store.root, shared(`Agent ${day}`, 'x'.repeat(500), `2020-01-0${day}T00:00:00Z`));
  const text = startText(store, newProject());
  expect(text.match(/(?<=Shared \[).+?(?=\])/g)).toEqual(['Agent 3', 'Agent 2']);
  expect(text).toMatch(/budget: Agent 1\.$/);
});

test('each bad file is named, and the rest load as plain text', () => {
  const store = storeOf();
  const outside = put(scratch(), { 'key.md': memoText({ kind: 'shared', agent: 'Link', body: 'Outside' }) });
  put(store.root, {
    ...shared('Good', 'Still \x1b[2Jhere\x1b]52;c;eA==\x07'),
    'Shared/Broken.md': '---\nschema_version: 1\nnonsense\n---\n',
    'Shared/Syncing.md': '',
    'Shared/Huge.md': 'x'.repeat(2 ** 20 + 1),
    'Shared/.Away.md.icloud': 'placeholder',
    'Shared/.DS_Store': '',
  });
  symlinkSync(join(outside, 'key.md'), join(store.root, 'Shared/Link.md'));
  const { shards, problems } = recall(store, newProject());
  expect(shards.map(({ body }) => body)).toEqual(['Still here']);
  const causes = [
    /Away.md is still in iCloud/,
    /Broken.md:3/,
    /Huge.md.* 1 MiB/,
    /Link.md.* outside/,
    /Syncing.md:1.* empty/,
  ];
  expect(problems).toEqual(causes.map((cause) => expect.stringMatching(cause)));
});

test('of conflict copies, the newest stands for them all', () => {
  const store = storeOf();
  put(store.root, {
    'Active/Desk.md': memoText({ time: OLD, body: 'Older' }),
    'Active/Desk.sync-conflict-20200102-ABC.md': memoText({ body: 'Newer' }),
    ...shared('Laptop', 'Current'),
    'Shared/Laptop (conflicted copy).md': memoText({ kind: 'shared', agent: 'Laptop', time: OLD, body: 'Outdated' }),
  });
  expect(recall(store, newProject()).shards.map(({ body }) => body)).toEqual(['Newer', 'Current']);
});

describe('projects', () => {
  const privateBody = (store, project) => recall(store, project).shards.find(({ tier }) => tier === 'private')?.body;

  test("each gets its own latest state, wherever that has been moved, and never another's", async () => {
    const store = storeOf();
    const [first, second, third] = [newProject('app'), newProject('app'), newProject('app')];
    const write = (project, body) => writeShard(store, 'active', { project, body }, noProblem);
    await write(first, 'First, zealous');
    await write(first, 'First, after all');
    for (let count = 1; count <= 8; count++) {
      await write(second, `Second ${count}`);
      expect([first, second, third].map((project) => privateBody(store, project))).toEqual([
        'First, after all',
        `Second ${count}`,
        undefined,
      ]);
    }
  });

  test('archiving the Active shard from elsewhere does not hand it to that project', async () => {
    const store = storeOf();
    const [client, other] = [newProject(), newProject()];
    await writeShard(store, 'active', { project: client, body: 'Confidential' }, noProblem);
    await writeArchive(store, { project: other, body: 'Confidential\n', sessionId: '1', topic: 'old' }, noProblem);
    expect(privateBody(store, other)).toBeUndefined();
  });

  test('archives that arrive late, go, or are mended are noticed', () => {
    const store = storeOf();
    const [ours, other] = [newProject(), newProject()];
    put(store.root, archived('2020-01-05T00:00:00+00:00', other, 'Other'));
    expect(privateBody(store, ours)).toBeUndefined();
    put(store.root, archived('2020-01-02T00:00:00+00:00', ours, 'Late'));
    expect(privateBody(store, ours)).toBe('Late');

    const newest = archived('2020-01-06T00:00:00+00:00', ours, 'Mended');
    const [name] = Object.keys(newest);
    put(store.root, { [name]: '' });
    expect(privateBody(store, ours)).toBe('Late');
    put(store.root, newest);
    expect(privateBody(store, ours)).toBe('Mended');
    rmSync(join(store.root, name));
    expect(privateBody(store, ours)).toBe('Late');
  });

  test('one remote is one project, by any address, from any folder or worktree', () => {
    const cloneOf = (url) => {
      const folder = put(scratch(), { 'src/a.js': '' });
      git(folder, 'init');
      git(folder, 'remote', 'add', 'origin', url);
      return folder;
    };
    const clones = [
      'https://me:token@example.com/Acme/shop.git',
      'git@example.com:acme/shop',
      'ssh://git@example.com:2222/acme/shop.git/',
    ].map(cloneOf);
    const worktree = scratch();
    git(clones[0], 'commit', '--allow-empty', '-m', 'Start');
    git(clones[0], 'worktree', 'add', worktree);
    const ids = [...clones, join(clones[1], 'src'), worktree].map((folder) => projectAt(folder).id);
    expect(new Set(ids)).toEqual(new Set(['example.com/acme/shop']));
  });

  test('a project keeps its state when it gains a remote', async () => {
    const store = storeOf();
    const folder = scratch();
    git(folder, 'init');
    await writeShard(store, 'active', { project: projectAt(folder), body: 'Early days' }, noProblem);
    git(folder, 'remote', 'add', 'origin', 'git@example.com:acme/new.git');
    expect(privateBody(store, projectAt(folder))).toBe('Early days');
  });

  test('a home that is kept in git does not join its folders into one project', () => {
    git(homedir(), 'init');
    expect(newProject().id).not.toBe(newProject().id);
    rmSync(join(homedir(), '.git'), { recursive: true });
  });
});
