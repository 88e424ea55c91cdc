import { appendFileSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeEach, expect, test } from 'vitest';
import { loadSettings } from '../../src/agents/settings.ts';
import { projectAt } from '../../src/git/project.ts';
import { annotate, snapshotOf } from '../../src/handoff/edits/annotations.ts';
import { Journal } from '../../src/handoff/edits/journal.ts';
import { makeItem } from '../../src/handoff/item.ts';
import { finishSession } from '../../src/hosts/hooks/finish-session.ts';
import { endings, flagDue, hookSessions } from '../../src/hosts/hooks/hook-session.ts';
import { saveHandoff } from '../../src/lifecycle/archive.ts';
import { launches } from '../../src/lifecycle/launches.ts';
import { INITIAL_STATE } from '../../src/lifecycle/state.ts';
import { Lessons } from '../../src/memory/lessons.ts';
import { addToShared, writeArchive, writeLastState } from '../../src/memory/remember.ts';
import { MemoryStore } from '../../src/memory/store.ts';
import { sync } from '../../src/memory/sync/sync.ts';
import { directories } from '../../src/platform/directories.ts';
import { forgetSession } from '../../src/search/forgetting/forget-session.ts';
import { upgradedWorld } from '../released/release.ts';
import { LONG } from '../rig/long.ts';
import { filesUnder } from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { CLI, createWorld } from '../rig/world.ts';
import { emptyHome, indexed, past } from '../search/history.ts';
import { exportFrom } from '../share/fixtures.ts';
import { read, render, session } from '../transcript/fixtures.ts';
import { cli, git, noProblem, put, scratch, startText, storeOf } from './fixtures.ts';

/** In each word of the forgotten session. The index stores a word without the start that it shares with the last. */
const THEIRS = /uokka/i;
const AGENTS_OWN = /\/(?:\.claude|\.codex|transcripts|Bundles|shop|scratch-\w+)\/|\.claude\.json/;

beforeEach(emptyHome);

/** The name and the unpacked bytes of every file under a home but the agents' own, the project's and the bundles. */
function ours(home = homedir()) {
  const paths = filesUnder(home).filter((path) => !AGENTS_OWN.test(path.slice(home.length)));
  const unpacked = (path) => (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path));
  return Object.fromEntries(paths.map((path) => [path.slice(home.length + 1), unpacked(path).toString('latin1')]));
}

const holding = (words, home) =>
  Object.entries(ours(home)).flatMap(([path, bytes]) => (words.test(path + bytes) ? path : []));

