import { expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import { expectOneWholeHandoff, gate, nextRequest, TASK, work } from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { createWorld } from '../rig/world.ts';
import { past } from '../search/history.ts';
import { ALT, addWorktree, CTRL, click, lists, openPicker, selectTask } from './picking.ts';

/** From the review, to the only other session. */
async function send(sender, task) {
  await selectTask(sender, task);
  sender.press('t');
  await sender.shows('Send 1 task to');
  sender.press(KEY.enter);
  await sender.shows('t calls it back');
}

it.each([
  ['codex', 'claude', 'Claude Code'],
  ['claude', 'codex', 'Codex'],
])('sends tasks from %s into the work of a busy %s, with a receipt', LONG, async (from, to, name) => {
  const world = await createWorld(from);
  await world.addAgent(to);
  const sender = await world.wrapped();
  await work(world, sender);
  const receiver = await world.wrapped([], { agent: to });
  const slow = gate();
  const steps = [{ run: 'echo one', tokens: 52_000 }, () => slow.opened.then(() => ({ run: 'echo two' })), 'Tidied.'];
  world.model.on('Tidy the shelves', ...steps);
  await receiver.submit('Tidy the shelves');
  await sender.paneShows(`Running now ● working · 52k · ${name} · Tidy the shelves`);

  await sender.inPane('r');
  await sender.shows('Review handoff');
  sender.press('m', 't');
  await sender.shows('Send 1 task to');
  sender.press(KEY.enter);
  await sender.shows(`delegated to ${name} in shop`);
  await sender.leaveReview(KEY.escape);
  slow.open();

  const { text } = await world.model.hears('Session handoff');
  expectOneWholeHandoff(text);
  expect(text).toContain('Tidy the shelves');
  expect(text).toContain(TASK);
  expect(text).not.toContain('Document the codes');
  expect(text).toMatch(/ Goal: .*Add discount codes[\s\S]*## B\.[^#]*Never use floats for money/);
  await sender.paneShows(`1 task delivered to ${name} in shop`);
  expect(sender.pane).not.toContain(`☐ ${TASK}`);
  await receiver.paneShows(/Goal Tidy the shelves/);
});

it('reads a session in a worktree, sends it tasks, calls them back, and sees one done', LONG, async () => {
  const world = await createWorld();
  past('Upgrade the linter', { home: world.home, directory: world.root });
  const tree = await addWorktree(world, 'trees/1', 'shelves');
  const [sender, receiver] = await Promise.all([world.wrapped(), world.wrapped([], { cwd: tree })]);
  await work(world, sender);
  world.model.on('Tidy the shelves', 'They are tidy.');
  await receiver.converse('Tidy the shelves', 'They are tidy.');
  await sender.paneShows('Tidy the shelves');
  const name = 'Claude Code in shop (trees/1)';

  await openPicker(sender);
  await sender.shows(`${name}, on shelves`);
  await lists(sender, '3 of 3');
  sender.press('project:.');
  await sender.shows(/› project:\. +2 of 3/);
  sender.press(KEY.ctrlU, 'project:1');
  await sender.shows(/› project:1 +0 of 3/);
  sender.press(KEY.ctrlU, 'project:shop shelves');
  await sender.shows(/▌ .* shop \(trees\/1\) · shelves · claude · ● idle/);
  sender.press(CTRL.l);
  await sender.shows(/Conversation[\s\S]*They are tidy/);
  sender.press('q');
  await sender.shows('Alt+S send');
  sender.press(ALT.s);
  await sender.shows(`▌ ${TASK}`);
  sender.press('Dust the till', KEY.enter);
  await sender.shows(`Sent to ${name}`);
  sender.press(KEY.escape);
  await receiver.paneShows('Tasks from Claude Code in shop');
  await sender.paneShows('○ waiting · Dust the till');
  click(sender, 'waiting · Dust');
  await sender.shows('x call back');
  sender.press('x');
  await sender.paneShows(`Called back 1 task from ${name}`);
  await receiver.paneShows('called back');

  sender.press('r');
  await sender.shows('Review handoff');
  await send(sender, 'Document the codes');
  sender.press('t');
  await sender.shows('Called back 1 task.');
  await send(sender, TASK);
  await sender.leaveReview(KEY.escape);

  const text = await nextRequest(world, receiver);
  expectOneWholeHandoff(text);
  expect(text).toContain(TASK);
  expect(text).not.toMatch(/Dust the till|Document the codes/);
  await sender.paneShows(`● taken · ${TASK.slice(0, 14)}`);
  expect(sender.pane).toContain('☐ Document the codes');
  world.model.on('Do the rest', { run: 'true' }, `Done: ${TASK}.`);
  await receiver.converse('Do the rest', 'Done: ');
  await sender.paneShows(new RegExp(`✓ done · .*has done: ${TASK}`));
});

it('gives tasks back that are restored here, or whose receiver ends first', LONG, async () => {
  const world = await createWorld();
  const [sender, receiver] = await Promise.all([world.wrapped(), world.wrapped()]);
  await work(world, sender);
  await sender.inPane('r');
  await send(sender, TASK);
  await receiver.paneShows('Tasks from');
  sender.press(' ');
  await receiver.paneShows('The tasks were called back');

  await send(sender, 'Document the codes');
  await sender.leaveReview(KEY.escape);
  await receiver.quit();
  await sender.paneShows(/☐ Document the codes.*1 task did not reach .* Back in section A/);
});
