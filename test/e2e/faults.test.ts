import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import { countHandoffs, expectOneWholeHandoff, filesUnder, nextRequest, TASK, work } from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { CLI, createWorld } from '../rig/world.ts';

describe('after a fault', () => {
  it('a wrapper killed in the review leaves no agent, and the next launch offers the edits', async () => {
    const world = await createWorld();
    const killed = await world.wrapped();
    await work(world, killed);
    await killed.review();
    await killed.add('Ask about gift cards');
    killed.pty.kill('SIGKILL');
    await killed.until(() => world.processes().length === 0, 'the agent to end');

    const next = await world.wrapped();
    await next.paneShows('The last session here was cut short');
    await next.paneShows('Archive now Add discount codes');
    await next.inPane(KEY.down, KEY.enter);
    await next.shows('Ask about gift cards');
    await next.leaveReview();
    await next.paneShows('armed');
    expectOneWholeHandoff(await nextRequest(world, next));
  });

  it.each(['quits', 'is killed'])('a handoff stays armed when Codex %s before the next prompt', LONG, async (how) => {
    const world = await createWorld('codex');
    const first = await world.wrapped([], { env: { HANDOFF_REVIEW: 'never' } });
    await work(world, first);
    await first.submit('/compact');
    await first.paneShows('armed');
    if (how === 'quits') await first.quit();
    else for (const pid of world.processes().filter((pid) => pid !== first.pty.pid)) process.kill(pid, 'SIGKILL');
    expect(await first.exited).toBe(how === 'quits' ? 0 : 137);

    const next = await world.wrapped();
    await next.paneShows('Your last handoff goes with your next prompt');
    const text = await nextRequest(world, next);
    expectOneWholeHandoff(text);
    expect(text).toContain(TASK);
    await next.paneShows('delivered');
    await next.quit();
    expect(countHandoffs(await nextRequest(world, await world.wrapped()))).toBe(0);
  });
});

describe('two sessions in one directory', () => {
  it.each([
    ['claude', 'wrapped'],
    ['claude', 'plain'],
    ['codex', 'plain'],
  ])('each get their own handoff after /clear: %s, %s', LONG, async (agent, launch) => {
    const world = await createWorld(agent);
    await world.run(['hooks', 'install', '--agent', agent]);
    const sessions = [];
    for (const subject of ['apples', 'pears']) {
      const screen = await world[launch]();
      world.model.on(`Count the ${subject}`, 'Counted them.');
      await screen.converse(`Count the ${subject}`, 'Counted them.');
      sessions.push(screen);
    }
    const heard = [];
    for (const screen of sessions) {
      await screen.submit('/clear');
      await screen.agentHides('Counted them.');
      const text = await nextRequest(world, screen);
      heard.push([...new Set(text.slice(text.indexOf('# Session handoff')).match(/apples|pears/g))]);
    }
    expect(heard).toEqual([['apples'], ['pears']]);

    const ours = [world.data, join(world.home, '.agents/handoff/Handoffs')].flatMap(filesUnder);
    // One that is being written anew has a temporary file beside it.
    const records = filesUnder(join(world.data, 'state/launches')).filter((path) => path.endsWith('.json'));
    expect(records).toHaveLength(launch === 'wrapped' ? 2 : 0);
    expect(ours.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
  });
});

describe("Codex's trust in hooks", () => {
  it('is asked once and explained, and while it is withheld the pane does not claim to work', LONG, async () => {
    const world = await createWorld('codex');
    const declined = world.open(process.execPath, [CLI, 'codex']);
    await declined.shows('Trust all and continue');
    await declined.paneShows('Codex asks once whether to trust');
    declined.press(KEY.escape);
    await declined.paneShows('Our hooks are not trusted');
    expect((await world.run(['check'])).stdout).toContain("the wrapper's hooks are not trusted");
    await declined.quit();

    const trusted = await world.wrapped();
    await work(world, trusted);
    await trusted.paneShows(TASK);
    expect(trusted.pane).not.toContain('trust');
    await trusted.quit();
    expect((await world.run(['check'])).stdout).toContain("the wrapper's hooks are trusted");

    const resumed = world.open(process.execPath, [CLI, 'codex', 'resume', '--last']);
    await resumed.shows('First part finished.');
    await resumed.paneShows(TASK);
    await resumed.until(() => resumed.state === 'idle');
    resumed.press('\x1b[Z');
    await resumed.shows('Plan mode (');
    await resumed.review();
    await resumed.leaveReview();
    await resumed.paneShows('/clear has reset Plan mode');
    expectOneWholeHandoff(await nextRequest(world, resumed));
  });

  it('hands off a fork', LONG, async () => {
    const world = await createWorld('codex');
    const parent = await world.wrapped();
    await work(world, parent);
    await parent.quit();
    const fork = await world.wrapped(['fork', '--last']);
    await fork.paneShows(TASK);
    await nextRequest(world, fork);
    await fork.review();
    await fork.leaveReview();
    await fork.paneShows('armed');
    const text = await nextRequest(world, fork);
    expectOneWholeHandoff(text);
    expect(text).toContain(TASK);
  });
});
