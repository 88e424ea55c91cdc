// Claude Code's everyday ways of starting, moving and rewriting a conversation, each followed by a /compact.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import {
  countHandoffs,
  expectOneWholeHandoff,
  handOff,
  mention,
  nextRequest,
  put,
  REQUEST,
  savedHandoffs,
  TASK,
  withoutMod,
  work,
} from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { NATIVE_SUMMARY } from '../rig/scripted-model.ts';
import { AGENT_BINARIES, CLI, createWorld } from '../rig/world.ts';
import { afterWork, expectHandoffOf, expectRulesWithPlan, PLAN, pinRule, RULE } from './conversations.ts';

async function chooseInRewind(screen, choice) {
  await screen.submit('/rewind');
  await screen.shows(/^ *Rewind/m);
  await screen.pressUntil(KEY.up, () => /❯ +Count the/.test(screen.text.split(/^ *Rewind/m)[1]));
  screen.press(KEY.enter);
  await screen.shows('Restore conversation');
  await screen.choose(choice);
  await screen.hides('Restore conversation');
}

async function rewindLastTurn(screen, choice) {
  await chooseInRewind(screen, choice);
  await screen.until(() => screen.promptLine.includes('Count the'), 'the prompt to come back');
  await screen.pressUntil(KEY.ctrlU, () => !screen.promptLine.includes('Count the'));
}

async function toTheBackgroundAndBack(screen, lastWords) {
  screen.press(KEY.left);
  await screen.shows('moved to the background');
  // Slowly, since two in a row would open the rewind menu.
  await screen.pressUntil(KEY.escape, () => !screen.text.includes('moved to the background'), 1500);
  await screen.shows(lastWords);
  // It shows the conversation a moment before it takes keys.
  await screen.awaitKeys();
}

function environmentOfAgent(world, screen) {
  const pid = world
    .processes()
    .find((each) => readFileSync(`/proc/${each}/cmdline`, 'utf8').includes('--plugin-dir') && each !== screen.pty.pid);
  const read = (name) => readFileSync(`/proc/${pid}/${name}`, 'utf8').split('\0').filter(Boolean);
  return {
    args: read('cmdline').slice(read('cmdline').indexOf('--plugin-dir')),
    env: Object.fromEntries(read('environ').map((entry) => entry.split(/=(.*)/s))),
  };
}

