import { execFileSync } from 'node:child_process';
import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readGitState } from '../../src/git/git-state.ts';
import { read, save, scratchFolder, session } from '../transcript/fixtures.ts';

function repository() {
  const root = scratchFolder();
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: root, stdio: 'pipe' });
  const write = (path, text = path) => save(text, join(root, path));
  const commit = (path) => [write(path), git('add', '-A'), git('commit', '-m', `Add ${path}`)];
  git('init', '-b', 'main');
  return { root, git, write, commit };
}

async function sectionC(directory, scribe = session('claude', { directory }).prompt('Hello')) {
  const { handoff } = await read(scribe, { git: await readGitState(directory) });
  return handoff.items.filter(({ section }) => section === 'C').map(({ text }) => text);
}

test('outside a repository, or away from the directory, section C says so', async () => {
  expect(await sectionC(scratchFolder())).toEqual(['Not a git repository.']);
  expect(await sectionC('/no/such/place')).toEqual(["Unknown: the session's directory is not on this machine."]);
});

test('a branch goes from unborn through unpushed and pushed to merged', async () => {
  const { root, git, commit } = repository();
  const position = async () => (await sectionC(root))[0];
  expect(await position()).toBe('Branch `main`, with no commits yet. Clean.');
  commit('a');
  git('init', '--bare', '.git/remote');
  git('remote', 'add', 'origin', '.git/remote');
  git('checkout', '-b', 'work');
  expect(await position()).toBe('Branch `work`, no upstream, unpushed. Clean.');
  git('push', '-u', 'origin', 'work');
  commit('b');
  expect(await position()).toBe('Branch `work`, 1 ahead of and 0 behind origin/work, unpushed. Clean.');
  git('push');
  git('checkout', 'main');
  git('merge', '--no-ff', '-m', 'Merge', 'work');
  git('checkout', 'work');
  expect(await sectionC(root)).toEqual([
    'Branch `work`, 0 ahead of and 0 behind origin/work, pushed, merged into main. Clean.',
    expect.stringMatching(/^Last commit: \w{7} “Add b”$/),
  ]);
  git('checkout', '--detach');
  expect(await position()).toMatch(/^Detached HEAD/);
});

test("this session's changes stand apart from others', also from a subfolder, and scratch files are only counted", async () => {
  const { root, git, write, commit } = repository();
  commit('app/cart ü.ts');
  commit('old.md');
  write('old.md', 'stashed');
  git('stash');
  git('mv', 'old.md', 'new name.md');
  for (const path of ['app/cart ü.ts', 'app/new/tax.ts', 'app/run.lock', 'yarn.lock']) write(path, 'changed');
  const directory = join(root, 'app');
  const scribe = session('claude', { directory }).prompt('Hello').edit('cart ü.ts', 'x').edit('new/tax.ts', 'x');
  expect((await sectionC(directory, scribe)).toSpliced(1, 1)).toEqual([
    'Branch `main`, no upstream, unpushed. Dirty: 2 changed, 2 untracked; 1 stash.',
    'Uncommitted, edited in this session: app/cart ü.ts, app/new/ (untracked)',
    'Uncommitted, changed by a command or by someone else: new name.md, yarn.lock (untracked)',
    'Omitted: 1 dirty file (locks, logs, scratch)',
  ]);
});

test('the index is left as it was, even when git would refresh it', async () => {
  const { root, git, commit } = repository();
  commit('a');
  utimesSync(join(root, 'a'), 1000, 1000);
  const index = () => readFileSync(join(root, '.git/index'));
  const before = index();
  await readGitState(root);
  expect(index()).toEqual(before);
  git('status');
  expect(index()).not.toEqual(before);
});
