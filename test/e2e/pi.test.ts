import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CAN_RUN } from '../rig/agents/pi.ts';
import { LONG } from '../rig/long.ts';
import {
  BRIEF,
  BRIEF_CUE,
  besideHandoff,
  countHandoffs,
  expectOneWholeHandoff,
  FULL,
  filesUnder,
  GOAL,
  gate,
  handOff,
  mention,
  nextRequest,
  OLD_OUTPUT,
  put,
  REQUEST,
  savedHandoffs,
  TASK,
  work,
} from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { NATIVE_SUMMARY } from '../rig/scripted-model.ts';
import { AGENT_BINARIES, CLI, createWorld } from '../rig/world.ts';
import { CTRL, sessions } from './picking.ts';

async function afterWork(env = {}, prepare = () => {}) {
  const world = await createWorld('pi');
  prepare(world);
  const screen = await world.wrapped([], { env });
  await work(world, screen);
  return { world, screen };
}

/** The scripted model only claims that the context is full, and pi would keep all that is really there. */
function keepingLittle({ home }) {
  const path = join(home, '.pi/agent/settings.json');
  writeFileSync(
    path,
    JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), compaction: { keepRecentTokens: 1 } }),
  );
}

const transcriptOf = ({ home }) => filesUnder(join(home, '.pi/agent/sessions')).sort()[0];

