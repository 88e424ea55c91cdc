import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { beforeEach, expect, it, onTestFinished } from 'vitest';
import { loadSettings } from '../../src/agents/settings.ts';
import { Journal } from '../../src/handoff/edits/journal.ts';
import { saveHandoff } from '../../src/lifecycle/archive.ts';
import { keepRolling } from '../../src/lifecycle/compose.ts';
import { directories } from '../../src/platform/directories.ts';
import { Database, INDEX_PATH } from '../../src/search/index/database.ts';
import { Exclusions } from '../../src/search/record/exclusions.ts';
import { readRecordedSession } from '../../src/search/recorded-session.ts';
import { DEFAULT_HANDOFF_OPTIONS } from '../../src/settings/handoff-options.ts';
import { filesUnder } from '../rig/scenes.ts';
import { read, save, session } from '../transcript/fixtures.ts';
import { allKept, emptyHome, indexed, past } from './history.ts';

beforeEach(emptyHome);

const inHome = (path, content) => save(content, join(homedir(), path));

it('reads only what has changed, and leaves the transcripts as they are', async () => {
  const growing = past('Plan the migration');
  const still = past('Tune the cache', { agent: 'codex' });
  const before = statSync(still.path).mtimeMs;
  const { index, find, outcome } = await indexed();
  expect([outcome.total, (await index.refresh()).total]).toEqual([2, 0]);
  past('Plan the migration', { id: growing.id, write: (scribe) => scribe.prompt('Mind the zebras') });
  expect((await index.refresh()).total).toBe(1);
  expect([await find('zebras'), await find('migration')]).toEqual([[growing.id], [growing.id]]);
  expect([statSync(still.path).mtimeMs, readFileSync(still.path, 'utf8')]).toEqual([before, still.text]);
});

it("takes the agent's own title, and the user's before that", async () => {
  past('please do the thing we spoke of', { title: 'Made by the model' });
  const write = (scribe) => scribe.write({ type: 'custom-title', customTitle: 'Named by hand', sessionId: 'x' });
  past('please do the other thing', { write, title: 'Made later' });
  const { id } = past('please do a third thing', { agent: 'codex' });
  inHome('.codex/session_index.jsonl', `{"id":"${id}","thread_name":"Old"}\n{"id":"${id}","thread_name":"Renamed"}\n`);
  const titles = (await (await indexed()).hits('')).map(({ entry }) => entry.title);
  expect(titles.sort()).toEqual(['Made by the model', 'Named by hand', 'Renamed']);
});

it('lists no subagent, a resumed session once, and both branches of a fork', async () => {
  const first = past('Survey the harbour', { daysAgo: 0 });
  const goOn = (id, prompt) => {
    const more = session('claude', { sessionId: id }).prompt(prompt).take();
    const later = more.replace(/"timestamp":"[^"]+"/, `"timestamp":"${new Date(Date.now() + 1000).toISOString()}"`);
    save(
      first.text.replaceAll(`"sessionId":"${first.id}"`, `"sessionId":"${id}"`) + later,
      join(dirname(first.path), `${id}.jsonl`),
    );
  };
  goOn('resumed', 'Now the north pier');
  goOn('forked', 'Now the south pier');
  inHome('.claude/projects/-copy/resumed.jsonl', readFileSync(join(dirname(first.path), 'resumed.jsonl'), 'utf8'));
  inHome('.claude/projects/-project/agent-1.jsonl', session().prompt('Count the harbour boats'));
  inHome(`.claude/projects/-project/${first.id}/subagents/agent-2.jsonl`, session().prompt('Count the harbour gulls'));
  past('Count the harbour cranes', { agent: 'codex', meta: { thread_source: 'subagent' } });
  expect((await (await indexed()).find('harbour')).sort()).toEqual(['forked', 'resumed']);
});

it('skips and counts what it cannot read, but not a session that never began', async () => {
  const { id } = past('The one good session');
  inHome('.claude/projects/-project/binary.jsonl', Buffer.from([0, 255, 3, 10, 7]));
  inHome('.claude/projects/-project/foreign.jsonl', '{"rows":[1,2]}\n');
  inHome('.claude/projects/-project/blank.jsonl', '{"type":"permission-mode","sessionId":"blank"}\n');
  const { find, outcome } = await indexed();
  expect(await find('')).toEqual([id]);
  expect(outcome.skipped.sort()).toEqual([
    expect.stringMatching(/binary.jsonl holds no whole/),
    expect.stringMatching(/foreign.jsonl is JSON, but/),
  ]);
});

