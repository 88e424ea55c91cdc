import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { nextRequest, REQUEST, TASK, work } from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { NATIVE_SUMMARY } from '../rig/scripted-model.ts';
import { createWorld } from '../rig/world.ts';

const paneWidthOf = ({ lines }) => lines[0].length - lines[0].indexOf('╭─ Handoff');

describe('the pane', () => {
  it('explains itself at the first launch only, and remembers its width', async () => {
    const world = await createWorld();
    const first = await world.wrapped();
    await first.paneShows('/compact now lets you choose what survives');
    await first.inPane('<', '<');
    await first.until(() => paneWidthOf(first) === 48);
    await first.until(async () => (await world.run(['settings', 'paneWidth'])).stdout === '48');
    first.press('z');
    await first.hides('╭─ Handoff');
    await first.quit();

    const second = await world.wrapped();
    await second.paneShows('Context');
    expect(paneWidthOf(second)).toBe(48);
    expect(second.pane).not.toContain('lets you choose');
  });

  it('opens the review on the item that is clicked twice', async () => {
    const world = await createWorld();
    const screen = await world.wrapped();
    await work(world, screen);
    await screen.paneShows('Changed files');
    await screen.until(() => !screen.pane.includes('lets you choose'));
    // The pane is live, so the row is looked for at each click.
    const click = async () => {
      const row = await screen.until(() => screen.lines.findIndex((line) => line.includes('· src/discount.js')) + 1);
      screen.press(`\x1b[<0;135;${row}M\x1b[<0;135;${row}m`);
    };
    await click();
    await screen.shows('Enter open');
    await click();
    await screen.shows(/▌ · src\/discount\.js/);
  });

  it.each(['screen-worker.mjs', 'data-worker.cjs'])(
    'leaves the agent to compact by itself when %s keeps crashing',
    async (worker) => {
      const world = await createWorld();
      const copy = join(world.root, 'package');
      cpSync('dist', join(copy, 'dist'), { recursive: true });
      cpSync('package.json', join(copy, 'package.json'));
      symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
      writeFileSync(join(copy, 'dist', worker), 'throw new Error("out of order");');
      const screen = await world.open(process.execPath, [join(copy, 'dist/bin.cjs')]).ready();
      await screen.converse(REQUEST, 'Noted.');
      await screen.submit('/compact');
      await screen.shows('Compacted');
      await screen.shows('out of order');
      expect(await nextRequest(world, screen)).toContain(NATIVE_SUMMARY);
      expect(await screen.quit()).toBe(0);
    },
  );
});

describe('a review on the clearing route', () => {
  it('folds in a turn that a finished job starts behind it, and asks again', async () => {
    const world = await createWorld();
    const screen = await world.wrapped([], { env: { HANDOFF_ROUTE: 'clear' } });
    await work(world, screen);
    const command = 'until [ -e go ]; do sleep 0.1; done';
    world.model.on(
      'Start the build',
      { call: { name: 'Bash', input: { command, run_in_background: true } } },
      'Building.',
    );
    world.model.on('<task-notification>', 'The build made a blue parcel.');
    await screen.converse('Start the build', 'Building.');
    await screen.review();
    writeFileSync(join(world.project, 'go'), '');
    await screen.until(async () => (await world.run(['build'])).stdout.includes('blue parcel'), 'the turn');
    screen.press(KEY.enter);
    await screen.shows('took a turn meanwhile');
    await screen.leaveReview();
    await screen.paneShows('delivered');
    const text = await nextRequest(world, screen);
    for (const kept of ['blue parcel', TASK]) expect(text).toContain(kept);
  });
});
