// The real agents, with a scripted model.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { LONG, longIf } from '../rig/long.ts';
import { KEY } from '../rig/screen.ts';
import { AGENT_BINARIES, createWorld } from '../rig/world.ts';
import { filesUnder, git, memoText, put } from './fixtures.ts';

const HEADLESS = { claude: ['-p'], codex: ['exec'] };
const WORK = [{ create: { path: 'coupon.js', content: 'exports.off = 10;\n' } }, 'Coupons are in.'];

async function worldWithMemory(agent) {
  const world = await createWorld(agent);
  const root = join(world.home, 'memory');
  Object.assign(world.env, { HANDOFF_ROOT: root, HANDOFF_AGENT_ID: 'Desk' });
  put(root, {
    'Active/Desk.md': memoText({ project: world.project, body: 'Goal: Polish the checkout\nThen the receipts' }),
    'Shared/Mini.md': memoText({
      kind: 'shared',
      agent: 'Mini',
      time: '2020-01-01T00:00:00Z',
      body: 'Staging is frozen',
    }),
  });
  const active = () => readFileSync(join(root, 'Active/Desk.md'), 'utf8');
  return { ...world, active, files: (pattern) => Object.values(filesUnder(root, pattern)).join('') };
}

describe.each(['claude', 'codex'])('%s', (agent) => {
  test(
    'a wrapped session starts with memory, shares, learns, and leaves its state',
    longIf(agent === 'codex'),
    async () => {
      const world = await worldWithMemory(agent);
      world.model.on('Add coupons', ...WORK);
      put(world.project, { 'verify.sh': '[ "$1" = --strict ]' });
      world.model.on(
        'the basket',
        { run: 'sh verify.sh --strcit' },
        { run: 'sh verify.sh --strict' },
        'The basket, then.',
      );
      world.model.on('No, use cents', 'Cents it is.');
      const screen = await world.wrapped();
      await screen.paneShows(/Memory.*Polish the checkout.*\(stale\) Mini: Staging/);
      await screen.inPane('j', KEY.enter);
      await screen.paneShows('Then the receipts');
      screen.press(KEY.hotkey);

      await screen.converse('No, I meant the basket.', 'The basket, then.');
      await screen.converse('Add coupons', 'Coupons are in.');
      const { text } = await world.model.hears('Add coupons');
      expect(text.match(/Polish the checkout|⚠️ stale\nStaging is frozen/g)).toHaveLength(2);
      await screen.converse('No, use cents for prices.', 'Cents it is.');

      await screen.paneShows('Lessons to keep ? No, use cents');
      expect(screen.pane.split('Lessons to keep')[1]).not.toMatch(/basket|verify/);
      expect(world.files(/MEMORY/)).toBe('');
      await screen.inPane(...'jjjjjjjjj', KEY.enter);
      await screen.paneShows('A lesson for MEMORY.md');
      screen.press(KEY.enter);
      await screen.paneShows('Added to');
      expect(world.files(/MEMORY/)).toContain('- No, use cents for prices.');

      screen.press('r');
      await screen.shows('Review handoff');
      await screen.add('Renew the staging certificate');
      screen.press('S');
      await screen.shows('Shared with every agent');
      await screen.leaveReview(KEY.escape);
      expect(await screen.quit()).toBe(0);

      expect(world.active()).toMatch(/Goal: Add coupons.*coupon\.js/s);
      expect(world.active()).not.toContain('certificate');
      expect(world.files(/^Shared/)).toContain('Renew the staging certificate');
      expect(world.files(/^Archive/)).toMatch(/Polish the checkout/);
    },
  );

  test('on "bye" the model is given the skill, and what it writes by it stands', LONG, async () => {
    const world = await worldWithMemory(agent);
    const followSkill = ({ text }) => {
      const [command] = /^.* memory write --end-session --kind active .*$/m.exec(text);
      return { run: `${command}\nGoal: In the model's own words\nEND_OF_NOTES` };
    };
    const load = ({ text }) => ({
      call: { name: 'Skill', input: { skill: /\S*session-handoff(?=: Saves)/.exec(text)[0] } },
    });
    const screen = await world.wrapped(agent === 'claude' ? ['--permission-mode', 'manual'] : [], {
      asks: agent === 'claude',
    });
    await screen.converse('Think about coupons', 'Noted.');
    world.model.on('收工', ...(agent === 'claude' ? [load] : []), followSkill, 'All saved.');
    await screen.submit('收工');
    if (agent === 'claude') {
      // It asks about the skill, which then allows its own commands.
      await screen.shows('❯ 1. Yes');
      await screen.until(() => !screen.text.includes('❯ 1. Yes') || screen.press(KEY.enter));
    }
    await screen.shows('All saved.');
    await screen.idle();
    await screen.quit();
    expect(world.active()).toMatch(/---\nGoal: In the model's own words\n$/);
  });

  test('installed hooks serve a plain session, and leave a resumed or headless one alone', LONG, async () => {
    const world = await worldWithMemory(agent);
    const skill = join(world.home, `.${agent}/skills/session-handoff/SKILL.md`);
    await world.run(['hooks', 'install', '--agent', agent]);
    world.model.on('Add coupons', ...WORK);
    const screen = await world.plain();
    await screen.converse('Add coupons', 'Coupons are in.');
    await screen.shows(/Memory: your state of .*, 1 shared shard/);
    const { text } = await world.model.hears('Add coupons');
    expect(text).toContain('Polish the checkout');
    expect(text).toMatch(/- session-handoff: /);
    expect(text).toMatch(/whole message is.*收工/);
    await screen.quit();
    const left = await screen.until(() => world.active().includes('Add coupons') && world.active());

    world.model.on('Add tax', { create: { path: 'tax.js', content: '1\n' } }, 'Tax is in.');
    const flags = agent === 'claude' ? ['--permission-mode', 'acceptEdits'] : ['--sandbox', 'danger-full-access'];
    await execa(join(AGENT_BINARIES, agent), [...HEADLESS[agent], 'Add tax', ...flags], {
      ...{ cwd: world.project, env: world.env, extendEnv: false, input: '' },
    });
    expect(existsSync(join(world.project, 'tax.js'))).toBe(true);
    expect((await world.model.hears('Add tax')).text).not.toContain('Staging is frozen');
    expect(world.active()).toBe(left);

    const [, id] = /session_id: "(.*)"/.exec(left);
    const resumed = await world.wrapped(agent === 'claude' ? ['--resume', id] : ['resume', id]);
    await resumed.submit('Where were we');
    expect((await world.model.hears('Where were we')).text.match(/Staging is frozen/g)).toHaveLength(1);

    await world.run(['hooks', 'uninstall', '--agent', agent]);
    expect(existsSync(skill)).toBe(false);
  });
});

test("a session in a worktree is told its own state, and another worktree's only as that", LONG, async () => {
  const world = await worldWithMemory('claude');
  const [own, fresh] = ['tax', 'fresh'].map((branch) => {
    git(world.project, 'worktree', 'add', '-b', branch, join(world.project, 'trees', branch));
    return join(world.project, 'trees', branch);
  });
  const leave = (cwd, input) =>
    world.run('memory write --end-session --kind active --body-file -'.split(' '), { cwd, input });
  await leave(own, 'Goal: Round the tax');
  await leave(world.project, 'Goal: Print the receipts');

  const opening = async (cwd, shown, prompt) => {
    const screen = await world.wrapped([], { cwd });
    await screen.paneShows(shown);
    await screen.converse(prompt, 'Noted.');
    return (await world.model.hears(prompt)).text;
  };
  const atHome = await opening(own, /Memory +\S+ Round the tax/, 'Where were we');
  expect(atHome).toContain('Goal: Round the tax');
  expect(atHome).not.toMatch(/receipts|another worktree/);
  expect(await opening(fresh, '(other worktree) Print', 'What is new')).toContain(
    `This is from another worktree (${world.project}, on main). Its goal and tasks may not apply here.\nGoal: Print the receipts`,
  );
});