it.each([
  ['deleted', (path) => rmSync(path)],
  ['overwritten', (path) => writeFileSync(path, 'rubbish\n')],
])('keeps a session and its handoff when the transcript is %s, and then the index too', async (_how, destroy) => {
  const { id, path } = past('Port the importer', {
    write: (scribe) => scribe.todos([{ text: 'Handle quotes', status: 'pending' }]),
  });
  await (await indexed()).index.close();
  destroy(path);
  rmSync(directories.cache, { recursive: true });
  expect(await (await indexed()).find('importer quotes')).toEqual([id]);
  rmSync(path, { force: true });
  const { snapshot } = await readRecordedSession(id, DEFAULT_HANDOFF_OPTIONS);
  expect(snapshot.handoff.items.filter(({ section }) => section === 'A').map(({ text }) => text)).toEqual([
    'Handle quotes',
  ]);
});

it('makes a lost digest again while it can', async () => {
  past('Port the importer');
  const { index } = await indexed();
  rmSync(join(directories.data, 'digests'), { recursive: true });
  await index.refresh();
  await index.close();
  rmSync(directories.cache, { recursive: true });
  expect(allKept()).toContain('Port the importer');
});

it.each([
  ['is no database', () => Buffer.from('not a database, but long enough to have a header '.repeat(9))],
  ['is cut short', (bytes) => bytes.subarray(0, 5000)],
  ['has lost its pages', (bytes) => bytes.fill(0x55, 4096)],
])('builds the index again, and says so, when it %s', async (_how, damage) => {
  const { id } = past('Port the importer');
  await (await indexed()).index.close();
  writeFileSync(INDEX_PATH, damage(readFileSync(INDEX_PATH)));
  const { find, notices } = await indexed();
  expect(await find('importer')).toEqual([id]);
  expect(notices).toEqual([expect.stringContaining('damaged')]);
});

it('deletes an index of an older version, in which nothing could be forgotten any more', async () => {
  const { id } = past('Port the importer');
  save('Port the importer', join(dirname(INDEX_PATH), 'index-1.sqlite'));
  const { find, notices } = await indexed();
  expect([await find('importer'), notices]).toEqual([[id], []]);
  expect(readdirSync(dirname(INDEX_PATH)).filter((name) => name.startsWith('index-1'))).toEqual([]);
});

it('stops indexing at a write that fails, says why, and goes on from there the next time', async () => {
  const { index, find } = await indexed();
  const ids = Array.from({ length: 60 }, (_, number) => past(`Port importer ${number}`).id);
  const other = new Database();
  onTestFinished(() => other.close());
  other.execute("CREATE TRIGGER full BEFORE INSERT ON texts BEGIN SELECT RAISE(ABORT, 'the disk is full'); END");
  await expect(index.refresh()).rejects.toThrow(/Cannot use the search index in .*the disk is full/);
  expect(await find('importer')).toEqual([]);
  other.execute('DROP TRIGGER full');
  expect((await index.refresh()).total).toBe(ids.length);
  expect(await find('importer 59')).toEqual([ids[59]]);
});

it('moves to the index that another copy has built in place of its own', async () => {
  const { find } = await indexed();
  rmSync(directories.cache, { recursive: true });
  const { id } = past('Port the importer');
  await indexed();
  expect(await find('importer')).toEqual([id]);
});

it('keeps no secret and no control sequence', async () => {
  const secret = `ghp_${'k3y'.repeat(12)}`;
  past(`Deploy with ${secret} \x1b]0;owned\x07now`, {
    title: `Token ${secret}`,
    write: (scribe) =>
      scribe.run(`curl -H 'x: ${secret}'`, { exitCode: 1, output: 'DB_PASSWORD=hunter2hunter2' }).conclude(secret),
  });
  inHome('.claude/handoff/old.md', `Deploy with ${secret}`);
  const { find, hits } = await indexed();
  expect([await find('k3yk3y'), await find('hunter2hunter2')]).toEqual([[], []]);
  expect(JSON.stringify(await hits('deploy'))).toMatch(/Deploy with \[redacted\] now/);
  expect(allKept()).toContain('[redacted]');
  expect(allKept()).not.toMatch(/k3yk3y|hunter2|owned/);
});

it('forgets a session for good, with its handoffs, and leaves no word of it', async () => {
  const kept = past('Plan the picnic');
  const { id, path } = past('Plan the xylophone surprise');
  const { handoff } = await read(path);
  const { settings } = loadSettings();
  saveHandoff('/p', { id: 'aa', savedAt: new Date().toISOString(), text: '', handoff });
  keepRolling(handoff, settings, 'manual');
  for (const journal of [Journal.ofSession(id), Journal.ofSavedHandoff('aa')])
    journal.changeMarks({ set: handoff.items, unset: [] });
  const holding = () =>
    [directories.data, settings.root].flatMap(filesUnder).filter((file) => readFileSync(file).includes('xylophone'));
  const { index, find } = await indexed();
  expect(allKept()).toContain('xylophone');
  expect(holding()).toHaveLength(5);
  await index.forget(id);
  expect(await find('plan')).toEqual([kept.id]);
  await index.close();
  expect(allKept()).not.toContain('ylophon');
  expect(holding()).toEqual([]);

  appendFileSync(path, session('claude', { sessionId: id }).prompt('More on the xylophone').take());
  rmSync(directories.cache, { recursive: true });
  expect(await (await indexed()).find('')).toEqual([kept.id]);
  expect(allKept()).not.toContain('ylophon');
});

