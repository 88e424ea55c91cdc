import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LONG, longIf } from '../rig/long.ts';
import {
  besideHandoff,
  countHandoffs,
  expectOneWholeHandoff,
  gate,
  handOff,
  nextRequest,
  OLD_OUTPUT,
  REQUEST,
  savedHandoffs,
  TASK,
  withoutMod,
  work,
} from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { NATIVE_SUMMARY } from '../rig/scripted-model.ts';
import { createWorld } from '../rig/world.ts';

const ROUTES = {
  'Claude Code, in place': { agent: 'claude' },
  'Claude Code, by clearing': { agent: 'claude', env: { HANDOFF_ROUTE: 'clear' } },
  'Claude Code, with no mod': { agent: 'claude', args: withoutMod },
  Codex: { agent: 'codex' },
};

describe.each(Object.entries(ROUTES))('/compact: %s', (_name, { agent, env, args }) => {
  const isInPlace = agent === 'claude' && !env && !args;
  async function afterWork(more = {}) {
    const world = await createWorld(agent);
    const screen = await world.wrapped(args?.(world), { env: { ...env, ...more } });
    await work(world, screen);
    return { world, screen };
  }
  const handedOff = agent === 'codex' ? 'armed: goes with your next prompt' : /delivered, [\d,]+ characters/;

  it(
    'puts the edited handoff in place of the conversation, can undo that, and leaves nothing running',
    longIf(env),
    async () => {
      const { world, screen } = await afterWork();
      await screen.review('/compact mind the refunds');
      await screen.shows(TASK);
      screen.press('e');
      screen.paste(' 今日中に 🎉');
      screen.press(KEY.enter);
      await screen.shows('edited');
      await screen.leaveReview();
      await screen.paneShows(handedOff);

      const text = await nextRequest(world, screen);
      const [saved] = savedHandoffs(world);
      expectOneWholeHandoff(text);
      expect(text).toContain(saved.text);
      expect(saved.text).toMatch(new RegExp(`- \\[ \\] ${TASK}.* 今日中に 🎉`));
      expect(saved.text).toContain('mind the refunds');
      expect(besideHandoff(text)).not.toContain(OLD_OUTPUT);
      expect(world.model.summaries).toEqual([]);
      await screen.paneShows(`delivered, ${saved.text.length.toLocaleString('en-US')} characters`);

      const create = { path: `${world.project}/src/stamp.js`, content: 'exports.ink = 1;\n' };
      world.model.on('Never use red ink', { create }, 'Next, I will wax the stamp.');
      await screen.converse('Never use red ink', 'wax the stamp');
      await screen.paneShows('· Never use red ink');
      await screen.inPane('u');
      await screen.paneShows('Press u again');
      screen.press('u');
      await screen.paneShows('Undone');
      const undone = await nextRequest(world, screen);
      expect(undone).toContain(OLD_OUTPUT);
      expect(countHandoffs(undone)).toBe(0);
      await screen.until(() => screen.pane.includes('A src/stamp.js') && !screen.pane.includes('red ink'), 'the pane');
      for (const next of [(await world.run(['build'])).stdout, await handOff(world, screen)]) {
        expect(next).toMatch(/src\/stamp\.js \(added\)[\s\S]*Turn 2[ .].*Status probe/);
        expect(next).not.toMatch(/red ink|wax|exports\.ink|Turn 3[ .]/);
      }

      expect(await screen.quit()).toBe(0);
      await screen.until(() => world.processes().length === 0, 'every process to end');
    },
  );

  it('keeps the conversation and the edits on Esc, and compacts natively on n', longIf(!isInPlace), async () => {
    const { world, screen } = await afterWork();
    await screen.review();
    await screen.add('Ask about gift cards');
    await screen.leaveReview(KEY.escape);
    const cancelled = await nextRequest(world, screen);
    expect(cancelled).toContain(OLD_OUTPUT);
    expect(countHandoffs(cancelled)).toBe(0);
    expect(world.model.summaries).toEqual([]);

    await screen.review();
    await screen.shows('Ask about gift cards');
    await screen.leaveReview('n');
    await screen.shows(/Compacted|Context compacted/);
    await screen.idle();
    const native = await nextRequest(world, screen);
    expect(native).toContain(NATIVE_SUMMARY);
    expect(countHandoffs(native)).toBe(0);
    expect(world.model.summaries).toHaveLength(1);
  });

  it(
    'delivers a handoff of over 10,000 characters whole, and sets the agent to work on c',
    longIf(!isInPlace),
    async () => {
      const { world, screen } = await afterWork();
      const lines = Array.from({ length: 600 }, (_, index) => `Check é coupon number ${index} twice.`);
      await screen.review();
      screen.press('a');
      screen.paste(lines.join('\n'));
      screen.press(KEY.enter);
      await screen.shows('Over budget');
      const before = world.model.requests.length;
      await screen.leaveReview('c');

      const { text } = await world.model.hears('Session handoff', before);
      expectOneWholeHandoff(text);
      expect(lines.filter((line) => !text.includes(line))).toEqual([]);
      await screen.paneShows(/delivered, 2\d,\d\d\d characters/);
    },
  );

  it(
    'waits for the end of a turn when accepted from the pane, and asks again with that turn folded in',
    LONG,
    async () => {
      const { world, screen } = await afterWork();
      const slow = gate();
      world.model.on('Also the vouchers', () => slow.opened.then(() => 'Vouchers are stamped in green.'));
      await screen.submit('Also the vouchers');
      await world.model.hears('Also the vouchers');
      await screen.inPane('r');
      await screen.shows('Review handoff');
      await screen.leaveReview();
      await screen.paneShows('goes as soon as');
      slow.open();

      await screen.shows('took a turn meanwhile');
      await screen.leaveReview();
      await screen.paneShows(handedOff);
      const text = await nextRequest(world, screen);
      expectOneWholeHandoff(text);
      expect(savedHandoffs(world).at(-1).text).toContain('Vouchers are stamped in green.');
      expect(text).toContain(savedHandoffs(world).at(-1).text);
    },
  );

  it('keeps a half-typed prompt', LONG, async () => {
    const { world, screen } = await afterWork();
    await screen.type('half a thought');
    await screen.inPane('r');
    await screen.shows('Review handoff');
    await screen.leaveReview();
    // Codex has nowhere to put a draft, so there the handoff waits for the user.
    await screen.paneShows(agent === 'codex' ? 'Type /clear' : handedOff);
    await screen.until(() => /^.\shalf a thought\s/.test(screen.promptLine), 'the draft');
    expect(world.model.requests.some(({ text }) => text.includes('half a thought'))).toBe(false);
  });

  it('never answers a permission dialog', longIf(!args), async () => {
    const world = await createWorld(agent);
    const asking = agent === 'codex' ? ['-a', 'on-request', '-s', 'read-only'] : ['--permission-mode', 'manual'];
    const screen = await world.wrapped([...(args?.(world) ?? []), ...asking], { env, asks: true });
    const dialog = /Do you want to proceed|Would you like to (run|make)/;
    const create = { path: `${world.project}/approved`, content: 'yes' };
    world.model.on(REQUEST, agent === 'codex' ? { create } : { run: 'touch approved' });
    await screen.submit(REQUEST);
    await screen.shows(dialog);
    await screen.inPane('r');
    await screen.shows('Review handoff');
    screen.press(KEY.enter, KEY.enter, KEY.enter);
    await screen.paneShows('goes as soon as');
    // Another trip through the pane gives any stray key the time to land.
    await screen.inPane('x');
    await screen.until(() => !screen.pane.includes('goes as soon as'));

    expect(screen.text).toMatch(dialog);
    expect(world.model.requests).toHaveLength(1);
    expect(existsSync(create.path)).toBe(false);
  });
});
