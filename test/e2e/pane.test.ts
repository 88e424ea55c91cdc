import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import { gate, nextRequest, put, REQUEST, TASK, work } from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { NATIVE_SUMMARY } from '../rig/scripted-model.ts';
import { createWorld } from '../rig/world.ts';

const paneWidthOf = ({ lines }) => lines[0].length - lines[0].indexOf('╭─ Handoff');

describe('the pane', () => {
  it('explains itself at the first launch only, and remembers its width', LONG, async () => {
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

  it('leads with the state of the work, holds still between two clicks, and says how to resume', async () => {
    const world = await createWorld();
    const { model, project } = world;
    const screen = await world.wrapped([], { rows: 50 });
    await work(world, screen);
    put(project, 'package.json', { scripts: { test: 'echo 3 passed' } });
    const deep = join(project, 'src/checkout/promotions/seasonal/winter/apply-code.js');
    const lookUp = { call: { name: 'mcp__handoff__recall', input: { query: 'floats' } } };
    const slow = gate();
    const later = () => slow.opened.then(() => 'Next steps:\n1. Paint it\n2. Wax it\n3. Sell it\n\nAll listed.');
    model.on('Go on', { run: 'npm test' }, lookUp, { create: { path: deep, content: '1\n' } }, later);
    await screen.submit('Go on');
    await screen.paneShows(
      /Keeps every task and rule Goal .* Where it stands Turn 2 is not finished.* Rules · Never use floats for money\. Branch main · \d dirty Checks ! npm test edits since Looked up · “floats” Changed files A src\/…\/winter\/apply-code\.js A src\/discount\.js/,
    );

    const row = screen.lines.findIndex((line) => line.includes('A src/discount.js')) + 1;
    const click = () => screen.press(`\x1b[<0;135;${row}M\x1b[<0;135;${row}m`);
    click();
    await screen.shows('Enter open');
    slow.open();
    await screen.until(async () => (await world.run(['build'])).stdout.includes('- [ ] Sell it'), 'the new tasks');
    expect(screen.lines[row - 1]).toContain('A src/discount.js');
    expect(screen.pane).not.toContain('Sell it');
    click();
    await screen.shows(/▌ · src\/discount\.js/);
    await screen.leaveReview(KEY.escape);
    await screen.paneShows('☐ Sell it');

    await screen.quit();
    await screen.shows(/^handoff-tui claude --resume [\w-]{36}$/m);
    expect(screen.text).not.toMatch(/^claude --resume/m);
  });

  it('leaves a status line in a row of its own at 80 columns', LONG, async () => {
    const world = await createWorld('codex');
    const screen = await world.wrapped(['--quiet'], { columns: 80, rows: 24 });
    await screen.inPane();
    await screen.shows('l status line');
    screen.press('l');
    await screen.until(async () => (await world.run(['settings', 'statusLine'])).stdout === 'on');
    await work(world, screen);
    await screen.until(() => /Context 40k of \d+k · 2 open tasks +Ctrl\+\\ pane/.test(screen.lines[23]), 'the status');
    // Codex keeps its own last line, above ours.
    expect(screen.lines.slice(0, 23).findLast(Boolean)).toMatch(/shop|shortcuts/);

    await screen.review();
    await screen.leaveReview();
    await screen.until(() => screen.lines[23].includes('2 open tasks · handoff waiting'), 'the waiting handoff');
    await nextRequest(world, screen);
    await screen.quit();
    await screen.shows(/^ +handoff-tui codex resume [\w-]{36}$/m);
  });

  it.each(['screen-worker.mjs', 'data-worker.cjs'])(
    'leaves the agent to compact by itself when %s keeps crashing',
    LONG,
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
  it('folds in a turn that a finished job starts behind it, and asks again', LONG, async () => {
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
