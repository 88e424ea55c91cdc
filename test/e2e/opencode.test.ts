import { readFileSync, rmSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, it } from 'vitest';
import { opencode } from '../../src/agents/opencode/agent.ts';
import { opencodeSource } from '../../src/agents/opencode/store/source.ts';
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
  scriptWork,
  TASK,
  work,
} from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { NATIVE_SUMMARY } from '../rig/scripted-model.ts';
import { AGENT_BINARIES, CLI, createWorld } from '../rig/world.ts';
import { past } from '../search/history.ts';
import { leaving, lists, openPicker } from './picking.ts';

async function afterWork(env = {}) {
  const world = await createWorld('opencode');
  const screen = await world.wrapped([], { env });
  await work(world, screen);
  return { world, screen };
}

const sessionsIn = ({ env }) => opencodeSource.list(env);

/** Starts a turn that fills the context at its first step. Resolves to the request that follows the compaction. */
async function overflow({ model }, screen, meanwhile = () => {}) {
  const after = gate();
  const goesOn = (request) => {
    after.open(request);
    return 'The pears are weighed.';
  };
  model.on('Weigh the pears', { run: 'echo PEARS-$((6*7))', tokens: FULL.opencode }, goesOn);
  await screen.submit('Weigh the pears');
  await meanwhile();
  await screen.shows('The pears are weighed.');
  await screen.idle();
  return (await after.opened).text;
}

it('puts exactly the reviewed handoff in place of the conversation', async () => {
  const { world, screen } = await afterWork();
  await screen.review();
  await screen.add('Ask about gift cards 🎉');
  await screen.leaveReview();
  await screen.paneShows(/delivered, [\d,]+ characters/);

  const text = await nextRequest(world, screen);
  const [saved] = savedHandoffs(world);
  expectOneWholeHandoff(text);
  expect(text).toContain(saved.text);
  for (const kept of [TASK, 'Ask about gift cards 🎉']) expect(saved.text).toContain(kept);
  for (const gone of [OLD_OUTPUT, REQUEST, TASK]) expect(besideHandoff(text)).not.toContain(gone);
  expect(world.model.summaries).toEqual([]);
});

it('keeps the conversation on Esc, hands off from the pane, undoes, and compacts natively on n', LONG, async () => {
  const { world, screen } = await afterWork();
  await screen.paneShows(/Context .*40k.*368k/);
  await screen.review();
  await screen.leaveReview(KEY.escape);
  await screen.hides('─ Compaction ─');
  expect(await nextRequest(world, screen)).toContain(OLD_OUTPUT);

  await screen.type('half a thought');
  await screen.inPane('r');
  await screen.shows('Review handoff');
  await screen.leaveReview();
  await screen.paneShows('delivered, ');
  await screen.idle();
  await screen.inPane('u');
  await screen.paneShows('Undone');
  await screen.hides('? keys');
  world.model.on('half a thought', 'A whole one.');
  screen.press(KEY.enter);
  await screen.shows('A whole one.');
  const undone = await world.model.hears('half a thought');
  expect(undone.text).toContain(OLD_OUTPUT);
  expect(countHandoffs(undone.text)).toBe(0);
  await screen.idle();

  world.model.on('Continue from the handoff', 'Back at work.');
  await screen.review('/compact mind the refunds');
  await screen.leaveReview('c');
  const continued = await world.model.hears('Continue from the handoff');
  expectOneWholeHandoff(continued.text);
  expect(continued.text).toContain('> Focus: mind the refunds');
  await screen.shows('Back at work.');
  await screen.idle();

  await screen.inPane('u');
  await screen.paneShows('Press u again');
  screen.press('u');
  await screen.paneShows('Undone');
  await screen.hides(/Back at work|\? keys/);
  const forked = await nextRequest(world, screen);
  expect(forked).toContain(OLD_OUTPUT);
  expect(forked).not.toContain('Back at work.');
  expect(await sessionsIn(world)).toHaveLength(2);

  expect(world.model.summaries).toEqual([]);
  await screen.review('/compact mind the taxes');
  await screen.leaveReview('n');
  await screen.shows('Summary by the agent itself');
  await screen.idle();
  expect(world.model.summaries[0].text).toContain('mind the taxes');
  const native = await nextRequest(world, screen);
  expect(native).toContain(NATIVE_SUMMARY);
  expect(countHandoffs(native)).toBe(0);

  expect(await screen.quit()).toBe(0);
  await screen.until(() => world.processes().length === 0, 'every process to end');
});

