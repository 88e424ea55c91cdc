import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { consolidate } from '../../src/memory/consolidate.ts';
import { listMemoryFiles } from '../../src/memory/memory-files.ts';
import { addToShared, writeArchive, writeShard } from '../../src/memory/remember.ts';
import { whenFree } from '../../src/memory/writing.ts';
import { archivedBodies, filesUnder, memoText, newProject, noProblem, put, scratch, storeOf } from './fixtures.ts';

const project = newProject();
const write = (store, body, kind = 'active') => writeShard(store, kind, { project, body }, noProblem);
const archive = (store, sessionId, body, topic = 'topic') =>
  writeArchive(store, { project, sessionId, body, topic }, noProblem);
const bodyOf = (store, kind) => store.read(join(store.folder(kind), 'Desk.md'), kind).body;

test('the old Active shard is archived under its own time, and no Shared folder is made', async () => {
  const store = storeOf();
  put(store.root, { 'Active/Desk.md': memoText({ time: '2025-12-31T23:00:00-08:00', body: '# Fix the log-in page' }) });
  await write(store, 'New');
  expect(Object.keys(filesUnder(store.root))).toEqual([
    'Active/Desk.md',
    'Archive/2025/2025-12-31T230000-0800--desk--fix-the-log-in-page.md',
  ]);
  expect([bodyOf(store, 'active'), archivedBodies(store)]).toEqual(['New', ['# Fix the log-in page']]);
});

test('a shard that was archived by hand is not archived again', async () => {
  const store = storeOf();
  await write(store, 'Old');
  await archive(store, 'by-hand', 'Old');
  await write(store, 'New');
  expect(archivedBodies(store)).toEqual(['Old']);
});

test('the first write for a session id wins, even after consolidation, and no name is used twice', async () => {
  const store = storeOf();
  for (let id = 0; id < 8; id++) await archive(store, `id-${id}`, `Body ${id}`);
  expect(await archive(store, 'id-0', 'Again')).toEqual({ written: false, path: expect.stringContaining('Episodic') });
  expect(await archive(store.asAgent('Laptop'), 'id-0', 'Elsewhere')).toMatchObject({ written: true });
  expect(archivedBodies(store)).toEqual([...Array.from({ length: 8 }, (_, id) => `Body ${id}`), 'Elsewhere']);
  expect(listMemoryFiles(store)).toHaveLength(9);
});

test('secrets and control sequences are not stored, not even in a name', async () => {
  const store = storeOf();
  const token = `ghp_${'a1'.repeat(18)}`;
  await write(store, `${token} is the \x1b[31mtoken`);
  await write(store, 'Next');
  await archive(store, '1', 'Body', token);
  expect(JSON.stringify(filesUnder(store.root))).not.toMatch(/a1a1|u001b/);
  expect(archivedBodies(store)).toContain('[redacted] is the token');
});

test.each([
  ['---\nschema_version: 1\noops\n---\nPrecious\n', /Desk\.md:3: expected/],
  [memoText({ body: 'Precious' }).replace(': 1', ': 7'), /Desk\.md:2: schema_version 7 is newer/],
  [memoText({ agent: 'Laptop', body: 'Precious' }), /belongs to the agent "Laptop"/],
])('a shard that cannot be read is never overwritten (%#)', async (content, message) => {
  const store = storeOf();
  put(store.root, { 'Active/Desk.md': content });
  await expect(write(store, 'New')).rejects.toThrow(message);
  expect(filesUnder(store.root)).toEqual({ 'Active/Desk.md': content });
});

test('a shard in a legacy code page is not archived garbled', async () => {
  const store = storeOf();
  put(store.root, { 'Active/Desk.md': Buffer.from(memoText({ body: 'Café' }), 'latin1') });
  await expect(write(store, 'New')).rejects.toThrow(/Desk\.md: it is not UTF-8/);
});

test('nothing is written over a shard that iCloud has not downloaded', async () => {
  const store = storeOf();
  put(store.root, { 'Active/.Desk.md.icloud': '' });
  await expect(write(store, 'New')).rejects.toThrow(/still in iCloud/);
});

test('conflict copies are archived and cleared away at the next write', async () => {
  const store = storeOf();
  const time = '2026-01-01T00:00:00Z';
  put(store.root, {
    'Active/Desk.md': memoText({ time, body: 'Here' }),
    'Active/Desk-DESKTOP-7.md': memoText({ time, body: 'There' }),
    'Active/Desk 2.md': memoText({ agent: 'Desk 2', body: 'Not a copy' }),
    'Shared/Desk.md': memoText({ kind: 'shared', body: 'Read' }),
    'Shared/Desk 2.md': memoText({ kind: 'shared', time, body: 'Unread' }),
  });
  await write(store, 'New');
  await write(store, 'News', 'shared');
  expect(archivedBodies(store)).toEqual(['Here', 'There', 'Unread']);
  expect(Object.keys(filesUnder(store.root, /^(Active|Shared)/))).toEqual([
    'Active/Desk 2.md',
    'Active/Desk.md',
    'Shared/Desk.md',
  ]);
});