describe.runIf(CAN_RUN)('pi', () => {
  it('puts the edited handoff in place of the conversation, can undo that, and leaves nothing running', async () => {
    const { world, screen } = await afterWork();
    await screen.review('/compact mind the refunds');
    await screen.add('Ask about gift cards 🎉');
    await screen.leaveReview();
    await screen.paneShows(/delivered, [\d,]+ characters/);

    const text = await nextRequest(world, screen);
    const [saved] = savedHandoffs(world);
    expectOneWholeHandoff(text);
    expect(text).toContain(saved.text);
    for (const kept of [TASK, 'Ask about gift cards 🎉', 'mind the refunds']) expect(saved.text).toContain(kept);
    for (const gone of [OLD_OUTPUT, REQUEST, TASK]) expect(besideHandoff(text)).not.toContain(gone);
    expect(world.model.summaries).toEqual([]);

    await screen.inPane('u');
    await screen.paneShows('Press u again');
    screen.press('u');
    await screen.paneShows('Undone');
    const undone = await nextRequest(world, screen);
    expect(undone).toContain(OLD_OUTPUT);
    expect(countHandoffs(undone)).toBe(0);

    expect(await screen.quit()).toBe(0);
    await screen.until(() => world.processes().length === 0, 'every process to end');
  });

  it('keeps the conversation on Esc, compacts natively on n, and sets pi to work on c', LONG, async () => {
    const { world, screen } = await afterWork();
    await screen.paneShows('40k');
    await screen.review();
    await screen.leaveReview(KEY.escape);
    await screen.shows('Compaction cancelled');
    expect(await nextRequest(world, screen)).toContain(OLD_OUTPUT);

    await screen.review('/compact mind the refunds');
    await screen.leaveReview('n');
    await screen.shows('Compacted from');
    const native = await nextRequest(world, screen);
    expect(native).toContain(NATIVE_SUMMARY);
    expect(countHandoffs(native)).toBe(0);
    expect(world.model.summaries[0].text).toContain('mind the refunds');

    await screen.review();
    await screen.leaveReview('c');
    const { text } = await world.model.hears('Session handoff');
    expectOneWholeHandoff(text);
    expect(text).toContain(TASK);
  });

  it('waits for the end of a turn when accepted from the pane, and keeps a half-typed prompt', LONG, async () => {
    const { world, screen } = await afterWork();
    const slow = gate();
    world.model.on('Also the vouchers', () => slow.opened.then(() => 'Vouchers are stamped in green.'));
    await screen.submit('Also the vouchers');
    await world.model.hears('Also the vouchers');
    await screen.type('half a thought');
    await screen.inPane('r');
    await screen.shows('Review handoff');
    await screen.leaveReview();
    await screen.paneShows('goes as soon as');
    slow.open();
    await screen.shows('took a turn meanwhile');
    await screen.leaveReview();
    await screen.paneShows('delivered, ');
    expect(screen.promptLine).toContain('half a thought');

    // By itself, pi will not compact twice running.
    await screen.inPane('r');
    await screen.shows('Review handoff');
    await screen.add('Ask about gift cards');
    await screen.leaveReview();
    const { length } = await screen.until(
      () => savedHandoffs(world).find(({ text }) => text.includes('gift cards'))?.text,
    );
    await screen.paneShows(`delivered, ${length.toLocaleString('en-US')} characters`);
    // An Enter alone, so soon, would be taken for one more meant for the review.
    screen.press('.');
    await screen.shows('half a thought.');
    screen.press(KEY.enter);
    const { text } = await world.model.hears('half a thought');
    expectOneWholeHandoff(text);
    expect(text).toContain('Vouchers are stamped in green.');
    expect(text).toContain('Ask about gift cards');
    expect(text).not.toContain('No reply is needed');
  });

  it('has the brief written in the conversation, and keeps a prompt that is sent meanwhile', LONG, async () => {
    const { world, screen } = await afterWork({ HANDOFF_DRAFT: 'auto', HANDOFF_REVIEW: 'never' });
    const slow = gate();
    world.model.on(BRIEF_CUE, () => slow.opened.then(() => BRIEF));
    await screen.submit('/compact');
    const asked = await world.model.hears(BRIEF_CUE);
    expect(asked.text.startsWith(world.model.requests.at(-2).text)).toBe(true);
    expect(asked.tools).toEqual(world.model.requests.at(-2).tools);
    await screen.submit('And the gift cards');
    await screen.until(() => !screen.promptLine.includes('gift cards'));
    slow.open();

    const { text } = await world.model.hears('And the gift cards');
    expectOneWholeHandoff(text);
    expect(text).toContain(`> Goal: ${GOAL}\n`);
    expect(text).not.toContain(BRIEF_CUE);
  });

  it.each([
    ['add', { summaries: true, handoffs: 1 }],
    ['replace', { summaries: false, handoffs: 1 }],
    ['review', { summaries: false, handoffs: 1 }],
    ['off', { summaries: true, handoffs: 0 }],
  ])('compacts in mid-turn with onAuto %s', LONG, async (onAuto, { summaries, handoffs }) => {
    const { world, screen } = await afterWork({ HANDOFF_ON_AUTO: onAuto }, keepingLittle);
    let next;
    world.model.on('Fill the context', { run: 'echo filling', tokens: FULL.pi }, (request) => {
      next = request.text;
      return 'Filled up.';
    });
    await screen.submit('Fill the context');
    if (onAuto === 'review') {
      await screen.shows('pi is compacting');
      await screen.leaveReview();
    }
    await screen.shows('Filled up.');
    await screen.idle();
    if (handoffs) await screen.paneShows('delivered, ');

    for (const text of [next, await nextRequest(world, screen)]) {
      expect(countHandoffs(text)).toBe(handoffs);
      expect(text.includes(TASK)).toBe(handoffs > 0);
      expect(text.includes(NATIVE_SUMMARY)).toBe(summaries);
      expect(besideHandoff(text)).not.toContain(OLD_OUTPUT);
    }
  });

  it('keeps the prompt that overflowed the context, and briefs from the log', LONG, async () => {
    const { world, screen } = await afterWork({ HANDOFF_ON_AUTO: 'replace', HANDOFF_DRAFT: 'auto' }, keepingLittle);
    const overflow = () => Promise.reject(new Error('Your input exceeds the context window of this model'));
    world.model.on('One word too many', overflow);
    world.model.on('about to be replaced', overflow);
    world.model.on('<log>', BRIEF);
    await screen.submit('One word too many');
    const { text } = await world.model.hears('End of handoff.');
    expectOneWholeHandoff(text);
    expect(text).toContain(GOAL);
    expect(besideHandoff(text)).toContain('One word too many');
  });

  it('gives each of two terminals its own branch, and stands aside when the transcript has a gap', LONG, async () => {
    const { world, screen } = await afterWork();
    const other = await world.plain(['--continue']);
    await mention(world, screen, 'apples');
    await mention(world, other, 'pears');
    const text = await handOff(world, screen);
    expect(text).toContain('apples');
    expect(text).not.toContain('pears');

    const path = transcriptOf(world);
    const lines = readFileSync(path, 'utf8').split('\n');
    writeFileSync(path, lines.filter((line) => !line.includes('"text":"Count the apples"')).join('\n'));
    await screen.submit('/compact');
    await screen.paneShows('The transcript lacks a part');
    await screen.until(() => world.model.summaries.length > 0);
  });

  it('leaves alone a pi that its shell starts with our extension', LONG, async () => {
    const { world, screen } = await afterWork({}, keepingLittle);
    const nested = `pi --extension '${resolve(CLI, '../pi/handoff-tui.ts')}' --print "Count the geese" </dev/null`;
    world.model.on('Ask another', { run: nested });
    world.model.on('Count the geese', { say: 'Nine in all.', tokens: FULL.pi });
    world.model.on('Nine in all.', 'All asked.');
    await screen.converse('Ask another', 'All asked.');
    expect(screen.pane).not.toContain('Goal Count the geese');
    const text = await handOff(world, screen);
    expectOneWholeHandoff(text);
    expect(text).toContain(TASK);
    expect(text).not.toContain('User: Count the geese');
  });

  it('follows /tree, /clone and /reload, and keeps a skill in force', LONG, async () => {
    const skill = '---\nname: ship\ndescription: Ships it\n---\nTag each release in green.\n';
    const { world, screen } = await afterWork({}, ({ home }) => put(home, '.pi/agent/skills/ship/SKILL.md', skill));
    world.model.on('to staging', 'Shipped.');
    await screen.converse('/skill:ship to staging', 'Shipped.');
    await mention(world, screen, 'pears');
    await screen.paneShows('pears');
    await screen.submit('/tree');
    await screen.shows('Session Tree');
    screen.press(KEY.up, KEY.enter);
    await screen.shows('No summary');
    screen.press(KEY.enter);
    await screen.until(() => screen.promptLine.includes('Count the pears') && !screen.pane.includes('pears'));
    screen.press(KEY.ctrlU);
    await screen.submit('/clone');
    await screen.shows('Cloned');
    await screen.submit('/reload');
    await screen.shows('Reloaded');

    const text = await handOff(world, screen);
    expectOneWholeHandoff(text);
    expect(text).toContain(TASK);
    expect(text).not.toContain('pears');
    expect(besideHandoff(text)).toContain('Tag each release in green.');
    expect(screen.text).not.toMatch(/error/i);
  });

  it("adds the handoff where another extension's summary has the last word", LONG, async () => {
    const theirs = `export default (pi) => pi.on('session_before_compact', ({ preparation }) => ({
      compaction: { ...preparation, summary: 'Their own summary.' },
    }));`;
    const { world, screen } = await afterWork({}, ({ home }) => put(home, '.pi/agent/extensions/own.js', theirs));
    await screen.review();
    await screen.leaveReview();
    await screen.paneShows('Could not confirm');
    const text = await nextRequest(world, screen);
    expectOneWholeHandoff(text);
    expect(text).toContain('Their own summary.');
  });

  it('compacts by itself when it keeps no session, and passes its exit code on', LONG, async () => {
    const world = await createWorld('pi');
    keepingLittle(world);
    const screen = await world.wrapped(['--no-session']);
    await screen.paneShows('--no-session leaves no transcript');
    await mention(world, screen, 'apples');
    await screen.submit('/compact');
    await screen.shows('Compacted from');
    expect(await world.open(process.execPath, [CLI, 'pi', '-zz']).exited).toBe(1);
  });

  it('offers recall and memory, restores the background after /new, and exports', LONG, async () => {
    const theirs = `export default (pi) => pi.registerCommand('handoff', { handler: (_, { ui }) => ui.notify('Their own.') });`;
    const { world, screen } = await afterWork({}, ({ home }) => put(home, '.pi/agent/extensions/own.js', theirs));
    expect(world.model.requests[0].text).toContain('SKILL.md');
    world.model.on('Look it up', { call: { name: 'mcp__handoff__read_turns', input: { from: 1 } } }, 'Looked up.');
    await screen.converse('Look it up', 'Looked up.');
    expect(world.model.requests.at(-1).news).toContain(OLD_OUTPUT);

    await screen.submit('/handoff now');
    await screen.shows('Their own.');
    await screen.submit('/handoff-tui:handoff codes');
    await screen.shows('Review handoff');
    await screen.leaveReview(KEY.escape);

    await screen.submit('/new');
    await screen.paneShows('The cleared work goes with your next prompt');
    const background = await nextRequest(world, screen);
    expectOneWholeHandoff(background);
    expect(background).toContain(TASK);
    await screen.quit();

    const later = await world.wrapped(['--no-extensions']);
    expect(await nextRequest(world, later)).toMatch(/Notes from earlier sessions.+Never use floats/s);
    expect(later.text).not.toMatch(/error/i);
  });

  it('reads a session that never ran under us, resumes it from the picker, and briefs it', LONG, async () => {
    const world = await createWorld('pi');
    const plain = await world.plain();
    await work(world, plain);
    await plain.quit();
    world.model.on(BRIEF_CUE, BRIEF);
    expect((await world.run(['build', '--draft'], { env: { HANDOFF_DRAFT: 'auto' } })).stdout).toContain(GOAL);
    expect(world.model.requests.at(-1).tools).toEqual([]);
    expect(filesUnder(join(world.home, '.pi/agent/sessions'))).toHaveLength(1);
    expect((await world.run(['transcript'])).stdout).toContain(OLD_OUTPUT);
    expect((await world.run(['recall', 'expired codes'])).stdout).toContain(TASK);
    expect((await world.run(['export'])).exitCode).toBe(0);

    const picker = sessions(world, [], { columns: 160, rows: 40 });
    await picker.shows('Add discount codes');
    picker.press(CTRL.r);
    await picker.ready();
    expect(await nextRequest(world, picker)).toContain(OLD_OUTPUT);
  });
});

it('says which Node pi needs, where it would not start', async () => {
  const world = await createWorld('pi');
  put(world.root, 'old/node', '#!/bin/sh\necho v20.19.0\n');
  const env = { PATH: [join(world.root, 'old'), AGENT_BINARIES].join(delimiter) };
  const { stderr, exitCode } = await world.run(['pi'], { env });
  expect(stderr).toMatch(/pi needs Node 22\.19\.0 or later, and \S+ is 20\.19\.0\./);
  expect(exitCode).toBe(1);
});
