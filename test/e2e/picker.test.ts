import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { LONG, repeated } from '../rig/long.ts';
import { countHandoffs, expectOneWholeHandoff, filesUnder, nextRequest, REQUEST, TASK, work } from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { createWorld } from '../rig/world.ts';
import { past } from '../search/history.ts';
import { CTRL, click, leaving, lists, openPicker, sessions, watchClipboard } from './picking.ts';

repeated([
  ['claude', 'codex'],
  ['codex', 'claude'],
])('adds to a conversation of %s the edited handoff of a deleted session of %s', async (agent, other) => {
  const world = await createWorld(agent);
  const { home, project } = world;
  const git = (...args) => execa('git', args, { cwd: project, env: world.env, extendEnv: false });
  await git('switch', '-c', 'refunds');
  const options = { home, directory: project, agent: other, branch: 'refunds', daysAgo: 3 };
  const { path } = past('Refund partial orders', { ...options, write: leaving('Prorate the shipping') });
  past('Upgrade the linter', { ...options, daysAgo: 2 });
  await world.run(['search']);
  rmSync(path);

  const screen = await world.wrapped();
  await openPicker(screen);
  await lists(screen, '2 of 2');
  screen.press('partail refund');
  await lists(screen, '1 of 2');
  await screen.shows(/Turn 1 · you.*\n.*Refund partial orders/);
  screen.press(KEY.enter + KEY.enter);
  await screen.shows('Review handoff');
  await screen.add('Ask about gift cards');
  screen.press(KEY.escape);
  await screen.shows('Sessions');
  screen.press(KEY.ctrlU);
  await lists(screen, '2 of 2');
  screen.press(KEY.down);
  await screen.shows(/\[ \] Prorate the shipping[\s\S]*Ask about gift cards/);
  screen.press(KEY.enter);
  await screen.shows('Review handoff');
  await screen.leaveReview();
  await screen.paneShows('armed');

  const text = await nextRequest(world, screen);
  expectOneWholeHandoff(text);
  expect(text).toMatch(/Prorate the shipping[\s\S]*Ask about gift cards/);
  expect(text).toMatch(/last active 3d ago.*transcript has been deleted.*`refunds` has moved on by 1 commit/);
  await screen.paneShows(/delivered/);
  await screen.quit();
  await screen.until(() => world.processes().length === 0, 'every process to end');
});

it('merges the tasks of marked sessions, each with its source', LONG, async () => {
  const world = await createWorld();
  const one = past('Refund partial orders', { home: world.home, write: leaving('Prorate the shipping') });
  const two = past('Upgrade the linter', {
    home: world.home,
    agent: 'codex',
    daysAgo: 2,
    write: leaving('Mend the rules'),
  });
  const screen = await world.wrapped();
  await openPicker(screen);
  await lists(screen, '2 of 2');
  screen.press(KEY.tab, KEY.tab, CTRL.t);
  await screen.shows('tasks alone · 2 merged');
  await screen.leaveReview();
  await screen.paneShows('armed');

  const text = await nextRequest(world, screen);
  expect(text).toMatch(/\[1\] Prorate the shipping\n.*\[2\] Mend the rules/);
  expect(text).toContain(`[1] is Claude Code session ${one.id}`);
  expect(text).toContain(`[2] is Codex session ${two.id}`);
  expect(text).not.toContain('Paused for lunch');
});

it('lists a running session first, and once it has ended resumes it in its own directory', LONG, async () => {
  const world = await createWorld();
  past('An older piece of work', { home: world.home, directory: world.root });
  const first = await world.wrapped();
  await work(world, first);
  const picker = sessions(world, [], { cwd: world.root });
  await picker.shows(/▌ +Add discount codes.*● idle · 40k.*\n.*\n.*An older piece of work/);
  picker.press(CTRL.r);
  await picker.shows('It is running now');
  await first.quit();
  await picker.hides('● idle');

  picker.press('discount', CTRL.r);
  await picker.hides('Sessions');
  await picker.ready();
  expect(await nextRequest(world, picker)).toContain(REQUEST);
  expect(await picker.quit()).toBe(0);
});

it.each([
  ['claude', 'codex', 'Codex'],
  ['codex', 'claude', 'Claude Code'],
])('starts from a session of %s in %s, and comes back to where it was', LONG, async (from, to, name) => {
  const world = await createWorld(from);
  await world.addAgent(to);
  past('Add discount codes', { home: world.home, agent: from, directory: world.project, write: leaving(TASK) });
  const screen = await world.wrapped();
  await screen.type('half a thought');
  await openPicker(screen);
  await lists(screen, '1 of 1');
  screen.press(CTRL.x);
  await screen.shows(`Enter start ${name} here`);
  world.model.on('Session handoff', 'Taken over.');
  Object.assign(screen, { agent: to, state: undefined });
  await screen.leaveReview();
  // Codex goes from asking about its hooks straight to work, and is never merely ready.
  const heard = world.model.hears('Session handoff');
  await Promise.race([screen.ready(), heard]);

  const { text } = await heard;
  expectOneWholeHandoff(text);
  expect(text).toContain(TASK);
  await screen.shows('Taken over.');
  await screen.idle();
  await screen.submit('/exit');
  await screen.paneShows('as you left it');
  await screen.shows('half a thought');
});

