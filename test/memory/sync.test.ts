import { existsSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Lessons } from '../../src/memory/lessons.ts';
import { writeShard } from '../../src/memory/remember.ts';
import { sync } from '../../src/memory/sync/sync.ts';
import { LONG } from '../rig/long.ts';
import {
  archivedBodies,
  filesUnder,
  git,
  newProject,
  noProblem,
  put,
  scratch,
  startText,
  storeOf,
} from './fixtures.ts';

const project = newProject();
const write = (store, body, kind = 'active') => writeShard(store, kind, { project, body }, noProblem);

function bareRepository() {
  const remote = scratch('memory.git');
  git(remote, 'init', '--bare');
  return remote;
}

async function syncInTurn(remote, ...stores) {
  for (const store of stores) await sync(store, remote, noProblem);
}

test('two machines that write and sync at the same time end up with the same files', LONG, async () => {
  const remote = bareRepository();
  const machines = [storeOf({ agentId: 'Desk' }), storeOf({ agentId: 'Laptop' })];
  await Promise.all(
    machines.map(async (store) => {
      for (const round of [1, 2]) {
        await write(store, `${store.agent} ${round}`);
        await write(store, `News ${round} from ${store.agent}`, 'shared');
        await sync(store, remote, noProblem);
      }
    }),
  );
  await syncInTurn(undefined, ...machines);
  expect(filesUnder(machines[0].root)).toEqual(filesUnder(machines[1].root));
  expect(archivedBodies(machines[0])).toEqual(['Desk 1', 'Laptop 1']);
  expect(startText(machines[0], project)).toContain('News 2 from Laptop');
  expect(await sync(machines[0], undefined, noProblem)).toEqual({ received: 0, sent: 0 });
});

test('two machines of one name lose nothing by working offline, consolidation and lessons included', LONG, async () => {
  const remote = bareRepository();
  const [home, away] = [storeOf(), storeOf()];
  await write(home, 'Common');
  await syncInTurn(remote, home, away);

  renameSync(remote, `${remote}.gone`);
  const written = ['Common'];
  for (const [name, store] of Object.entries({ home, away })) {
    for (let count = 1; count <= 7; count++) {
      written.push(`${name} ${count}`);
      await write(store, written.at(-1));
    }
    written.push(`Shared by ${name}`);
    await write(store, written.at(-1), 'shared');
    await new Lessons(store, project).accept({ kind: 'mend', text: `Learned at ${name}` });
    await expect(sync(store, undefined, noProblem)).rejects.toThrow(/^Cannot sync: .*Nothing is lost\.$/);
  }
  renameSync(`${remote}.gone`, remote);
  await syncInTurn(undefined, home, away, home);

  const files = filesUnder(home.root);
  expect(files).toEqual(filesUnder(away.root));
  const everything = Object.values(files).join('');
  for (const body of written) expect(everything).toContain(`---\n${body}\n`);
  expect(everything).not.toContain('<<<<<<<');
  expect(Object.keys(files).filter((path) => !/^(Episodic|Projects)/.test(path))).toEqual([
    'Active/Desk.md',
    ...Array(5).fill(expect.stringMatching(/^Archive/)),
    'Shared/Desk.md',
  ]);
  expect(startText(home, project)).toMatch(/Learned at away\n- Learned at home/);
  expect(git(home.root, 'status', '--porcelain')).toBe('');
});

test('a clone made by hand works, and links and hidden files do not travel', async () => {
  const remote = bareRepository();
  const other = put(scratch(), { 'Notes/idea.md': 'Hello', '.obsidian/plugins/x.js': 'code' });
  symlinkSync('/', join(other, 'Shared'));
  git(other, 'init', '--initial-branch=trunk');
  git(other, 'add', '.');
  git(other, 'commit', '-m', 'Start');
  git(other, 'push', remote, 'trunk');

  const store = storeOf();
  git(store.root, 'init');
  git(store.root, 'remote', 'add', 'origin', remote);
  put(store.root, { 'Active/Desk.md.1234567': 'Half written' });
  await sync(store, undefined, noProblem);
  expect(readdirSync(store.root).sort()).toEqual(['.git', 'Active', 'Notes']);
  expect(git(remote, 'ls-tree', '-r', '--name-only', 'trunk')).toBe('.obsidian/plugins/x.js\nNotes/idea.md');
});

test('with no remote, it says how to name one and makes no repository', async () => {
  const store = storeOf();
  await expect(sync(store, undefined, noProblem)).rejects.toThrow(/--remote URL/);
  expect(existsSync(join(store.root, '.git'))).toBe(false);
});