it("starts offline for the first time, beside the user's own settings, with the recall tools", LONG, async () => {
  const world = await createWorld('opencode');
  const { home, root, model } = world;
  for (const name of ['node_modules', 'package-lock.json'])
    rmSync(join(home, '.config/opencode', name), { recursive: true });
  const plugin = put(
    root,
    'own.mjs',
    `export default async () => ({ 'experimental.chat.system.transform': (_, { system }) => system.push('OWN-PLUGIN') });`,
  );
  const own = `{ // mine\n "plugin": ["file://${plugin}"], "permission": { "*": "ask", "bash": "allow" }, }`;
  // npm's own tries take 70 seconds, which is past the rig's patience.
  const screen = await world.wrapped([], { env: { OPENCODE_CONFIG_CONTENT: own } });

  const told = [];
  const noting = (step) => (request) => told.push(request) && step;
  const steps = [
    { run: 'echo "parcel weighs $((450 * 7)) grams"; env | grep -c "^npm_config_fetch\\|opencode/server.mjs"' },
    { call: { name: 'handoff_recall', input: { query: 'parcel grams' } } },
    { call: { name: 'handoff_read_turns', input: { from: 1 } } },
    'All are weighed.',
  ];
  model.on('Weigh the parcels', ...steps.map(noting));
  await screen.converse('Weigh the parcels', 'All are weighed.');
  expect(told[0].text).toContain('OWN-PLUGIN');
  expect(told[1].news).toMatch(/grams\n0\n/);
  for (const { news } of told.slice(2)) expect(news).toContain('parcel weighs 3150 grams');

  model.on('Note it', { create: { path: join(world.project, 'note.txt'), content: 'x' } });
  await screen.submit('Note it');
  await screen.shows('Permission required');
  const launches = () => filesUnder(join(world.data, 'state')).map((path) => readFileSync(path, 'utf8'));
  await screen.until(() => launches().some((text) => text.includes('"waiting"')), 'the status');

  const settings = ['.config/opencode', '.local/state/opencode'].flatMap((folder) => filesUnder(join(home, folder)));
  expect(settings.filter((path) => readFileSync(path, 'utf8').includes('handoff-tui'))).toEqual([]);
});

it('answers a prompt that is typed while a compaction waits, after the handoff or the summary', LONG, async () => {
  const { world, screen } = await afterWork({ HANDOFF_DRAFT: 'auto', HANDOFF_REVIEW: 'never' });
  const { model } = world;
  async function typeAhead(prompt, brief) {
    const [asked, typed] = [gate(), gate()];
    model.on(BRIEF_CUE, (request) => {
      asked.open(request);
      return typed.opened.then(brief);
    });
    model.on(prompt, `Done: ${prompt}`);
    await screen.submit('/compact');
    expect((await asked.opened).tools).toEqual([]);
    await screen.submit(prompt);
    await screen.shows('Your prompt will follow');
    typed.open();
    await screen.shows(`Done: ${prompt}`);
    await screen.idle();
    await screen.hides('Your prompt will follow');
    return (await model.hears(prompt)).text;
  }

  const replaced = await typeAhead('Count the plums', () => BRIEF);
  expectOneWholeHandoff(replaced);
  expect(replaced).toContain(`> Goal: ${GOAL}\n`);
  expect(replaced).toMatch(/End of handoff\.\s+Count the plums$/);
  expect(model.summaries).toEqual([]);

  const native = await typeAhead('Count the figs', () => Promise.reject(new Error('out of quota')));
  expect(native).toContain(NATIVE_SUMMARY);
  expect(native).toMatch(/Count the figs$/);

  // Esc in OpenCode calls the compaction off.
  const asked = gate();
  model.on(BRIEF_CUE, (_request, hungUp) => {
    asked.open();
    return new Promise((resolve) => hungUp.addEventListener('abort', () => resolve('')));
  });
  await screen.submit('/compact');
  await asked.opened;
  await screen.pressUntil(KEY.escape, () => !/esc (again to )?interrupt/.test(screen.text));
  expect(await nextRequest(world, screen)).toContain('Done: Count the figs');
  expect(model.summaries).toHaveLength(1);
});

