import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import { filesUnder } from '../rig/scenes.ts';
import { scratchFolder } from '../transcript/fixtures.ts';
import { past } from './history.ts';

function machine() {
  const home = scratchFolder();
  const env = { HOME: home, PATH: process.env.PATH };
  const run = (...args) =>
    execa(process.execPath, [resolve('dist/bin.cjs'), ...args], { env, cwd: home, extendEnv: false, reject: false });
  const ids = async (...args) => JSON.parse((await run('search', '--json', ...args)).stdout).map(({ id }) => id);
  return { home, run, ids };
}

it('prints matches as JSON, and as text that says where to look next', async () => {
  const { home, run } = machine();
  const write = (scribe) => scribe.run('git push --force-with-lease').conclude('Pushed, by force.');
  const { id, path } = past('Rebase the release branch', { home, agent: 'codex', write });
  writeFileSync(join(path, '../rollout-2026-01-05T09-00-00-torn.jsonl'), 'not json\n');
  const { stdout, stderr } = await run('search', '--force-with-lease', '--json');
  expect(JSON.parse(stdout)).toEqual([
    {
      ...{ id, path, kind: 'session', agent: 'codex', cwd: '/home/dev/shop', branch: 'main' },
      ...{ title: 'Rebase the release branch', snippet: 'git push --force-with-lease' },
      updatedAt: expect.stringMatching(/^\d{4}-.*Z$/),
    },
  ]);
  expect(stderr).toMatch(/Skipped 1 file that could not be read:\n.*torn.jsonl/);
  expect((await run('search', `session:${id}`, 'force')).stdout.split('\n')).toEqual([
    'Rebase the release branch',
    `  codex · ${id} · /home/dev/shop · main · 1d ago`,
    '  command: git push --force-with-lease',
    '  agent: Pushed, by force.',
  ]);
});

it('says why there is nothing to show, and refuses a limit that is none', async () => {
  const { run } = machine();
  expect(await run('search', 'x')).toMatchObject({
    exitCode: 0,
    stdout: '',
    stderr: expect.stringContaining('no sessions yet'),
  });
  expect(await run('search', '--limit', '0')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--limit'),
  });
});

it('gives every one of several copies the whole answer while they build one index', LONG, async () => {
  const { home, ids } = machine();
  const all = Array.from({ length: 40 }, (_, number) => past(`Shard number ${number}`, { home }).id);
  const answers = await Promise.all([1, 2, 3, 4].map(() => ids('shard', '--limit', '99')));
  for (const answer of answers) expect(answer.sort()).toEqual(all);
});

it('still answers when the damage shows only in the search', async () => {
  const { home, run } = machine();
  past('Port the importer', { home, write: (scribe) => scribe.conclude('Semicolons are the trouble.') });
  await run('search');
  const index = filesUnder(home).find((path) => path.endsWith('.sqlite'));
  // Indexing never reads the texts.
  const database = new DatabaseSync(index);
  database.exec('UPDATE texts SET lines = substr(lines, 1, 9)');
  database.close();
  const { stdout, stderr } = await run('search', 'semicolons');
  expect([stdout, stderr]).toEqual([expect.stringContaining('Semicolons are'), expect.stringContaining('damaged')]);
});

it('reads a long history on two threads, and skips what it cannot read on either', LONG, async () => {
  const { home, run } = machine();
  const sessions = Array.from({ length: 60 }, (_, day) => past(`Chore number ${day}`, { home, daysAgo: day }));
  for (const { path } of sessions.slice(-10)) writeFileSync(path, 'Not a transcript');
  const { stdout, stderr } = await run('search', 'chore', '--json', '--limit', '99');
  expect(JSON.parse(stdout).map(({ id }) => id)).toEqual(sessions.slice(0, 50).map(({ id }) => id));
  expect(stderr).toMatch(/Skipped 10 files.*\n.*holds no whole JSON record/);
});

it('forgets, excludes and includes', async () => {
  const { home, run, ids } = machine();
  const one = past('Audit the books', { home });
  const two = past('Audit the payroll', { home, directory: join(home, 'client') });
  expect((await run('sessions', '--forget', 'nonesuch')).stderr).toContain('There is no session "nonesuch"');
  await run('sessions', '--forget', one.id);
  await run('sessions', '--exclude', 'client/');
  expect(await ids('audit')).toEqual([]);
  await run('sessions', '--include', './client');
  expect(await ids('audit')).toEqual([two.id]);
});

it('names the folder that it cannot write to', async () => {
  const { home, run } = machine();
  await run('search');
  const folder = join(
    filesUnder(home).find((path) => path.endsWith('.sqlite')),
    '..',
  );
  rmSync(folder, { recursive: true });
  writeFileSync(folder, '');
  expect(await run('search')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(`search index in ${folder}`),
  });
});

it.each(['', '-wal -shm'])('answers from a sandbox that may only read, with "%s" gone', async (gone) => {
  const { home, run } = machine();
  past('Port the importer', { home });
  await run('search');
  const index = filesUnder(home).find((path) => path.endsWith('.sqlite'));
  for (const suffix of gone.split(' ').filter(Boolean)) rmSync(index + suffix, { force: true });
  const folder = join(index, '..');
  for (const path of [...filesUnder(folder), folder]) chmodSync(path, 0o500);
  // No mode stops root.
  const asUser = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [];
  const [program, ...args] = [...asUser, process.execPath, resolve('dist/bin.cjs'), 'search', 'improter'];
  const result = await execa(program, args, {
    env: { HOME: home, PATH: process.env.PATH },
    extendEnv: false,
    reject: false,
  });
  chmodSync(folder, 0o700);
  expect(result).toMatchObject({
    stdout: expect.stringContaining('Port the importer'),
    stderr: expect.stringContaining('out of date'),
  });
});