test.each(['Active', 'Active/Desk.md', 'Archive'])('a link at %s that leaves the root is refused', async (name) => {
  const store = storeOf();
  const outside = scratch();
  if (name !== 'Active') put(store.root, { 'Active/.keep': '' });
  symlinkSync(name.endsWith('.md') ? join(outside, 'new.md') : outside, join(store.root, name));
  await expect(name === 'Archive' ? archive(store, '1', 'Body') : write(store, 'Body')).rejects.toThrow(
    /leads outside/,
  );
  expect(readdirSync(outside)).toEqual([]);
});

test('the root itself may be a link', async () => {
  const [vault, root] = [scratch(), join(scratch(), 'link')];
  symlinkSync(vault, root);
  await write(storeOf({ root }), 'Body');
  expect(existsSync(join(vault, 'Active/Desk.md'))).toBe(true);
});

test('an empty body and a slug that is a path are refused', async () => {
  const store = storeOf();
  await expect(write(store, ' \n')).rejects.toThrow(/body is empty/);
  await expect(archive(store, '1', 'Body', '../../etc')).rejects.toThrow(/Refusing the slug/);
  expect(filesUnder(store.root)).toEqual({});
});

test('a file that a sync client holds is waited for; any other trouble is not', async () => {
  const failing =
    (...codes) =>
    () => {
      if (codes.length > 0) throw Object.assign(new Error(codes[0]), { code: codes.shift() });
    };
  await expect(whenFree(failing('EBUSY', 'EPERM'))).resolves.toBeUndefined();
  await expect(whenFree(failing('ENOSPC'))).rejects.toThrow('ENOSPC');
});

test('shared notes pile up, newest first and once each, and what overflows is archived', async () => {
  const store = storeOf({ sharedBudget: 100 });
  const share = (body) => addToShared(store, { project, body }, noProblem);
  await share('- Staging is down');
  await share('- Use Node 22\n  everywhere');
  await share('- Staging is down');
  const before = '- (shop) Staging is down\n- (shop) Use Node 22\n  everywhere';
  expect(bodyOf(store, 'shared')).toBe(before);
  await share(`- ${'x'.repeat(60)}`);
  expect(bodyOf(store, 'shared')).toBe(`- (shop) ${'x'.repeat(60)}\n- (shop) Staging is down`);
  expect(archivedBodies(store)).toEqual([before]);
  await expect(share('x'.repeat(200))).rejects.toThrow(/budget is 100/);
});

describe('consolidation', () => {
  const entry = (time, body) => ({
    [`Archive/${time.slice(0, 4)}/${time.replaceAll(':', '')}--desk--${body.toLowerCase()}.md`]: memoText({
      ...{ kind: 'archive', time, body, session_id: body },
    }),
  });
  const filled = (overrides) => {
    const store = storeOf(overrides);
    put(store.root, {
      ...entry('2024-12-29T10:00:00+00:00', 'Sunday'),
      ...entry('2024-12-30T10:00:00+00:00', 'Monday'),
    });
    // By its name this is the newest of all, and by the clock it is not among the five.
    put(store.root, entry('2025-01-03T09:00:00+14:00', 'East'));
    for (const hour of [0, 1, 2, 3, 4])
      put(store.root, entry(`2025-01-02T2${hour % 4}:0${hour}:00+00:00`, `Kept${hour}`));
    return store;
  };

  test('keeps the newest five and moves the rest to their weeks, each with a digest', async () => {
    const store = filled();
    expect(await consolidate(store, noProblem)).toBe(3);
    expect(Object.keys(filesUnder(store.root, /^Archive/))).toEqual(Array(5).fill(expect.stringContaining('kept')));
    const moved = filesUnder(store.episodic);
    expect(Object.keys(moved)).toEqual([
      '2024-W52/2024-12-29T100000+0000--desk--sunday.md',
      '2024-W52/digest.md',
      '2025-W01/2024-12-30T100000+0000--desk--monday.md',
      '2025-W01/2025-01-03T090000+1400--desk--east.md',
      '2025-W01/digest.md',
    ]);
    expect(moved['2025-W01/digest.md']).toMatch(/^# 2025-W01\n\n- 2024-12-30 10:00 · Desk: \[Monday\].*\n.*\[East\]/);
    expect(await consolidate(store, noProblem)).toBe(0);
  });

  test("leaves what it cannot read, and overwrites nothing of the user's", async () => {
    const store = filled({ episodicDir: scratch() });
    const strays = {
      'Archive/2024/2024-01-01T000000+0000--desk--bad.md': 'No frontmatter',
      'Archive/2024/todo.md': 'Mine',
    };
    const inTheWay = { '2024-W52/2024-12-29T100000+0000--desk--sunday.md': 'Other', '2024-W52/digest.md': 'My digest' };
    put(store.root, strays);
    put(store.episodic, inTheWay);
    const problems = [];
    await consolidate(store, (problem) => problems.push(problem));
    expect(problems).toEqual([expect.stringMatching(/bad\.md:1/), expect.stringMatching(/todo\.md is not named/)]);
    expect(filesUnder(store.root)).toMatchObject(strays);
    expect(filesUnder(store.episodic)).toMatchObject({
      ...inTheWay,
      '2024-W52/2024-12-29T100000+0000--desk--sunday-2.md': expect.stringContaining('Sunday'),
    });
  });
});
