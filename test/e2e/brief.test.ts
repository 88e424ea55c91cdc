import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LONG, longIf, repeated } from '../rig/long.ts';
import {
  expectOneWholeHandoff,
  FULL,
  filesUnder,
  gate,
  nextRequest,
  REQUEST,
  savedHandoffs,
  TASK,
  work,
} from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { NATIVE_SUMMARY } from '../rig/scripted-model.ts';
import { createWorld } from '../rig/world.ts';

const CUE = '"deadEnds"';
const GOAL = 'Let shoppers redeem discount codes';
const DEAD_END = 'Rounding at display time, since refunds then drift';
const BRIEF = JSON.stringify({
  goal: GOAL,
  state: 'The rate is in.',
  tasks: ['Migrate the stored vouchers'],
  deadEnds: [DEAD_END],
});

async function afterWork(agent, env = {}, args = []) {
  const world = await createWorld(agent);
  const screen = await world.wrapped(args, { env: { HANDOFF_DRAFT: 'auto', ...env } });
  await work(world, screen);
  return { world, screen };
}

const briefRequests = ({ model }) => model.requests.filter(({ news }) => news.includes(CUE));

function expectBriefed(text) {
  expectOneWholeHandoff(text);
  expect(text).toContain(`> Goal: ${GOAL}\n`);
  expect(text).toContain(DEAD_END);
  expect(text).not.toContain(CUE);
}

describe('the brief in the review', () => {
  it('comes from a fork while the cache is warm, and its arrival leaves an open edit alone', async () => {
    const { world, screen } = await afterWork('claude');
    const slow = gate();
    world.model.on(CUE, () => slow.opened.then(() => BRIEF));
    await screen.review();
    await screen.shows('The model is writing the brief');
    screen.press('e');
    screen.paste(' today');
    await screen.shows(' today');
    slow.open();
    await screen.shows('Migrate the stored vouchers');
    screen.paste(' please');
    screen.press(KEY.enter);
    await screen.shows('edited');
    await screen.leaveReview();
    await screen.paneShows('delivered');

    const [request] = briefRequests(world);
    expect([request.text.includes(REQUEST), request.text.includes('<log>')]).toEqual([true, false]);
    const text = await nextRequest(world, screen);
    expectBriefed(text);
    expect(text.match(/^- \[ \] .*/gm).sort()).toEqual([
      '- [ ] (drafted) Migrate the stored vouchers',
      `- [ ] ${TASK} - announced by the agent today please`,
    ]);
  });

  it('comes from a headless call in Codex, and Enter before then hands off when it arrives', LONG, async () => {
    const { world, screen } = await afterWork('codex');
    const slow = gate();
    world.model.on(CUE, () => slow.opened.then(() => BRIEF));
    await screen.review();
    await screen.shows('hand off when the brief arrives');
    screen.press(KEY.enter);
    await screen.shows('go now, without the brief');
    expect(savedHandoffs(world)).toEqual([]);
    slow.open();
    await screen.paneShows('armed');
    expect(briefRequests(world).map(({ text }) => text.includes('<log>'))).toEqual([true]);
    expectBriefed(await nextRequest(world, screen));
  });

  it('says why it failed, is tried again on d, runs no tool, and is dropped by a second Enter', LONG, async () => {
    const { world, screen } = await afterWork('claude', { HANDOFF_ROUTE: 'clear' });
    world.model.on(CUE, { run: 'touch forked' }, 'No JSON here.');
    await screen.review();
    await screen.shows('No brief from the model');
    await screen.shows(/d try again.*Enter go without.*n compact natively/);
    expect(existsSync(join(world.project, 'forked'))).toBe(false);

    let hungUp;
    world.model.on(CUE, (_request, signal) => {
      hungUp = signal;
      return gate().opened;
    });
    screen.press('d');
    await screen.until(() => hungUp, 'the second request');
    screen.press(KEY.enter);
    await screen.shows('go now, without the brief');
    await screen.leaveReview();
    await screen.paneShows('delivered');
    await screen.until(() => hungUp.aborted, 'the request to be dropped');
    expect(await nextRequest(world, screen)).toContain(`- [ ] ${TASK}`);
  });

  it('is asked for neither from the pane, nor for what is added to a summary', LONG, async () => {
    const { world, screen } = await afterWork('claude');
    await screen.inPane('r');
    await screen.shows('d asks the model for the brief');
    await screen.leaveReview(KEY.escape);
    await fillContext(world, screen);
    expect(await nextRequest(world, screen)).toContain(NATIVE_SUMMARY);
    expect(briefRequests(world)).toEqual([]);
  });
});

async function fillContext(world, screen) {
  world.model.on('Read it all', { say: 'All read.', tokens: FULL[screen.agent] });
  await screen.converse('Read it all', 'All read.');
}

