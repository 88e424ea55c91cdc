import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectAt } from '../../src/git/project.ts';
import { writeLastState } from '../../src/memory/remember.ts';
import { repositoryWith } from '../share/fixtures.ts';
import { git, memoText, noProblem, put, scratch, startText, storeOf } from './fixtures.ts';

function project() {
  const [store, main] = [storeOf(), repositoryWith({})];
  const worktree = (...args) => {
    const folder = join(scratch('trees'), '1');
    git(main, 'worktree', 'add', folder, ...args);
    return folder;
  };
  const leave = (folder, body) =>
    writeLastState(store, { project: projectAt(folder), body, sessionId: body }, noProblem);
  const told = (folder) =>
    startText(store, projectAt(folder))
      .split('\n')
      .filter((line) => !/^(Session Handoff|$)/.test(line));
  return { store, main, worktree, leave, told };
}

const from = (place) => `This is from another ${place}. Its goal and tasks may not apply here.`;

test("each worktree gets its own state, and a new one gets the latest, as another's", async () => {
  const { main, worktree, leave, told } = project();
  const tax = worktree('-b', 'tax');
  await leave(main, 'Main work');
  await leave(tax, 'Tax work');
  expect([told(main), told(tax)]).toEqual([['Main work'], ['Tax work']]);
  expect(told(worktree('-b', 'new'))).toEqual([from(`worktree (${tax}, on tax)`), 'Tax work']);

  git(main, 'worktree', 'remove', tax);
  await leave(main, 'More main work');
  expect(told(worktree('tax'))).toEqual([from(`worktree (${tax}, on tax)`), 'Tax work']);
});

test("a branch's own state comes first, and then what was done here since on another", async () => {
  const { main, leave, told } = project();
  await leave(main, 'Main work');
  git(main, 'switch', '-c', 'tax');
  expect(told(main)).toEqual([from('branch (main)'), 'Main work']);
  await leave(main, 'Tax work');
  expect(told(main)).toEqual(['Tax work']);
  git(main, 'switch', 'main');
  expect(told(main)).toEqual(['Main work', from('branch (tax)'), 'Tax work']);
});

test('a state that names no worktree is shown everywhere while it is the latest, and then in the main checkout', async () => {
  const { store, main, worktree, leave, told } = project();
  const tax = worktree('-b', 'tax');
  put(store.root, { 'Active/Desk.md': memoText({ project: main, time: '2026-01-05T09:00:00Z', body: 'Older work' }) });
  expect(told(tax)).toEqual(['Older work']);
  await leave(tax, 'Tax work');
  expect(told(main)).toEqual(['Older work']);
});

test("a bare repository's worktrees are one project", () => {
  const bare = join(scratch(), 'shop.git');
  git(scratch(), 'clone', '--bare', repositoryWith({}), bare);
  git(bare, 'remote', 'remove', 'origin');
  const ids = ['1', '2'].map((name) => {
    git(bare, 'worktree', 'add', `../${name}`);
    return projectAt(join(bare, '..', name)).id;
  });
  expect(ids).toEqual([join(bare, '../shop'), join(bare, '../shop')]);
});