it("adds the handoff to OpenCode's own summary, in the very next request", LONG, async () => {
  const { world, screen } = await afterWork();
  const text = await overflow(world, screen);
  expect(text).toContain(NATIVE_SUMMARY);
  expect(countHandoffs(text)).toBe(1);
  expect(text.slice(text.indexOf('# Session handoff - '))).toContain(TASK);
  await screen.paneShows('delivered, ');
});

it.each([
  ['replace', () => {}],
  ['review', (screen) => screen.shows('Review handoff').then(() => screen.leaveReview())],
])('goes on from the handoff alone under onAuto=%s', LONG, async (onAuto, meanwhile) => {
  const { world, screen } = await afterWork({ HANDOFF_ON_AUTO: onAuto });
  const text = await overflow(world, screen, () => meanwhile(screen));
  expectOneWholeHandoff(text);
  expect(text).toContain('PEARS-42');
  expect(besideHandoff(text)).not.toContain('PEARS-42');
  expect(world.model.summaries).toEqual([]);
});

it('adds nothing to its own summary under onAuto=off', LONG, async () => {
  const { world, screen } = await afterWork({ HANDOFF_ON_AUTO: 'off' });
  const text = await overflow(world, screen);
  expect([text.includes(NATIVE_SUMMARY), countHandoffs(text)]).toEqual([true, 0]);
});

it('compacts by itself while a subagent works in the background, whose report is then handed on', LONG, async () => {
  const { world, screen } = await afterWork({ OPENCODE_EXPERIMENTAL_BACKGROUND_SUBAGENTS: 'true' });
  const task = { description: 'Check tax', prompt: 'Look at the tax', subagent_type: 'general', background: true };
  const done = gate();
  world.model.on('Delegate it', { call: { name: 'task', input: task } });
  world.model.on('Look at the tax', () => done.opened.then(() => 'The tax is 19 percent.'));
  world.model.on('The tax is 19 percent.', 'Tax noted.');
  await screen.submit('Delegate it');
  await screen.paneShows('Subagent ses_');
  await screen.shows('Noted.');
  await screen.idle();
  await screen.submit('/compact');
  await screen.paneShows('putting a handoff in place would stop it');
  await screen.shows(NATIVE_SUMMARY);
  done.open();
  await screen.shows('Tax noted.');
  await screen.idle();
  expect(await handOff(world, screen)).toContain('reported -> The tax is 19 percent.');
});

it("hands off from the pane under --mini, and takes no command's template for the user's words", LONG, async () => {
  const world = await createWorld('opencode');
  const screen = world.open(process.execPath, [CLI, 'opencode', '--mini']);
  const send = async (text) => {
    screen.paste(text);
    await screen.shows(text);
    screen.press(KEY.enter);
  };
  await screen.shows('Ask anything');
  scriptWork(world);
  await send(REQUEST);
  await screen.paneShows('Document the codes');
  await send('/review');
  await screen.paneShows(/\/review review changes.*Where it stands “Noted/);
  await screen.inPane('r');
  await screen.shows('Review handoff');
  await screen.leaveReview();
  await screen.paneShows('delivered, ');
  await send('Go on');
  const { text } = await world.model.hears('Go on');
  expectOneWholeHandoff(text);
  expect(besideHandoff(text)).not.toContain(REQUEST);
});

