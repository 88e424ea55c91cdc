import { rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { EVERY_AGENT } from '../agents/every-agent.ts';
import { LONG } from '../rig/long.ts';
import {
  expectOneWholeHandoff,
  gate,
  handOff,
  mention,
  nextRequest,
  savedHandoffs,
  TASK,
  work,
} from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { createWorld } from '../rig/world.ts';
import { ALT, addWorktree, CTRL, sessions } from './picking.ts';

const RULE = 'Ask Finance before any refund';
const SUBJECTS = ['apples', 'pears', 'plums', 'figs', 'limes'];
const THROUGH_ALL = { ...LONG, timeout: 60_000 * EVERY_AGENT.length };

const count = (text, words) => text.split(words).length - 1;

/** Sections A and B, where a task and a rule stand. The log may quote either. */
const aheadOfLog = (text) => text.slice(text.indexOf('\n## A. '), text.indexOf('\n## C. '));

/** An agent that can load nothing for one launch has our hooks installed. */
async function worldOf(agents) {
  const world = await createWorld(agents[0].id);
  for (const { id } of agents.slice(1)) await world.addAgent(id);
  for (const agent of agents) {
    if ((await agent.loadSetup()).hooks?.extension) await world.run(['hooks', 'install', '--agent', agent.id]);
  }
  return world;
}

/** From the picker, by the handoff of the session that `query` finds. */
async function continueIn(world, { id, name }, query) {
  const screen = sessions(world, [query], { agent: id, columns: 160, rows: 40 });
  await screen.until(() => / 1 of \d+ /.test(screen.lines[1]), 'the session to be found');
  screen.press(ALT.w);
  await screen.shows('wait for your first prompt');
  await screen.pressUntil(KEY.down, () => screen.text.includes(`▌ ${name} `));
  screen.press(KEY.enter);
  await screen.shows(`load in ${name} here`);
  await screen.leaveReview();
  await screen.ready();
  await screen.paneShows('goes with your first prompt');
  return screen;
}

async function sendFirstTask(sender, receiverName) {
  await sender.paneShows(`${receiverName} · Count the shelves`);
  await sender.inPane('r');
  await sender.shows('Review handoff');
  sender.press('m', 't');
  await sender.shows('Send 1 task to');
  sender.press(KEY.enter);
  await sender.shows(`delegated to ${receiverName} in shop`);
  await sender.leaveReview(KEY.escape);
}

it("a chain through every agent keeps the first one's pinned rule and open task, once each", THROUGH_ALL, async () => {
  const world = await worldOf(EVERY_AGENT);
  let screen = await world.wrapped();
  await work(world, screen);
  await screen.inPane('p');
  screen.paste(RULE);
  screen.press(KEY.enter);
  await screen.paneShows(RULE);
  screen.press(KEY.escape);
  await screen.hides('? keys');

  for (const [index, next] of [...EVERY_AGENT.slice(1), EVERY_AGENT[0]].entries()) {
    await mention(world, screen, SUBJECTS[index]);
    await screen.paneShows(`${SUBJECTS[index]} are counted`);
    await screen.quit();
    screen = await continueIn(world, next, `${SUBJECTS[index]} agent:${EVERY_AGENT[index].id} kind:session`);
    const text = await nextRequest(world, screen);
    expectOneWholeHandoff(text);
    expect(text, next.name).toContain(`, ${EVERY_AGENT[index].name}, session `);
    expect([count(aheadOfLog(text), RULE), count(aheadOfLog(text), TASK)], next.name).toEqual([1, 1]);
  }
});

it.each(EVERY_AGENT.map((from, index) => ({ from, to: EVERY_AGENT.at(index - 1) })))(
  'a task goes from $from.name to $to.name, with a receipt',
  LONG,
  async ({ from, to }) => {
    const world = await worldOf([from, to]);
    const sender = await world.wrapped();
    await work(world, sender);
    const receiver = await world.wrapped([], { agent: to.id });
    await mention(world, receiver, 'shelves');
    await sendFirstTask(sender, to.name);

    const text = await nextRequest(world, receiver);
    expectOneWholeHandoff(text);
    expect(text).toContain(TASK);
    expect(text).not.toContain('Document the codes');
    await sender.paneShows(`1 task delivered to ${to.name} in shop`);
  },
);

it.each(['opencode', 'pi', 'gemini'])(
  '%s resumes a session whose directory is gone, and hands it off there',
  LONG,
  async (id) => {
    const world = await worldOf(EVERY_AGENT.filter((agent) => agent.id === id));
    const tree = await addWorktree(world, '../tree', 'shelves');
    const plain = await world.plain([], { cwd: tree, env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' } });
    await mention(world, plain, 'quinces');
    await plain.quit();
    rmSync(tree, { recursive: true });

    const screen = sessions(world, ['quinces kind:session'], { columns: 160, rows: 40 });
    await screen.until(() => / 1 of \d+ /.test(screen.lines[1]), 'the session to be found');
    screen.press(CTRL.r);
    await screen.shows('is gone. Resume it');
    screen.press(KEY.enter);
    await screen.ready();
    await screen.paneShows('Count the quinces');
    expect(await nextRequest(world, screen)).toContain('The quinces are counted.');
    expect(await handOff(world, screen)).toContain('Count the quinces');
    expect(savedHandoffs(world)[0].handoff.origin.directory).toBe(world.project);
  },
);

it('a task reaches pi in the middle of its turn', LONG, async () => {
  const world = await worldOf(EVERY_AGENT.filter(({ id }) => id === 'claude' || id === 'pi'));
  const sender = await world.wrapped();
  await work(world, sender);
  const receiver = await world.wrapped([], { agent: 'pi' });
  const sent = gate();
  world.model.on('Count the shelves', () => sent.opened.then(() => ({ run: 'echo SHELVES-$((6*7))' })), 'Counted.');
  await receiver.submit('Count the shelves');
  await world.model.hears('Count the shelves');
  await sendFirstTask(sender, 'pi');
  sent.open();
  const { text } = await world.model.hears('SHELVES-42');
  expectOneWholeHandoff(text);
  expect(text).toContain(TASK);
  await sender.paneShows('1 task delivered to pi in shop');
});

it.each(['claude', 'codex', 'opencode'])(
  "%s's /init is handed on as a command, without its template",
  LONG,
  async (id) => {
    const world = await createWorld(id);
    const screen = await world.wrapped();
    await work(world, screen);
    await screen.converse(id === 'codex' ? '/init' : '/init briefly', 'Noted.');
    const text = await handOff(world, screen);
    expect(text).toMatch(/Turn 2 \(current\)\. User: \/init( briefly)?\n- Agent: Noted/);
    expect(text).toContain('**From the user**\n- Never use floats for money.\n\n');
  },
);
