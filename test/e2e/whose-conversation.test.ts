// The agents' everyday ways of starting, moving and rewriting a conversation, each followed by a /compact.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import {
  besideHandoff,
  countHandoffs,
  expectOneWholeHandoff,
  handOff,
  mention,
  nextRequest,
  REQUEST,
  savedHandoffs,
  TASK,
  withoutMod,
  work,
} from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { NATIVE_SUMMARY } from '../rig/scripted-model.ts';
import { AGENT_BINARIES, CLI, createWorld } from '../rig/world.ts';

const RULE = 'Prices stay in cents';
const FRUITS = /apples|pears|plums|figs/g;

async function afterWork(agent, argsOf = () => []) {
  const world = await createWorld(agent);
  const screen = await world.wrapped(argsOf(world));
  await work(world, screen);
  return { world, screen };
}

async function pinRule(screen) {
  await screen.inPane('p');
  screen.paste(RULE);
  screen.press(KEY.enter);
  await screen.paneShows(`◆ ${RULE}`);
  screen.press(KEY.hotkey);
  await screen.hides('? keys');
}

/** The request holds one handoff in place of the conversation, which knows of just these fruits. */
function expectHandoffOf(text, fruits) {
  expectOneWholeHandoff(text);
  expect(text).toContain(TASK);
  expect(besideHandoff(text)).not.toContain(REQUEST);
  expect([...new Set(text.match(FRUITS))].sort()).toEqual(fruits);
}

async function rewindLastTurn(screen, choice) {
  await screen.submit('/rewind');
  await screen.shows(/^ *Rewind/m);
  await screen.pressUntil(KEY.up, () => /❯ +Count the/.test(screen.text.split(/^ *Rewind/m)[1]));
  screen.press(KEY.enter);
  await screen.shows('Restore conversation');
  await screen.choose(choice);
  await screen.hides('Restore conversation');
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
  await screen.pressUntil('.', () => /^❯\s\./.test(screen.promptLine));
  await screen.pressUntil(KEY.ctrlU, () => !/^❯\s\./.test(screen.promptLine));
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