it('follows the conversation on show, and leaves one that works out of sight to OpenCode', LONG, async () => {
  const { world, screen } = await afterWork({ HANDOFF_ON_AUTO: 'replace' });
  const { model } = world;
  const startScreen = async () => {
    await screen.submit('/new');
    await screen.paneShows('The cleared work goes with your next prompt');
  };
  await startScreen();
  await screen.submit('/sessions');
  await screen.shows('Scripted session');
  screen.press(KEY.enter);
  await screen.shows('OLD-42-OUTPUT');
  await screen.until(() => !screen.pane.includes('The cleared work'), 'the offer to go');
  expect(countHandoffs(await nextRequest(world, screen))).toBe(0);

  const [left, ended] = [gate(), gate()];
  const goesOn = (request) => ended.open(request) ?? 'Weighed.';
  model.on('Weigh the pears', () => left.opened.then(() => ({ run: 'true', tokens: FULL.opencode })));
  await screen.submit('Weigh the pears');
  await model.hears('Weigh the pears');
  await startScreen();
  await mention(world, screen, 'quinces');
  const background = (await model.hears('Count the quinces')).text;
  expect(countHandoffs(background)).toBe(1);
  expect(besideHandoff(background)).not.toContain(REQUEST);

  model.on('Continue if', goesOn);
  left.open();
  const foreign = (await ended.opened).text;
  expect(foreign).toContain(NATIVE_SUMMARY);
  expect(countHandoffs(foreign)).toBe(0);
  expect(await handOff(world, screen)).toContain('Count the quinces');
});

it('reads a session that ran without us, in every command, and starts from its handoff', LONG, async () => {
  const world = await createWorld('opencode');
  const { model, project, run } = world;
  const plain = await world.plain();
  await work(world, plain);
  const todos = [{ content: 'Price the gift wrap', status: 'pending', priority: 'low' }];
  model.on(
    'Write the note',
    { create: { path: join(project, 'NOTE.md'), content: 'Wrap is extra.\n' } },
    'The note is in.',
  );
  model.on(
    'Delegate it',
    { call: { name: 'todowrite', input: { todos } } },
    { call: { name: 'task', input: { description: 'Gift note', prompt: 'Write the note', subagent_type: 'general' } } },
  );
  model.on('The note is in.', 'It is delegated.');
  await plain.converse('Delegate it', 'It is delegated.');
  await mention(world, plain, 'mistakes');
  await plain.submit('/undo');
  await plain.shows('1 message reverted');

  const output = async (...args) => {
    const { stdout, stderr, exitCode } = await run(args);
    expect(exitCode, stderr).toBe(0);
    return stdout;
  };
  const [{ id, location }] = await sessionsIn(world);
  const built = await output('build');
  for (const kept of ['Never use floats', 'Price the gift wrap', 'NOTE.md', 'The note is in.'])
    expect(built).toContain(kept);
  expect(built).not.toContain('mistakes');
  expect(await output('transcript', location, '--turn', '1')).toContain(OLD_OUTPUT);
  expect(await output('search', 'discount')).toContain(id);
  expect(await output('recall', 'floats')).toContain(id);
  await output('export');
  expect(await output('check')).toMatch(/sessions +1 in /);

  model.on(BRIEF_CUE, BRIEF);
  expect((await run(['build', id, '--draft'], { env: { HANDOFF_DRAFT: 'auto' } })).stdout).toContain(GOAL);
  expect(model.requests.at(-1).tools).toEqual([]);
  expect(await sessionsIn(world)).toHaveLength(1);

  model.on('Price the gift wrap', 'Taken up.');
  const screen = await world.wrapped(opencode.promptArguments(built));
  await screen.shows('Taken up.');
  await screen.paneShows('Never use floats');
});