it('is worked by mouse, asks where to resume, exports and forgets', LONG, async () => {
  const world = await createWorld();
  const { home, root } = world;
  for (let day = 1; day <= 9; day++)
    past(`Chore number ${day} of the week`, { home, daysAgo: day, directory: join(root, 'gone') });
  const screen = sessions(world, ['chore']);
  await lists(screen, '9 of 9');
  screen.press('\x1b[<65;5;5M'.repeat(6));
  await screen.shows(/▌ +Chore number 7/);
  click(screen, 'Chore number 5');
  await screen.shows(/Turn 1 · you.*\n.*Chore number 5/);
  screen.press(CTRL.r);
  await screen.shows(/Its directory, [\s\S]*gone[\s\S]*▌ Here: /);
  screen.press(KEY.escape);
  await screen.hides('Here: ');

  click(screen, 'Chore number 5');
  await screen.shows('export it');
  click(screen, 'export it');
  await screen.shows('Review handoff');
  await screen.add('Sweep the porch');
  screen.press('w');
  await screen.shows('Write it for');
  screen.press(KEY.down, KEY.down, KEY.enter);
  await screen.shows('to a web chat');
  screen.press(KEY.enter);
  await screen.shows(/Sessions[\s\S]*✓/);
  const bundle = filesUnder(home).find((path) => /chore-number-5.*README.md$/.test(path));
  expect(readFileSync(bundle, 'utf8')).toContain('Sweep the porch');
  screen.press(CTRL.o);
  await screen.shows('Forget this session');
  click(screen, 'Forget this session');
  await screen.shows('for good?');
  screen.press(KEY.down, KEY.enter);
  await lists(screen, '8 of 8');
  screen.paste('x'.repeat(10_000));
  await screen.shows('Nothing matches');
  screen.press(KEY.escape);
  expect(await screen.exited).toBe(0);
  expect([screen.terminal.buffer.active.type, screen.terminal.modes.mouseTrackingMode]).toEqual(['normal', 'none']);
  await screen.until(() => world.processes().length === 0, 'every process to end');
});

it('copies a session of Codex, and resumes it there', LONG, async () => {
  const world = await createWorld('codex');
  const first = await world.wrapped();
  await work(world, first);
  await first.quit();
  const picker = sessions(world, ['discount', 'kind:session'], { cwd: world.root, columns: 120, rows: 36 });
  const clipboard = watchClipboard(picker);
  await lists(picker, '1 of');
  picker.press(CTRL.y);
  await picker.shows('Copied');
  expectOneWholeHandoff(clipboard.text);

  picker.press(CTRL.r);
  await picker.hides('Sessions');
  await picker.ready();
  const text = await nextRequest(world, picker);
  expect([text.includes(REQUEST), countHandoffs(text)]).toEqual([true, 0]);
});

it('starts afresh from a session, in its own directory', LONG, async () => {
  const world = await createWorld();
  past('Add discount codes', { home: world.home, directory: world.project, write: leaving(TASK) });
  const screen = sessions(world, [], { cwd: world.root });
  await lists(screen, '1 of 1');
  screen.press(CTRL.s);
  await screen.shows('Enter start Claude Code in');
  const heard = world.model.hears('Session handoff');
  await screen.leaveReview();
  const { text } = await heard;
  expectOneWholeHandoff(text);
  expect(text).toContain(TASK);
  await screen.until(() =>
    filesUnder(join(world.home, '.claude/projects')).some((path) => /-shop\/.*jsonl$/.test(path)),
  );
});

it('says what will appear when there is nothing yet', async () => {
  const screen = sessions(await createWorld());
  await screen.shows('No sessions yet.');
  screen.press(KEY.enter, KEY.tab, CTRL.o, KEY.down, KEY.ctrlC);
  expect(await screen.exited).toBe(0);
});

it('keeps a digest of the session by itself, once a handoff has arrived', LONG, async () => {
  const world = await createWorld();
  const screen = await world.wrapped();
  await work(world, screen);
  await screen.review();
  await screen.leaveReview();
  await screen.until(() => filesUnder(join(world.data, 'digests')).some((path) => path.endsWith('.gz')), 'a digest');
  await screen.quit();
  rmSync(join(world.home, '.claude/projects'), { recursive: true });
  expect((await world.run(['search', 'floats', 'kind:session'])).stdout).toContain('Never use floats');
});
