import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LONG } from '../rig/long.ts';
import {
  besideHandoff,
  countHandoffs,
  expectOneWholeHandoff,
  filesUnder,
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
import { createWorld } from '../rig/world.ts';

const SLOW = { ...LONG, timeout: 240_000 };
/** More than half of the window. */
const FULL = 600_000;

/** By default Gemini starts itself again in a second process, as it does for users. That takes seconds. */
async function installed({ relaunches = true } = {}) {
  const world = await createWorld('gemini');
  if (relaunches) delete world.env.GEMINI_CLI_NO_RELAUNCH;
  expect((await world.run(['hooks', 'install', '--agent', 'gemini'])).exitCode).toBe(0);
  return world;
}

const inStore = ({ home }, pattern) => filesUnder(join(home, '.gemini/tmp')).filter((path) => pattern.test(path));

/** Gemini keeps a summary only if it is smaller than what the model last said of the context. */
async function compress({ model }, screen, command) {
  model.on('Fill up', { say: 'Filled.', tokens: 90_000 });
  await screen.converse('Fill up', 'Filled.');
  await command();
  await screen.shows('Chat history compressed');
}

test('/compact puts exactly the reviewed handoff in the place of the conversation', async () => {
  const world = await installed({ relaunches: false });
  put(world.project, 'GEMINI.md', 'The shop closes on Sundays.');
  const screen = await world.wrapped();
  await work(world, screen);
  await screen.review('/compact the "rounding"');
  await screen.add('Ask <Dana> about refunds');
  await screen.leaveReview();
  await screen.paneShows('delivered, ');

  const request = await nextRequest(world, screen);
  expectOneWholeHandoff(request);
  expect(request).toContain(savedHandoffs(world)[0].text);
  expect(request).toContain('Ask <Dana> about refunds');
  expect(request).toContain('> Focus: the "rounding"');
  expect(request).toContain('The shop closes on Sundays.');
  expect(besideHandoff(request)).not.toContain(OLD_OUTPUT);
  expect(world.model.summaries).toEqual([]);
  expect(inStore(world, /checkpoint/)).toEqual([]);
});

test('Esc, the review from the pane, undo, c, n and a draft each do what they say', SLOW, async () => {
  const world = await installed();
  const screen = await world.wrapped();
  await work(world, screen);
  await screen.review();
  await screen.leaveReview(KEY.escape);
  expect(countHandoffs(await nextRequest(world, screen))).toBe(0);

  await screen.inPane('r');
  await screen.shows('Review handoff');
  await screen.leaveReview();
  await screen.paneShows('delivered, ');
  await screen.inPane('u');
  await screen.paneShows('Undone');
  const undone = await nextRequest(world, screen);
  expect(countHandoffs(undone)).toBe(0);
  expect(undone).toContain(OLD_OUTPUT);

  const from = world.model.requests.length;
  await screen.review();
  await screen.leaveReview('c');
  expectOneWholeHandoff((await world.model.hears('ontinue', from)).text);
  await screen.shows('Noted.');
  await screen.idle();

  await compress(world, screen, () => screen.review().then(() => screen.leaveReview('n')));
  const native = await nextRequest(world, screen);
  expect(native).toContain(NATIVE_SUMMARY);
  expect(native).not.toContain('<hook_context>');

  await screen.type('half a thought');
  await screen.inPane('r');
  await screen.shows('Review handoff');
  await screen.leaveReview();
  await screen.paneShows('Your draft is in the prompt box');
  expect(screen.promptLine).toContain('half a thought');
  screen.press(KEY.ctrlU);
  await screen.submit('/clear');
  await screen.agentHides('Probed');
  const cleared = await nextRequest(world, screen);
  expectOneWholeHandoff(cleared);
  expect(cleared.split(REQUEST).length).toBeLessThan(4);
  await screen.paneShows('delivered, ');
});

test('its own compressions get the supplement, in mid-turn too, and /clear the background', SLOW, async () => {
  const world = await installed();
  const screen = await world.wrapped();
  await work(world, screen);
  await compress(world, screen, () => screen.submit('/compress'));
  const supplemented = await nextRequest(world, screen);
  expect(supplemented).toContain(NATIVE_SUMMARY);
  expect(countHandoffs(supplemented)).toBe(1);
  await screen.paneShows('delivered, ');

  // A Gemini that this one starts has our hooks, and is not the conversation on show.
  world.model.on('Ask another', { run: 'gemini -p "Count the geese"' });
  world.model.on('Count the geese', 'Nine geese.');
  world.model.on('Nine geese.', { run: 'true', tokens: FULL }, { run: 'sleep 2; echo AFTER-$((1+1))' }, 'All asked.');
  await screen.submit('Ask another');
  expect(countHandoffs((await world.model.hears('AFTER-2')).news)).toBe(1);
  await screen.shows('All asked.');
  await screen.idle();
  await screen.paneShows(TASK);

  await screen.submit('/clear');
  await screen.paneShows('The cleared work goes with your next prompt');
  const background = await nextRequest(world, screen);
  expect(countHandoffs(background)).toBe(1);
  expect(background).toContain(TASK);
});

test('with onAuto at review, the supplement goes as it was edited', SLOW, async () => {
  const world = await installed();
  const screen = await world.wrapped([], { env: { HANDOFF_ON_AUTO: 'review' } });
  await work(world, screen);
  await screen.submit('/compress');
  await screen.shows('Review ');
  await screen.add('Ask Dana about refunds');
  screen.press(KEY.enter);
  await screen.shows('Chat history compressed');
  const request = await nextRequest(world, screen);
  expect(request).toContain(NATIVE_SUMMARY);
  expect(request).toContain('Ask Dana about refunds');
});

test('with onAuto off, a compression gets nothing, and check names the route', SLOW, async () => {
  const world = await installed();
  expect((await world.run(['check'])).stdout.split('Gemini CLI')[1]).toMatch(/route\W+in place/);
  const screen = await world.wrapped([], { env: { HANDOFF_ON_AUTO: 'off' } });
  await work(world, screen);
  await compress(world, screen, () => screen.submit('/compress'));
  const request = await nextRequest(world, screen);
  expect([request.includes(NATIVE_SUMMARY), countHandoffs(request)]).toEqual([true, 0]);
});

test("its todos, a subagent's work, its jobs and a rewind are read as they are", SLOW, async () => {
  const world = await installed({ relaunches: false });
  // Only the older models have the list of todos.
  const screen = await world.wrapped(['--model', 'gemini-2.5-pro']);
  const call = (name, input) => ({ call: { name, input } });
  const todos = [
    { description: 'Count the figs', status: 'completed' },
    { description: 'Weigh the plums', status: 'in_progress' },
  ];
  world.model.on(
    'Get going',
    call('write_todos', { todos }),
    call('run_shell_command', { command: 'sleep 600', is_background: true }),
    call('invoke_agent', { agent_name: 'generalist', prompt: 'Write the tax file' }),
    { create: { path: join(world.project, 'src/tax.js'), content: 'exports.tax = 19;\n' } },
    call('complete_task', { result: { response: 'The tax is 19 percent.' } }),
    'Got going.',
  );
  await screen.converse('Get going', 'Got going.');
  await mention(world, screen, 'pears');
  await screen.submit('/rewind');
  await screen.shows('Stay at current position');
  await screen.pressUntil(KEY.up, () => screen.text.includes('● Count the pears'));
  screen.press(KEY.enter);
  await screen.shows('Rewind conversation');
  screen.press(KEY.enter);
  await screen.until(() => screen.promptLine.includes('Count the pears') && !screen.text.includes('Confirm Rewind'));
  await screen.pressUntil(KEY.ctrlU, () => screen.isBoxEmpty);

  const request = await handOff(world, screen);
  expect(request).toContain('- [ ] (in progress) Weigh the plums');
  expect(request).toContain('src/tax.js (added)');
  expect(request).toContain('reported -> The tax is 19 percent.');
  expect(request).toMatch(/Background command \d+ \(running\): sleep 600/);
  expect(request).not.toContain('pears');
});

test('an approved plan is in the handoff, and a skill follows it', SLOW, async () => {
  const world = await installed({ relaunches: false });
  put(world.project, '.gemini/skills/stamp/SKILL.md', '---\nname: stamp\ndescription: Stamps\n---\nStamp in green.');
  const screen = await world.wrapped(['--approval-mode=plan'], { asks: true });
  await mention(world, screen, 'figs');
  const { sessionId, transcript } = JSON.parse((await world.run(['build', '--json'])).stdout).origin;
  const path = join(transcript, '../..', sessionId, 'plans/figs.md');
  world.model.on(
    'Plan it',
    { create: { path, content: '# Figs\n1. Count the figs\n2. Weigh the figs\n' } },
    { call: { name: 'exit_plan_mode', input: { plan_filename: 'figs.md' } } },
    { call: { name: 'activate_skill', input: { name: 'stamp' } } },
    'I counted the figs. Shall I weigh them?',
  );
  await screen.submit('Plan it');
  for (const question of ['Ready to start implementation?', 'Do you want to proceed?']) {
    await screen.shows(question);
    await screen.pressUntil(KEY.enter, () => !screen.text.includes(question), 1500);
  }
  await screen.shows('Shall I weigh them?');
  await screen.idle();

  const request = await handOff(world, screen);
  expect(request).toMatch(/Approved plan “Figs”.*\n.*\n.*\n *2\. Weigh the figs/);
  expect(besideHandoff(request)).toContain('Stamp in green.');
});

test('after its own /resume, the handoff is of the resumed session', SLOW, async () => {
  const world = await installed();
  const first = await world.wrapped();
  await work(world, first);
  await first.quit();
  const screen = await world.wrapped();
  await mention(world, screen, 'pears');
  await screen.submit('/resume');
  await screen.shows('Chat Sessions (2 total)');
  await screen.pressUntil(KEY.down, () => screen.text.includes('❯ #2'));
  screen.press(KEY.enter);
  await screen.shows('First part finished.');
  const request = await handOff(world, screen);
  expectOneWholeHandoff(request);
  expect([request.includes(TASK), request.includes('pears')]).toEqual([true, false]);
});

test('a resumed session has its handoff, the brief, the recall tools and the extensions it had', SLOW, async () => {
  const world = await installed();
  for (const name of ['ducks', 'geese']) {
    put(world.home, `.gemini/extensions/${name}/gemini-extension.json`, { name, version: '1.0.0' });
    put(world.home, `.gemini/extensions/${name}/GEMINI.md`, `Mind the ${name}.`);
  }
  const list = join(world.home, '.gemini/extensions/extension-enablement.json');
  put(list, '', { ...JSON.parse(readFileSync(list, 'utf8')), geese: { overrides: [`!${world.home}/*`] } });
  const settings = JSON.parse(readFileSync(join(world.home, '.gemini/settings.json'), 'utf8'));
  settings.hooks.SessionStart.push({ hooks: [{ type: 'command', command: 'echo started >> ~/starts' }] });
  put(world.home, '.gemini/settings.json', settings);
  const first = await world.wrapped([], { env: { HANDOFF_DRAFT: 'auto' } });
  await work(world, first);
  const brief = { goal: 'Sell with codes.', state: 'Half done.', tasks: [TASK], deadEnds: [], decisions: [] };
  world.model.on('"deadEnds"', JSON.stringify(brief));
  await first.review();
  await first.shows('Sell with codes.');
  await first.leaveReview();
  await first.paneShows('delivered, ');
  expect((await world.model.hears('"deadEnds"')).tools).toEqual([]);
  expect(await first.quit()).toBe(0);
  expect(inStore(world, /chats/)).toHaveLength(1);
  expect(readFileSync(join(world.home, 'starts'), 'utf8')).toBe('started\n');

  const second = await world.wrapped(['--resume'], { asks: true });
  await second.paneShows(TASK);
  world.model.on('Look it up', { call: { name: 'mcp_handoff_read_turns', input: { from: 1 } } }, 'Looked up.');
  await second.converse('Look it up', 'Looked up.');
  expect(world.model.requests.at(-1).news).toContain(OLD_OUTPUT);
  const { text } = await world.model.hears('Look it up');
  expectOneWholeHandoff(text);
  expect(text).toContain('Mind the ducks.');
  expect(text).not.toContain('Mind the geese.');
  expectOneWholeHandoff(await handOff(world, second));
});

test('a plain gemini still compresses at /compact, and every command reads its session', SLOW, async () => {
  const world = await createWorld('gemini');
  const own = () => filesUnder(join(world.home, '.gemini')).map((path) => [path, readFileSync(path, 'utf8')]);
  const before = own();
  await world.run(['hooks', 'install', '--agent', 'gemini']);
  expect((await world.run(['hooks', 'status', '--agent', 'gemini'])).stdout).toContain('installed in');
  await world.run(['hooks', 'uninstall', '--agent', 'gemini']);
  expect(own()).toEqual(before);

  await world.run(['hooks', 'install', '--agent', 'gemini']);
  const screen = await world.plain();
  await work(world, screen);
  await compress(world, screen, () => screen.submit('/compact'));
  const supplemented = await nextRequest(world, screen);
  expect(supplemented).toContain(NATIVE_SUMMARY);
  expect(countHandoffs(supplemented)).toBe(1);
  expect(countHandoffs(await nextRequest(world, screen))).toBe(1);

  const printed = async (...args) => (await world.run(args)).stdout;
  const transcript = await printed('transcript');
  expect(transcript.split('First part finished.')).toHaveLength(2);
  expect(transcript).toContain(OLD_OUTPUT);
  expect(await printed('build')).toContain(TASK);
  expect(JSON.parse(await printed('search', 'floats', '--json'))).toMatchObject([{ agent: 'gemini' }]);
  expect(await printed('recall', 'expired')).toContain(TASK);
  expect((await world.run(['export', '--slug', 'codes'])).exitCode).toBe(0);

  await screen.submit('/clear');
  await screen.agentHides('Probed');
  expect(await nextRequest(world, screen)).toContain(TASK);
  await screen.quit();
  expect(await nextRequest(world, await world.plain())).toMatch(/Notes from earlier sessions.*Never use floats/s);
});

test('without consent it has the pane, says what is missing, and writes nothing', SLOW, async () => {
  const world = await createWorld('gemini');
  const screen = await world.wrapped();
  await screen.paneShows('hooks install --agent gemini');
  await work(world, screen);
  await compress(world, screen, () => screen.submit('/compact'));
  await screen.submit('/clear');
  await screen.hides('Chat history compressed');
  await mention(world, screen, 'geese');
  await screen.paneShows('Count the geese');
  expect(existsSync(join(world.home, '.gemini/extensions'))).toBe(false);
  expect(readFileSync(join(world.home, '.gemini/settings.json'), 'utf8')).not.toContain('handoff');
});