it('compacts natively if OpenCode will not take the handoff, which then goes with the next prompt', LONG, async () => {
  const { world, screen } = await afterWork();
  // As for a session of a remote workspace, whose log only that workspace may add to.
  const database = new DatabaseSync(join(world.home, '.local/share/opencode/opencode.db'), { timeout: 5000 });
  database.exec("UPDATE event_sequence SET owner_id = 'wrk_elsewhere'");
  database.close();
  await screen.review();
  await screen.leaveReview();
  await screen.shows('Summary by the agent itself');
  await screen.paneShows('Could not confirm');
  const text = await nextRequest(world, screen);
  expect(text).toContain(NATIVE_SUMMARY);
  expectOneWholeHandoff(text);
});

it("adds another agent's session in mid-turn, and has memory at its next start", LONG, async () => {
  const { world, screen } = await afterWork();
  past('Refund partial orders', { home: world.home, directory: world.project, write: leaving('Prorate the shipping') });
  const added = gate();
  world.model.on('Tidy the shelves', () => added.opened.then(() => ({ run: 'true' })), 'Tidied.');
  await screen.submit('Tidy the shelves');
  await world.model.hears('Tidy the shelves');
  await openPicker(screen);
  screen.press('partial');
  await lists(screen, '1 of 2');
  screen.press(KEY.enter);
  await screen.shows('Review handoff');
  await screen.leaveReview();
  await screen.paneShows(/armed|delivered/);
  added.open();
  await screen.shows('Tidied.');
  await screen.paneShows('delivered');
  expect(world.model.requests.at(-1).text).toContain('Prorate the shipping');
  await screen.idle();
  screen.press(KEY.escape);
  await screen.quit();

  expect(await nextRequest(world, await world.wrapped())).toMatch(/Notes from earlier sessions.+Never use floats/s);
});

it('needs no plugin in the interface, keeps a skill, and goes on after a mid-turn Esc', LONG, async () => {
  const world = await createWorld('opencode');
  const { home, root, project, model } = world;
  past('Refund partial orders', { home, directory: project, write: leaving('Prorate the shipping') });
  put(
    home,
    '.config/opencode/skills/deploy/SKILL.md',
    '---\nname: deploy\ndescription: Ships.\n---\nTAG-BEFORE-SHIPPING',
  );
  // OpenCode loads a skill with ripgrep, which it would download. Codex ships one.
  const ripgrep = filesUnder(join(AGENT_BINARIES, '../@openai')).find((path) => basename(path) === 'rg');
  const PATH = [world.env.PATH, dirname(ripgrep)].join(delimiter);
  const screen = await world.wrapped([], { env: { PATH, OPENCODE_TUI_CONFIG: put(root, 'tui.json', {}) } });

  // There is no session yet for the handoff to be added to.
  const asked = gate();
  const loadSkill = () => asked.opened.then(() => ({ call: { name: 'skill', input: { name: 'deploy' } } }));
  model.on('Prorate the shipping', loadSkill, 'It is prorated.');
  await openPicker(screen);
  await lists(screen, '1 of 1');
  screen.press(KEY.enter);
  await screen.shows('Review handoff');
  await screen.leaveReview('c');
  await model.hears('Prorate the shipping');
  await screen.shows('esc interrupt');

  await screen.submit('/compact');
  await screen.shows('─ Compaction ─');
  asked.open();
  await screen.shows('Review handoff');
  await screen.leaveReview(KEY.escape);
  await screen.shows('It is prorated.');
  await screen.idle();

  expect(besideHandoff(await handOff(world, screen))).toContain('TAG-BEFORE-SHIPPING');
  expect(model.summaries).toEqual([]);
});