describe('Claude Code', () => {
  it('is followed into the background, and its fork and spare are not', async () => {
    const { world, screen } = await afterWork('claude');
    await pinRule(screen);
    world.model.on('Count the pears', 'The pears are counted.');
    await screen.submit('/fork Count the pears');
    await world.model.hears('Count the pears');

    await screen.until(() => !screen.promptLine.includes('/fork'));
    await toTheBackgroundAndBack(screen, 'First part finished.');
    await mention(world, screen, 'apples');
    await screen.paneShows('Count the apples');

    const text = await handOff(world, screen);
    expectOneWholeHandoff(text);
    for (const kept of [TASK, RULE, 'The apples are counted.']) expect(text).toContain(kept);
    expect(text).not.toContain('The pears are counted.');
    expect(world.model.summaries).toEqual([]);
  });

  it(
    "is followed into the background of another launch's daemon, and handed off before any further turn",
    LONG,
    async () => {
      const { world, screen: first } = await afterWork('claude');
      await toTheBackgroundAndBack(first, 'First part finished.');
      const second = await world.wrapped();
      await mention(world, second, 'plums');
      await toTheBackgroundAndBack(second, 'The plums are counted.');
      const text = await handOff(world, second);
      expect([countHandoffs(text), text.includes('The plums are counted.'), text.includes(TASK)]).toEqual([
        1,
        true,
        false,
      ]);
      expectHandoffOf(await handOff(world, first), []);
    },
  );

  it.each([
    ['a teammate', (started) => [join(AGENT_BINARIES, 'claude'), started.args]],
    ['a wrapper inside it', (started) => [process.execPath, [CLI, '--no-rewrite', ...started.args]]],
  ])('leaves the /compact of %s alone, which moves no pane', LONG, async (_name, commandOf) => {
    const { world, screen } = await afterWork('claude');
    const started = environmentOfAgent(world, screen);
    const other = await world.open(...commandOf(started), { env: started.env }).ready();
    await mention(world, other, 'pears');
    await mention(world, other, 'plums');
    await other.submit('/compact');
    await other.shows('Compacted');
    const theirs = await nextRequest(world, other);
    expect([countHandoffs(theirs), theirs.includes(NATIVE_SUMMARY)]).toEqual([0, true]);
    expect(screen.text).not.toMatch(/Review handoff|pears/);
    expectHandoffOf(await handOff(world, screen), []);
  });

  it('is followed through /cd, a rewind and a partial summary, which is its own', LONG, async () => {
    const { world, screen } = await afterWork('claude');
    await pinRule(screen);
    const moved = join(world.project, 'src');
    await screen.submit('/cd src');
    await screen.shows('Moved to');
    await mention(world, screen, 'apples');
    await screen.paneShows('Count the apples');
    await rewindLastTurn(screen, 'Summarize from here');
    const summarised = await nextRequest(world, screen);
    expect([countHandoffs(summarised), summarised.includes(REQUEST), world.model.summaries.length]).toEqual([
      0,
      true,
      1,
    ]);

    await mention(world, screen, 'pears');
    await rewindLastTurn(screen, 'Restore conversation');
    const text = await handOff(world, screen);
    expectHandoffOf(text, ['apples']);
    expect(text).toContain(RULE);

    const cold = JSON.parse((await world.run(['build', '--json'], { cwd: moved })).stdout);
    expect(cold.origin).toMatchObject({
      directory: moved,
      transcript: savedHandoffs(world)[0].handoff.origin.transcript,
    });
    expect(cold.text).not.toContain('pears');
    const [found] = JSON.parse((await world.run(['search', 'apples', 'kind:session', '--json'])).stdout);
    expect(found).toMatchObject({ cwd: moved, path: cold.origin.transcript });
  });

  it('with no mod, is left its partial summary, and a rewound turn stays out', LONG, async () => {
    const { world, screen } = await afterWork('claude', withoutMod);
    await mention(world, screen, 'apples');
    await rewindLastTurn(screen, 'Summarize from here');
    expect(await nextRequest(world, screen)).toContain(REQUEST);
    await mention(world, screen, 'pears');
    await rewindLastTurn(screen, 'Restore conversation');
    await screen.review();
    // The review may have opened before the transcript told of the rewind, and then asks again.
    await screen.pressUntil(KEY.enter, () => screen.pane.includes('delivered'));
    expectHandoffOf(await nextRequest(world, screen), ['apples']);
  });

  it('is followed into a worktree that its model enters', LONG, async () => {
    const { world, screen } = await afterWork('claude');
    const calls = [
      { name: 'ToolSearch', input: { query: 'select:EnterWorktree' } },
      { name: 'EnterWorktree', input: { name: 'side' } },
    ];
    world.model.on('Use a worktree', ...calls.map((call) => ({ call })), 'In the worktree.');
    await screen.converse('Use a worktree', 'In the worktree.');
    await mention(world, screen, 'apples');
    expectHandoffOf(await handOff(world, screen), ['apples']);
    expect(savedHandoffs(world)[0].handoff.origin.directory).toContain('worktrees/side');
  });

  it.each([
    ['with its mod', () => []],
    ['with no mod', withoutMod],
  ])('in two terminals %s, gives each the handoff of its own branch', LONG, async (_name, argsOf) => {
    const { world, screen } = await afterWork('claude', argsOf);
    const other = await world.wrapped([...argsOf(world), '--continue']);
    await other.shows('First part finished.');
    await mention(world, screen, 'apples');
    await mention(world, other, 'pears');
    await mention(world, screen, 'figs');
    await mention(world, other, 'plums');
    expectHandoffOf(await handOff(world, screen), ['apples', 'figs']);
    expectHandoffOf(await handOff(world, other), ['pears', 'plums']);
  });

  it('is followed through /rename, /branch, a restart by /tui, and /resume', LONG, async () => {
    const { world, screen } = await afterWork('claude');
    await pinRule(screen);
    await screen.submit('/rename shop');
    await screen.shows(/─ shop ─/);
    await mention(world, screen, 'pears');
    const original = JSON.parse((await world.run(['build', '--json'])).stdout).origin.sessionId;
    await screen.submit('/branch');
    await screen.shows(/Branched/i);
    await mention(world, screen, 'apples');
    await screen.submit('/tui default');
    await screen.shows('● Bash(echo');
    await screen.until(() => screen.promptLine.trim().startsWith('❯'));
    const branched = await handOff(world, screen);
    expectHandoffOf(branched, ['apples', 'pears']);
    expect(branched).toContain(RULE);

    await screen.submit(`/resume ${original}`);
    await screen.until(
      () => screen.pane.includes('Count the pears') && !screen.pane.includes('apples'),
      'the original',
    );
    expectHandoffOf(await handOff(world, screen), ['pears']);
  });

  it("keeps every turn through a summary of the conversation's first part", LONG, async () => {
    const { world, screen } = await afterWork('claude');
    await mention(world, screen, 'apples');
    await mention(world, screen, 'pears');
    await chooseInRewind(screen, 'Summarize up to here');
    await screen.shows('Summarized conversation');
    expect(countHandoffs(await nextRequest(world, screen))).toBe(0);
    expectHandoffOf(await handOff(world, screen), ['apples', 'pears']);
  });

  it('leaves its pins with a conversation that /background takes away', LONG, async () => {
    const { world, screen } = await afterWork('claude');
    await world.run(['hooks', 'install', '--agent', 'claude']);
    await pinRule(screen);
    await screen.submit('/background');
    await screen.exited;
    const [, job] = await screen.shows(/claude attach (\S+)/);
    const attached = await world.open(process.execPath, [CLI, 'attach', job]).ready();
    await attached.shows('First part finished.');
    await attached.awaitKeys();
    await attached.submit('/compact');
    await attached.shows('Compacted');
    const text = await nextRequest(world, attached);
    expect([countHandoffs(text), text.includes(NATIVE_SUMMARY), text.includes(RULE)]).toEqual([1, true, true]);
  });

  it(
    'takes the rules along when a plan is approved and the context cleared, and then hands the plan on',
    LONG,
    async () => {
      const world = await createWorld('claude');
      put(world.project, '.claude/settings.json', { showClearContextOnPlanAccept: true });
      const screen = await world.wrapped();
      await work(world, screen);
      await pinRule(screen);
      world.model.on(
        'Plan it',
        { call: { name: 'ToolSearch', input: { query: 'select:EnterPlanMode,ExitPlanMode' } } },
        { call: { name: 'EnterPlanMode', input: {} } },
        ({ text }) => ({ create: { path: /\S+\/plans\/\S+\.md/.exec(text)[0], content: PLAN } }),
        { call: { name: 'ExitPlanMode', input: {} } },
      );
      world.model.on(
        'Implement the following plan',
        { run: 'echo figs: $((6*7))' },
        'I counted the figs. Shall I weigh them?',
      );
      await screen.submit('Plan it');
      await screen.shows('Yes, clear context');
      await screen.pressUntil(KEY.enter, () => !screen.text.includes('Yes, clear context'), 1500);
      expectRulesWithPlan((await world.model.hears('figs: 42')).text);
      await screen.paneShows('Shall I weigh them?');
      await screen.idle();
      expect(await handOff(world, screen)).toMatch(/Approved plan “Figs”.*\n.*\n.*\n *2\. Weigh the figs/);
    },
  );

  it('compacts by itself when its transcript has a gap', LONG, async () => {
    const { world, screen } = await afterWork('claude');
    await mention(world, screen, 'apples');
    await screen.paneShows('Count the apples');
    const { transcript } = JSON.parse((await world.run(['build', '--json'])).stdout).origin;
    writeFileSync(transcript, readFileSync(transcript, 'utf8').replace(/^.*First part finished.*\n/gm, ''));
    await screen.submit('/compact');
    await screen.paneShows('lacks a part of this conversation');
    await screen.shows('Compacted');
    expect(await nextRequest(world, screen)).toContain(NATIVE_SUMMARY);
  });
});
