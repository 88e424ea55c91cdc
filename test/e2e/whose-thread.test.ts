// Codex's everyday ways of starting, moving and rewriting a thread, each followed by a /compact.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import { filesUnder, handOff, mention, nextRequest, REQUEST, TASK } from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { afterWork, expectHandoffOf, expectRulesWithPlan, PLAN, pinRule, RULE } from './conversations.ts';

async function startAnotherThread(screen) {
  await screen.submit('/new');
  await screen.choose('Use current Git worktree');
  await screen.until(() => !screen.pane.includes(TASK), 'an empty pane');
  await screen.type('Count the pears');
  // Until the thread is ready, Enter does nothing.
  await screen.pressUntil(KEY.enter, () => !screen.promptLine.includes('Count the pears'));
  await screen.paneShows('Count the pears');
  await screen.idle();
}

describe('Codex', () => {
  it('is followed through /fork, a rewind and /cd', LONG, async () => {
    const { world, screen } = await afterWork('codex');
    await pinRule(screen);
    await screen.submit('/fork');
    await screen.choose('Use current Git worktree');
    await screen.hides('Use current Git worktree');
    await mention(world, screen, 'apples');
    await mention(world, screen, 'pears');
    screen.press(KEY.escape);
    await screen.shows('esc again to edit');
    screen.press(KEY.escape);
    await screen.hides('esc again to edit');
    screen.press(KEY.enter);
    await screen.shows('Conversation reverted');
    await screen.until(() => screen.promptLine.includes('Count the pears'));
    screen.press(KEY.ctrlC);
    await screen.until(() => !screen.promptLine.includes('Count the pears'));
    mkdirSync(join(world.project, 'docs'));
    await screen.submit('/cd docs');
    await screen.shows('Working directory changed');
    const text = await handOff(world, screen);
    expectHandoffOf(text, ['apples']);
    expect(text).toContain(RULE);
  });

  it('takes the rules along when a plan is approved and the context cleared', LONG, async () => {
    const { world, screen } = await afterWork('codex');
    await pinRule(screen);
    await screen.submit('/plan');
    await screen.shows('Plan mode');
    world.model.on('Plan it', `<proposed_plan>\n${PLAN}\n</proposed_plan>`);
    await screen.submit('Plan it');
    await screen.choose('clear context');
    expectRulesWithPlan((await world.model.hears('approved plan')).text);
  });

  it('empties its pane at /new, and fills it at /resume before any prompt', LONG, async () => {
    const { world, screen } = await afterWork('codex');
    await screen.submit('/rename Discount codes for the spring sale, in every shop that we run');
    const { sessionId } = JSON.parse((await world.run(['build', '--json'])).stdout).origin;
    await startAnotherThread(screen);
    await screen.submit(`/resume ${sessionId}`);
    await screen.paneShows(TASK);
    await pinRule(screen);
    const text = await handOff(world, screen);
    expectHandoffOf(text, []);
    expect(text).toContain(RULE);
  });

  it('keeps its pane empty while the new thread has no prompt, and remembers the old one at exit', LONG, async () => {
    const { world, screen } = await afterWork('codex');
    await screen.submit('/new');
    await screen.choose('Use current Git worktree');
    await screen.until(() => !screen.pane.includes(TASK), 'an empty pane');
    await screen.type('/pwd');
    await screen.pressUntil(KEY.enter, () => /^• /m.test(screen.text));
    await screen.inPane('p');
    await screen.paneShows('No conversation has started');
    screen.press(KEY.hotkey);
    await screen.quit();
    expect((await world.run(['memory', 'session-start'])).stdout).toContain(TASK);
  });

  it.each(['archive', 'delete'])(
    'empties its pane at /%s, and gives the next thread nothing of that one',
    LONG,
    async (command) => {
      const { world, screen } = await afterWork('codex');
      screen.resize(200, 40);
      await screen.submit(`/${command}`);
      await screen.shows(`Yes, ${command}`);
      await screen.pressUntil(KEY.down, () => screen.text.includes(`› 2. Yes, ${command}`));
      screen.press(KEY.enter);
      await screen.shows('Command Center');
      await screen.until(() => !screen.pane.includes(TASK), 'an empty pane');
      await screen.until(() => filesUnder(join(world.home, '.codex/sessions')).length === 0, 'the rollout to go');
      expect(screen.pane).not.toMatch(/no transcript|cleared work/);

      screen.press('n');
      await screen.shows('focus Command Center');
      screen.paste('Count the plums');
      await screen.shows('› Count the plums');
      await screen.pressUntil(KEY.enter, () => screen.pane.includes('Count the plums'));
      expect((await world.model.hears('Count the plums')).text).not.toMatch(/floats|expired codes/);
    },
  );

  it('hands off beside the Command Center, in the thread that was opened there', LONG, async () => {
    const { world, screen } = await afterWork('codex');
    await startAnotherThread(screen);
    screen.resize(200, 40);
    screen.press(KEY.left);
    await screen.shows('Command Center');
    await screen.pressUntil(KEY.down, () => /› ○ Add discount/.test(screen.text));
    await screen.pressUntil(KEY.enter, () => screen.text.includes('focus Command Center'), 1500);
    await screen.paneShows(TASK);
    await screen.inPane('r');
    await screen.shows('Review handoff');
    await screen.leaveReview();
    await screen.paneShows('armed: ');
    screen.paste('Go on');
    await screen.shows('› Go on');
    screen.press(KEY.enter);
    expectHandoffOf((await world.model.hears('Go on')).text, []);
  });

  it('types nothing into a subagent that it shows, and hands off its parent afterwards', LONG, async () => {
    const { world, screen } = await afterWork('codex');
    const spawn = { name: 'collaboration.spawn_agent', input: { task_name: 'tax', message: 'Check the tax' } };
    world.model.on('Delegate it', { call: spawn }, 'Delegated.');
    await screen.converse('Delegate it', 'Completed');
    await screen.submit('/subagents');
    await screen.choose('/root/tax');
    await screen.shows('Viewing sub-agent');
    await screen.inPane('r');
    await screen.shows('Review handoff');
    await screen.leaveReview();
    await screen.paneShows('prompt box is not open');
    screen.press('\x1b[1;3D');
    await screen.hides('Viewing sub-agent');
    await screen.submit('/clear');
    await screen.paneShows('armed: ');
    expectHandoffOf(await nextRequest(world, screen), []);
  });

  it('keeps its pane on the conversation beside a /side chat', LONG, async () => {
    const { world, screen } = await afterWork('codex');
    screen.resize(240, 40);
    await screen.submit('/side');
    await screen.shows('follow-up question');
    world.model.on('Count the pears', 'The pears are counted.');
    screen.paste('Count the pears');
    await screen.shows('Count the pears');
    screen.press(KEY.enter);
    await screen.shows('The pears are counted.');
    await screen.inPane('r');
    await screen.shows('Review handoff');
    screen.press('v');
    await screen.shows(REQUEST);
    expect(screen.text).not.toContain('pears');
  });
});
