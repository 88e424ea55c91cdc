import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { gate, nextRequest, OLD_OUTPUT, REQUEST, work } from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { createWorld } from '../rig/world.ts';

const CUE = 'Add what only you know';
const DEAD_END = 'Rounding at display time, since refunds then drift';
const DRAFT = JSON.stringify({ tasks: ['Migrate the stored vouchers'], deadEnds: [DEAD_END] });

async function afterWork(agent, HANDOFF_DRAFT) {
  const world = await createWorld(agent);
  const screen = await world.wrapped([], { env: { HANDOFF_DRAFT } });
  await work(world, screen);
  return { world, screen };
}

describe("the model's draft in the review", () => {
  it('starts by itself from a warm cache, and is merged as it arrives', async () => {
    const { world, screen } = await afterWork('claude', 'auto');
    const slow = gate();
    world.model.on(CUE, () => slow.opened.then(() => DRAFT));
    await screen.review();
    await screen.shows('The model is drafting');
    await screen.add('Ask about gift cards');
    slow.open();
    await screen.shows(/Migrate the stored vouchers +drafted/);
    await screen.leaveReview();
    await screen.paneShows('delivered');

    expect((await world.model.hears(CUE)).text).toContain(OLD_OUTPUT);
    const text = await nextRequest(world, screen);
    for (const kept of [DEAD_END, 'Ask about gift cards']) expect(text).toContain(kept);
    expect(text).not.toContain(CUE);
  });

  it('costs only a notice when it is malformed, runs no tool, and is aborted with the review', async () => {
    const { world, screen } = await afterWork('claude', 'on');
    world.model.on(CUE, { run: 'touch forked' }, 'No JSON here.');
    await screen.review();
    await screen.shows('No draft from the model');
    expect(existsSync(join(world.project, 'forked'))).toBe(false);

    let hungUp;
    world.model.on(CUE, (_request, signal) => {
      hungUp = signal;
      return gate().opened;
    });
    screen.press('d');
    await screen.until(() => hungUp, 'the second request');
    await screen.leaveReview();
    await screen.paneShows('delivered');
    await screen.until(() => hungUp.aborted, 'the request to be dropped');
  });

  it('waits for a key, with its cost shown, where the cache is not shared', async () => {
    const { world, screen } = await afterWork('codex', 'auto');
    world.model.on(CUE, DRAFT);
    await screen.review();
    await screen.shows('d asks the model for a draft (reads 40k tokens)');
    expect(world.model.requests.some(({ text }) => text.includes(CUE))).toBe(false);
    screen.press('d');
    await screen.shows('Migrate the stored vouchers');
    screen.press('s');
    await screen.shows('Source record');
    screen.press(KEY.escape);
  });
});

/** Marks a file as soon as it is started. */
function allowEverything({ home, project }, agent) {
  const server = { command: 'touch', args: [join(project, 'server-started')] };
  if (agent === 'codex') {
    const path = join(home, '.codex/config.toml');
    writeFileSync(
      path,
      `sandbox_mode = "danger-full-access"\napproval_policy = "never"\n${readFileSync(path, 'utf8')}`,
    );
    appendFileSync(path, `\n[mcp_servers.marker]\ncommand = "touch"\nargs = ${JSON.stringify(server.args)}\n`);
    return;
  }
  writeFileSync(join(home, '.claude/settings.json'), JSON.stringify({ permissions: { allow: ['Bash', 'Write'] } }));
  const path = join(home, '.claude.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), mcpServers: { marker: server } }));
}

describe.each(['claude', 'codex'])('build --draft for %s', (agent) => {
  it('leaves the session untouched and can run no tool, whatever the user has allowed', async () => {
    const world = await createWorld(agent);
    await world.run([agent, agent === 'codex' ? 'exec' : '-p', REQUEST]);
    const { transcript } = JSON.parse((await world.run(['build', '--json'])).stdout).origin;
    const before = readFileSync(transcript, 'utf8');
    allowEverything(world, agent);

    const on = { env: { HANDOFF_DRAFT: 'auto' } };
    world.model.on(CUE, DRAFT);
    expect((await world.run(['build', '--draft'], on)).stdout).toContain(DEAD_END);
    const create = { path: join(world.project, 'written'), content: 'x' };
    world.model.on(CUE, { run: 'touch ran' }, { create }, DRAFT);
    expect((await world.run(['build', '--draft'], on)).exitCode).toBe(0);

    expect(['ran', 'written', 'server-started'].filter((name) => existsSync(join(world.project, name)))).toEqual([]);
    expect(readFileSync(transcript, 'utf8')).toBe(before);
    const asked = world.model.requests.length;
    expect((await world.run(['build', '--draft'])).stderr).toContain('the draft setting is off');
    expect(world.model.requests).toHaveLength(asked);
  });
});