it('finds a path by any run of its parts, from the first letter of the last', async () => {
  const edit = (path) => (scribe) => scribe.edit(path, 'export {};');
  const [rates, rules] = ['src/billing/tax_rates.ts', 'src/tax/billing.ts'].map((path) =>
    past('Tidy up', { write: edit(path) }),
  );
  const { find } = await indexed();
  for (const query of ['src/b', 'billing/tax', 'src/billing/', 'SRC\\billing\\tax_rates.ts'])
    expect(await find(query), query).toEqual([rates.id]);
  expect(await find('tax/billing.ts')).toEqual([rules.id]);
  expect((await find('billing/src')).sort()).toEqual([rates.id, rules.id]);
});

it('excludes a project with its folders, until it is included again', async () => {
  const beside = past('Audit the books', { directory: '/work/client-two' });
  const inside = past('Audit the payroll', { directory: '/work/client/api' });
  const { index, find } = await indexed();
  await index.change({ type: 'exclude', directory: '/work/client' });
  const later = past('Audit the bonuses', { directory: '/work/client' });
  await index.refresh();
  expect([await find('audit'), (await index.refresh()).total]).toEqual([[beside.id], 0]);
  await index.close();
  expect(allKept()).not.toMatch(/payroll|bonuses/);
  await index.change({ type: 'include', directory: '/work/client' });
  await index.refresh();
  expect((await find('audit')).sort()).toEqual([beside.id, inside.id, later.id]);
});

it('stops at a list of exclusions that it cannot read, rather than bring back what was forgotten', () => {
  Exclusions.record({ type: 'forget', id: 'one' });
  appendFileSync(join(directories.data, 'exclusions.jsonl'), '{"version":1,"type":"forg');
  expect(() => new Exclusions()).toThrow(/line 3 of .*exclusions.jsonl/);
});

it("finds handoffs, bundles, memories and the hook tools' files", async () => {
  const { text, handoff } = await read(session().prompt('Restring the zither'));
  saveHandoff('/p', { id: 'aa', savedAt: new Date().toISOString(), text, handoff });
  const memo = (body) =>
    `---\nschema_version: 1\nkind: "archive"\nagent: "Desk"\nupdated_at: "2026-01-02T10:00:00Z"\nsession_id: "s"\n---\n${body}\n`;
  const name = '2026-01-02T100000+0000--desk--topic.md';
  const files = {
    bundle: [inHome('.agents/handoff/Bundles/session-2026-01-05-oboe-reeds/README.md', text), 'oboe'],
    memory: [inHome(`.agents/handoff/Episodic/2026-W01/${name}`, memo('Tuned the marimba.')), 'marimba'],
    handoff: [inHome('.codex/handovers/shop/handover-7.md', '# Handover\r\n\r\n- [ ] Polish the tuba\r\n'), 'tuba'],
  };
  const utf16 = inHome('.claude/handoff/8.md', Buffer.from('\ufeff# Context\n\nOil the bagpipes\n', 'utf16le'));
  const { index, hits, find } = await indexed();
  for (const [kind, [path, word]] of Object.entries(files)) {
    expect((await hits(word)).map(({ entry }) => [entry.kind, entry.path])).toEqual([[kind, path]]);
  }
  expect(await find('bagpipes agent:claude')).toEqual([utf16]);
  expect((await hits('zither')).map(({ entry }) => entry.kind).sort()).toEqual(['bundle', 'handoff']);
  rmSync(utf16);
  await index.refresh();
  expect(await find('bagpipes')).toEqual([]);
});

it("lists a session's handoffs only where the session itself does not match", async () => {
  const { id, path } = past('Restring the zither');
  const { handoff } = await read(path);
  handoff.items.push({ id: 'x', section: 'B', kind: 'rule', origin: 'added', text: 'Use gut strings' });
  for (const name of ['aa', 'bb'])
    saveHandoff('/p', { id: name, savedAt: new Date().toISOString(), text: '', handoff });
  const { find } = await indexed();
  expect(await find('zither')).toEqual([id]);
  expect([(await find('gut')).length, (await find('zither kind:handoff')).length]).toEqual([1, 2]);
});