/** A session that has left something in every kind of file, one that continues it, and one that has nothing to do with it. */
async function history(agent) {
  const directory = join(homedir(), 'shop');
  mkdirSync(directory);
  const { settings } = loadSettings();
  const [store, project] = [new MemoryStore(settings), projectAt(directory)];
  const lessons = new Lessons(store, project);
  const begin = (prompt, write) => past(prompt, { agent, directory, write, daysAgo: 0 });

  async function end({ id, path }, saved) {
    const journal = Journal.ofSession(id);
    const handoff = annotate(snapshotOf((await read(path, { earlier: journal.earlier })).handoff), journal.annotations);
    const { text } = render(handoff);
    const ref = { id, transcript: path, directory };
    saveHandoff(directory, { id: saved, savedAt: new Date().toISOString(), text, handoff });
    const sent = [{ id: saved, text, source: id, purpose: 'supplement', sentAt: 1, isInDoubt: true }];
    const state = { ...INITIAL_STATE, sent, parts: [text] };
    hookSessions.write(id, { agent, session: ref, process: { pid: 1, shared: false }, state });
    endings.write(id, { cleared: true, at: 1 });
    flagDue(id, true);
    const title = handoff.items.find(({ kind }) => kind === 'goal').text;
    launches.write(saved, {
      pid: 2e9,
      agentName: agent,
      project: directory,
      socket: '',
      startedAt: 1,
      updatedAt: 1,
      title,
      session: ref,
    });
    await finishSession({ session: ref, headless: false, cleared: true }, settings);
    return { handoff, text };
  }

  const other = begin('Plan the picnic menu. Never touch the migrations.', (scribe) =>
    scribe.edit('picnic.js', '1').prompt('No, always bring the picnic blanket.').conclude('Packed.'),
  );
  await end(other, 'aaaaaaaa');
  await lessons.accept(lessons.offered()[0]);
  await addToShared(store, { project, body: '- The picnic ground is closed on Mondays' }, noProblem);

  const forgotten = begin('Plan the quokkaparty in secret. Never touch the migrations.', (scribe) => {
    scribe.edit('quokkafile.js', '1').run('npm test', { exitCode: 1, output: 'Error: quokkabase is down' });
    scribe
      .run('./start-quokkabase.sh')
      .run('npm test')
      .todos([{ subject: 'Order the quokkacake', status: 'pending' }]);
    scribe.conclude('The quokkaplan is ready.').prompt('No, never tell the guestquokka.').conclude('Understood.');
    scribe.prompt('No, always hide the giftquokka.').conclude('Hidden, with the quokkacard.');
  });
  const mark = { ...makeItem('task', 'Book the quokkahall for Friday'), origin: 'added', pinned: true };
  const brief = { ...makeItem('decision', 'A quokkaband, since the hall has no speakers'), origin: 'drafted' };
  Journal.ofSession(forgotten.id).changeMarks({ set: [mark], unset: [] });
  Journal.ofSession(forgotten.id).keepBrief({ items: [brief], position: { turn: 1, record: '' } });
  Journal.ofSavedHandoff('bbbbbbbb').changeMarks({ set: [mark], unset: [] });
  await addToShared(store, { project, body: `- ${mark.text}` }, noProblem);
  await writeLastState(store, { project, body: 'Goal: Plan the quokkaparty in secret' }, noProblem);
  await writeLastState(store, { project, body: 'Goal: quokkawords of the skill', sessionId: forgotten.id }, noProblem);
  for (const day of [1, 2, 3, 4, 5])
    await writeArchive(store, { project, body: `Day ${day}`, sessionId: `day-${day}`, topic: 'day' }, noProblem);
  const { handoff, text } = await end(forgotten, 'bbbbbbbb');
  expect(lessons.offered().map(({ text }) => text)).toEqual(Array(3).fill(expect.stringMatching(THEIRS)));
  await lessons.accept(lessons.offered()[0], 'Presents stay in the quokkacupboard');
  lessons.dismiss(lessons.offered()[0]);

  const heir = begin(`${text}\n\nNow sweep the porch, please.`, (scribe) =>
    scribe.edit('porch.js', '1').conclude('Swept.'),
  );
  Journal.ofSession(heir.id).continueFrom(Journal.ofSession(forgotten.id), forgotten.path);
  Journal.ofSession(heir.id).changeMarks({ set: [{ ...mark, id: 'own', text: 'Oil the porch swing' }], unset: [] });
  await end(heir, 'cccccccc');
  startText(store, projectAt(scratch()));
  await (await indexed(directory)).index.close();
  const bundle = await exportFrom(directory, { settings, handoff });
  return { other, forgotten, heir, bundle, store, project, lessons, end, directory };
}

test.each([
  ['claude', 'is there'],
  ['codex', 'has gone'],
])(
  'a %s session whose transcript %s is in no file of ours once it is forgotten, and stays out',
  async (agent, fate) => {
    const { other, forgotten, heir, bundle, store, project, lessons, end, directory } = await history(agent);
    const kinds = [
      'digests/',
      'search/index',
      'handoffs/',
      'Handoffs/',
      'latest-handoff.md',
      'journals/session',
      'journals/handoff',
    ];
    kinds.push(
      'threads/',
      'launches/',
      'lessons/',
      'Active/',
      'Shared/',
      'Archive/',
      'Episodic/.*--',
      'digest.md',
      'MEMORY.md',
    );
    for (const kind of kinds) expect(holding(THEIRS)).toContainEqual(expect.stringMatching(kind));
    expect(holding(THEIRS).filter((path) => path.includes(heir.id)).length).toBeGreaterThanOrEqual(4);
    const others = () =>
      Object.entries(ours()).filter(([path]) => /picnic|--day|aaaaaaaa/.test(path) || path.includes(other.id));
    const before = others();
    if (fate === 'has gone') rmSync(forgotten.path);

    const { stdout, stderr } = await cli(['sessions', '--forget', forgotten.id]);
    expect([stderr, holding(THEIRS)]).toEqual(['', []]);
    for (const unreached of [heir.id, bundle.folder, 'pushed']) expect(stdout).toContain(unreached);
    expect(stdout.includes(forgotten.path)).toBe(fate === 'is there');
    expect(others()).toEqual(before);
    expect(startText(store, project)).toMatch(/porch swing.*picnic ground.*picnic blanket/s);
    expect([...Journal.ofSession(heir.id).marks.keys()]).toEqual(['own']);

    if (fate === 'is there') {
      const session = { id: forgotten.id, transcript: forgotten.path, directory };
      await finishSession({ session, headless: false, cleared: true }, loadSettings().settings);
    }
    await end(heir, 'dddddddd');
    rmSync(directories.cache, { recursive: true });
    const { index, find } = await indexed(directory);
    expect([await find('kind:session migrations'), await find('kind:session porch')]).toEqual([[other.id], [heir.id]]);
    await index.close();
    expect([holding(THEIRS), lessons.offered()]).toEqual([[], []]);
  },
);

