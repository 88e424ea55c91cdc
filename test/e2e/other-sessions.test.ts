// What the picker brings from one session to another, and what it leaves behind.
import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import { countHandoffs, expectOneWholeHandoff, nextRequest, REQUEST, TASK, work } from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { createWorld } from '../rig/world.ts';
import { past } from '../search/history.ts';
import { ALT, addWorktree, CTRL, leaving, lists, openPicker, sessions } from './picking.ts';

/** The goal and section A of the one handoff in a request. */
const chargeIn = (text) => /# Session handoff - [\s\S]*?\n## B\./.exec(text)[0];

it('gives the model the cleared work and a reference to read, and takes the goal and tasks of neither', async () => {
  const world = await createWorld();
  past('Refund partial orders', { home: world.home, directory: world.project, write: leaving('Prorate the shipping') });
  const screen = await world.wrapped();
  await work(world, screen);
  await screen.submit('/clear');
  await screen.paneShows('The cleared work goes with your next prompt');
  await openPicker(screen);
  screen.press('refund');
  await screen.shows(/▌ +Refund partial orders/);
  screen.press(ALT.r);
  await screen.shows('reference alone');
  await screen.leaveReview();

  world.model.on('Paint the logo', 'It is blue.\n\nNext steps:\n1. Export the icons');
  await screen.converse('Paint the logo blue in the header of every page, in both themes', 'It is blue.');
  const { text: given } = await world.model.hears('Paint the logo');
  expect(given).toMatch(/Reference only.*read_turns, with session[\s\S]*Prorate the shipping/);
  expect(given).toMatch(new RegExp(`Background only[\\s\\S]*${TASK}`));
  await screen.paneShows('Export the icons');
  expect(screen.pane).not.toMatch(/Prorate|Reject expired/);

  await screen.review();
  await screen.leaveReview();
  await screen.until(() => !screen.pane.includes('Handing off') && screen.pane.includes('delivered'));
  const next = await nextRequest(world, screen);
  expectOneWholeHandoff(next);
  expect(chargeIn(next)).toMatch(/Goal: .*Paint the logo blue[\s\S]*Export the icons/);
  expect(chargeIn(next)).not.toMatch(/Refund|Prorate|discount|Reject expired/);
});

describe.each([
  ['claude', 'Claude Code'],
  ['codex', 'Codex'],
])('%s', (agent, name) => {
  it('is loaded with a handoff, and waits for the first prompt', LONG, async () => {
    const world = await createWorld(agent);
    past('Add discount codes', { agent, home: world.home, directory: world.project, write: leaving(TASK) });
    const screen = sessions(world, [], { columns: 160, rows: 40 });
    await lists(screen, '1 of 1');
    screen.press(ALT.w);
    await screen.shows(`▌ ${name}`);
    screen.press(KEY.enter);
    await screen.shows(`Enter load in ${name} here`);
    await screen.leaveReview();
    await screen.ready();
    await screen.paneShows('The loaded handoff goes with your first prompt');

    const text = await nextRequest(world, screen);
    expectOneWholeHandoff(text);
    expect(text).toContain(TASK);
    expect(text).not.toContain('Continue from the handoff');
    expect(world.model.requests.filter(({ kind }) => kind === 'turn')).toHaveLength(1);
    await screen.paneShows(/delivered/);
  });

  it('is resumed in the main checkout once its worktree is gone, and is told', LONG, async () => {
    const world = await createWorld(agent);
    const tree = await addWorktree(world, '../shop-rounding', 'rounding');
    await world.run(agent === 'claude' ? ['-p', REQUEST] : ['codex', 'exec', REQUEST], { cwd: tree });
    await world.run(['search']);
    rmSync(tree, { recursive: true });

    const screen = sessions(world, ['project:shop'], { cwd: world.home, columns: 160, rows: 40 });
    await screen.shows(/▌ +Add discount codes.* shop · rounding/);
    screen.press(CTRL.r);
    await screen.shows(
      new RegExp(`is gone[\\s\\S]*▌ In the main checkout: ${world.project}.*\\n.* Here: ${world.home}`),
    );
    screen.press(KEY.enter);
    await screen.hides('Sessions');
    await screen.ready();

    const text = await nextRequest(world, screen);
    expect([text.includes(REQUEST), countHandoffs(text)]).toEqual([true, 1]);
    expect(text).toContain(`This conversation ran in ${tree}, on branch \`rounding\`. That directory is gone`);
    expect(text).toContain(`It has been resumed in ${world.project}, on branch \`main\``);
    await screen.paneShows(/Add discount codes.*delivered/);
  });
});
