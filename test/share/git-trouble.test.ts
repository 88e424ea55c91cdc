// Git as users really have it: moved by variables, in another language, stuck, or interrupted.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import which from 'which';
import { readGitState } from '../../src/git/git-state.ts';
import { projectAt } from '../../src/git/project.ts';
import { sync } from '../../src/memory/sync/sync.ts';
import { isAlive } from '../../src/platform/processes.ts';
import { loadBundle } from '../../src/share/load-bundle.ts';
import { pickUp } from '../../src/share/pick-up.ts';
import { cli, filesUnder, git, noProblem, put, scratch, storeOf } from '../memory/fixtures.ts';
import { save, session } from '../transcript/fixtures.ts';
import { exportFrom, repositoryWith, settingsOf } from './fixtures.ts';

const GIT = which.sync('git');

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

function script(name, body) {
  const path = join(scratch('bin'), name);
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

const pathWithGit = (body) => [join(script('git', body), '..'), process.env.PATH].join(delimiter);

/** A git that notes its process id and hangs when it is given `command`. */
function hangingAt(command) {
  const note = join(scratch(), 'pid');
  const PATH = pathWithGit(
    `case " $* " in *" ${command} "*) echo $$ > '${note}'; exec sleep 60 ;; esac\nexec '${GIT}' "$@"`,
  );
  return { PATH, hangs: () => existsSync(note) && Number(readFileSync(note, 'utf8')) };
}

test('GIT_DIR and GIT_WORK_TREE move the project, its state and its patch, and no other repository', async () => {
  const [tree, other] = [repositoryWith({ 'src/a.txt': 'a\n' }), repositoryWith({})];
  const [store, remote] = [storeOf({ root: join(tree, 'memory') }), scratch()];
  git(remote, 'init', '--bare');
  git(tree, 'switch', '-c', 'moved');
  git(tree, 'remote', 'add', 'origin', 'git@example.com:acme/shop.git');
  const moved = join(scratch(), 'shop.git');
  renameSync(join(tree, '.git'), moved);
  put(tree, { 'src/a.txt': 'b\n', 'ignored.tmp': '' });
  const home = put(scratch(), { ignore: '*.tmp\n' });
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(put(home, { config: `[core]\nexcludesFile = ${home}/ignore\n` }), 'config'));
  vi.stubEnv('GIT_DIR', relative('.', moved));
  vi.stubEnv('GIT_WORK_TREE', relative('.', tree));

  const inside = join(tree, 'src');
  expect(projectAt(inside)).toEqual({
    id: 'example.com/acme/shop',
    directory: tree,
    checkout: { top: tree, branch: 'moved' },
  });
  expect(await readGitState(inside)).toMatchObject({ branch: 'moved', files: [{ path: 'src/a.txt' }] });
  expect(await readGitState(other)).toMatchObject({ branch: 'main', root: other });
  const settings = settingsOf({ bundleDir: 'bundles' });
  const { patched } = await exportFrom(inside, { settings, slug: 'moved' });
  put(tree, { 'src/a.txt': 'a\n' });
  await pickUp(loadBundle('moved', settings, inside), inside, true);
  expect([patched, filesUnder(tree)['src/a.txt']]).toEqual([1, 'b\n']);

  const before = filesUnder(moved);
  put(store.root, { 'note.md': 'Hello' });
  vi.stubEnv('GIT_SSH_COMMAND', script('ssh', 'for last; do :; done\nexec sh -c "$last"'));
  expect(await sync(store, `nowhere.invalid:${remote}`, noProblem)).toEqual({ received: 0, sent: 1 });
  expect(filesUnder(moved)).toEqual(before);
});

test("no repository is told from one that git refuses, whatever git's language", async () => {
  const tree = repositoryWith({});
  vi.stubEnv('PATH', pathWithGit('echo "Schwerwiegend: so nicht" >&2; exit 128'));
  expect(await readGitState(scratch())).toEqual({ type: 'no-repository' });
  expect((await exportFrom(scratch())).patched).toBe(0);
  expect(await readGitState(tree)).toEqual({ type: 'unknown', reason: 'Schwerwiegend: so nicht' });
  await expect(exportFrom(tree)).rejects.toThrow(/Schwerwiegend: so nicht\. Nothing was exported/);
  await expect(sync(storeOf(), scratch(), noProblem)).rejects.toThrow('Cannot sync: Schwerwiegend: so nicht. Nothing');
});

test('an fsmonitor is never run, so it cannot hang', async () => {
  const tree = put(repositoryWith({ 'a.txt': 'a\n' }), { 'a.txt': 'b\n' });
  const ran = join(scratch(), 'ran');
  git(tree, 'config', 'core.fsmonitor', script('monitor', `touch '${ran}'; exit 1`));
  expect([(await readGitState(tree)).files.length, (await exportFrom(tree)).patched]).toEqual([1, 1]);
  expect(existsSync(ran)).toBe(false);
  git(tree, 'status');
  expect(existsSync(ran)).toBe(true);
});

test.each([
  ['status', 5, async (tree) => (await readGitState(tree)).reason],
  ['status', 20, exportFrom],
  ['update-index', 20, exportFrom],
  ['fetch', 25, (tree) => sync(storeOf(), tree, noProblem)],
])('a git that hangs at %s is stopped after %i s, and named', async (command, seconds, work) => {
  const tree = put(repositoryWith({}), { 'a.txt': 'a\n' });
  const { PATH, hangs } = hangingAt(command);
  vi.stubEnv('PATH', PATH);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  const outcome = work(tree).catch(({ message }) => message);
  while (!hangs()) await new Promise((resolve) => setTimeout(resolve, 10));
  vi.advanceTimersByTime(seconds * 1000);
  vi.useRealTimers();
  expect(await outcome).toMatch(
    new RegExp(`\`git ${seconds === 5 ? '[\\w-]+' : command}\` gave no answer for ${seconds} s`),
  );
  await vi.waitUntil(() => !isAlive(hangs()), { timeout: 10_000 });
});

test('an export that is interrupted leaves no copy of the files, and clears away that of one that was killed', async () => {
  const tree = put(repositoryWith({}), { '.env': 'DB_PW=tr0ub4dor-horse\n' });
  const { PATH, hangs } = hangingAt('diff-index');
  const TMPDIR = scratch('tmp');
  mkdirSync(join(TMPDIR, 'handoff-patch-2000000000-killed'));
  const transcript = save(session('claude', { directory: tree }).prompt('Hello').conclude('Hi.'));
  const exporting = cli(['export', transcript], { env: { PATH, TMPDIR } });
  await vi.waitUntil(hangs, { timeout: 30_000 });
  expect(readdirSync(TMPDIR)).toEqual([expect.stringContaining(`-${exporting.pid}-`)]);
  exporting.kill('SIGINT');
  expect((await exporting).signal).toBe('SIGINT');
  expect(readdirSync(TMPDIR)).toEqual([]);
});