test('nor does it come back through the handoffs that later sessions made while they had its words', async () => {
  const { forgotten, heir, end, directory } = await history('claude');
  const { text } = await end(heir, 'dddddddd');
  const again = session('claude', { sessionId: heir.id, directory });
  appendFileSync(
    heir.path,
    again
      .compact('A summary.')
      .inject(text)
      .prompt('Go on.')
      .conclude('Went on.')
      .take()
      .replaceAll('-0000000000', '-0000000001'),
  );
  await end(heir, 'eeeeeeee');
  const next = past(`${text}\n\nNow paint the fence.`, {
    directory,
    daysAgo: 0,
    write: (scribe) => scribe.edit('fence.js', '1'),
  });
  Journal.ofSession(next.id).continueFrom(Journal.ofSession(heir.id), heir.path);
  await end(next, 'ffffffff');

  const pickedUp = past(`${text}\n\nNow mow the lawn.`, { directory, daysAgo: 0 });
  await end(pickedUp, '99999999');

  await cli(['sessions', '--forget', forgotten.id]);
  expect(holding(THEIRS)).toEqual([]);
  for (const [index, later] of [heir, next].entries()) await end(later, `0000000${index}`);
  expect((await end(pickedUp, '00000002')).text).toContain('Oil the porch swing');
  expect(holding(THEIRS)).toEqual([]);
});

test('what the release stored of a session goes too', async () => {
  const world = await upgradedWorld([
    'digest',
    'continued',
    'rolling',
    'sent',
    'killed',
    'lessons',
    'memory',
    'bundle',
  ]);
  const theirs = /floats|discount|expired/i;
  const { path, text } = world.stored(/lessons/);
  const rule = 'Never use floats for money.';
  put(dirname(path), { 'other.json': text.replace('Build the styles first', rule) });
  appendFileSync(world.stored(/MEMORY/).path, `- ${rule}\n`);
  appendFileSync(world.stored(/Shared/).path, `- (shop) ${rule}\n`);
  expect(holding(theirs, world.home).length).toBeGreaterThanOrEqual(9);

  expect(await world.run(['sessions', '--forget', 'c0ffee01'])).toMatchObject({ exitCode: 0, stderr: '' });
  expect(holding(theirs, world.home)).toEqual([]);
  for (const [kept, bytes] of Object.entries(world.files).filter(([each]) =>
    /Active|Archive|Episodic|Shared|MEMORY/.test(each),
  )) {
    expect(readFileSync(kept, 'utf8')).toBe(bytes);
  }
});

test('another machine does not send a forgotten state back', LONG, async () => {
  const remote = scratch();
  git(remote, 'init', '--bare');
  const { settings } = loadSettings();
  const [here, there] = [new MemoryStore(settings), storeOf()];
  await writeLastState(
    here,
    { project: projectAt(scratch()), body: 'Goal: quokkaparty', sessionId: 'gone' },
    noProblem,
  );
  for (const store of [here, there]) await sync(store, remote, noProblem);
  expect((await forgetSession('gone', settings)).repositories).toEqual([here.root]);
  for (const store of [here, there, here, there]) await sync(store, remote, noProblem);
  expect([here, there].flatMap(({ root }) => filesUnder(root)).filter((path) => !path.includes('/.git/'))).toEqual([]);
});

test('the picker forgets a real session as the command does, and the next one is told nothing of it', {
  tags: ['long'],
}, async () => {
  const world = await createWorld();
  world.model.on('quokkaparty', { create: { path: 'quokkafile.js', content: '1\n' } }, 'Planned.');
  const screen = await world.wrapped();
  await screen.converse('No, always keep the quokkaparty quiet.', 'Planned.');
  await screen.paneShows('Lessons to keep');
  await screen.review();
  await screen.add('Book the quokkahall for Friday');
  screen.press('S');
  await screen.shows('Shared with every agent');
  await screen.leaveReview();
  await screen.paneShows('delivered');
  await screen.idle();
  await screen.quit();
  expect(holding(THEIRS, world.home).length).toBeGreaterThanOrEqual(7);

  const picker = world.open(process.execPath, [CLI, 'sessions', 'kind:session']);
  await picker.shows('quokkaparty');
  picker.press('\x0f');
  await picker.shows('Forget this session');
  const row = picker.lines.findIndex((line) => line.includes('Forget this session'));
  const column = picker.lines[row].indexOf('Forget');
  picker.press(`\x1b[<0;${column + 1};${row + 1}M\x1b[<0;${column + 1};${row + 1}m`);
  await picker.shows('for good?');
  picker.press(KEY.down, KEY.enter);
  await picker.shows('Forgotten.');
  picker.press(KEY.escape);
  await picker.until(() => world.processes().length === 0, 'every process to end');
  expect(holding(THEIRS, world.home)).toEqual([]);

  git(world.project, 'clean', '--force');
  await (await world.wrapped()).converse('Where were we', 'Noted.');
  expect((await world.model.hears('Where were we')).text).not.toMatch(THEIRS);
});