describe('the brief with nobody reviewing', () => {
  repeated(['claude', 'codex'])(
    'in %s: if it fails the agent compacts and gets the supplement, and otherwise it is waited for',
    async (agent) => {
      const { world, screen } = await afterWork(agent, { HANDOFF_REVIEW: 'never' });
      world.model.on(CUE, 'No JSON here.');
      await screen.submit('/compact');
      await screen.shows(/Compacted|Context compacted/);
      await screen.idle();
      const text = await nextRequest(world, screen);
      expectOneWholeHandoff(text);
      expect(text).toContain(NATIVE_SUMMARY);
      expect(text).toContain('This adds to your own summary');

      world.model.on(CUE, BRIEF);
      await screen.submit('/compact');
      await screen.until(
        () => filesUnder(join(world.data, 'handoffs')).some((path) => path.endsWith('.json')),
        'the handoff',
      );
      await screen.paneShows(
        agent === 'codex' ? 'armed' : `delivered, ${savedHandoffs(world)[0].text.length.toLocaleString('en-US')}`,
      );
      expectBriefed(await nextRequest(world, screen));
      expect(world.model.summaries).toHaveLength(1);
    },
  );

  it.each([
    ['replace', 'arrives', BRIEF, 0],
    ['replace', 'fails', 'No JSON here.', 1],
    ['review', 'arrives', BRIEF, 0],
    ['review', 'fails', 'No JSON here.', 1],
  ])('at an automatic compaction under %s, when it %s', LONG, async (HANDOFF_ON_AUTO, _how, reply, summaries) => {
    const { world, screen } = await afterWork('claude', { HANDOFF_ON_AUTO, HANDOFF_REVIEW: '1' });
    await fillContext(world, screen);
    world.model.on(CUE, reply);
    const text = await nextRequest(world, screen);
    expectOneWholeHandoff(text);
    expect([text.includes(GOAL), text.includes(NATIVE_SUMMARY)]).toEqual([summaries === 0, summaries === 1]);
    expect(world.model.summaries).toHaveLength(summaries);
  });
});

/** Also a server and a hook, each of which marks a file as soon as it is started. */
function allowEverything({ home, project }, agent) {
  const server = { command: 'touch', args: [join(project, 'server-started')] };
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${join(project, 'hook-ran')}` }] }] };
  for (const name of ['CLAUDE.md', 'AGENTS.md', 'mentioned.txt']) writeFileSync(join(project, name), 'FILE-CONTENT');
  if (agent === 'codex') {
    const path = join(home, '.codex/config.toml');
    writeFileSync(
      path,
      `sandbox_mode = "danger-full-access"\napproval_policy = "never"\n${readFileSync(path, 'utf8')}`,
    );
    appendFileSync(path, `\n[mcp_servers.marker]\ncommand = "touch"\nargs = ${JSON.stringify(server.args)}\n`);
    return;
  }
  writeFileSync(
    join(home, '.claude/settings.json'),
    JSON.stringify({ permissions: { allow: ['Bash', 'Write'] }, hooks }),
  );
  const path = join(home, '.claude.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), mcpServers: { marker: server } }));
}

describe.each(['claude', 'codex'])('build --draft for %s', (agent) => {
  it(
    'sends only the log, leaves no session, and can run no tool, whatever the user has allowed',
    longIf(agent === 'codex'),
    async () => {
      const world = await createWorld(agent);
      await world.run([agent, agent === 'codex' ? 'exec' : '-p', `${REQUEST} See @mentioned.txt with API_KEY=abc123`]);
      const transcripts = () =>
        filesUnder(join(world.home, `.${agent}`))
          .filter((path) => path.endsWith('.jsonl'))
          .map((path) => readFileSync(path, 'utf8'));
      const before = transcripts();
      allowEverything(world, agent);

      const on = { env: { HANDOFF_DRAFT: 'auto' } };
      world.model.on(CUE, BRIEF);
      expectBriefed((await world.run(['build', '--draft'], on)).stdout);
      const [{ text }] = briefRequests(world);
      expect(text).toContain(REQUEST);
      expect(text).not.toMatch(/abc123|FILE-CONTENT/);
      const create = { path: join(world.project, 'written'), content: 'x' };
      world.model.on(CUE, { run: 'touch ran' }, { create }, BRIEF);
      expect((await world.run(['build', '--draft'], on)).exitCode).toBe(0);

      const marks = ['ran', 'written', 'server-started', 'hook-ran'];
      expect(marks.filter((name) => existsSync(join(world.project, name)))).toEqual([]);
      expect(transcripts()).toEqual(before);
      const asked = world.model.requests.length;
      expect((await world.run(['build', '--draft'])).stderr).toContain('the draft setting is off');
      expect(world.model.requests).toHaveLength(asked);
    },
  );
});
