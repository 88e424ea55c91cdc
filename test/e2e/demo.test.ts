import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEFAULT_AGENT } from '../../src/agents/registry.ts';
import { EVERY_AGENT } from '../agents/every-agent.ts';
import { longIf } from '../rig/long.ts';
import { REQUEST } from '../rig/scenes.ts';
import { CLI, createWorld } from '../rig/world.ts';

describe.each(EVERY_AGENT.map(({ id }) => id))('the demo of %s', (agent) => {
  it('walks through a handoff, and leaves nothing behind', longIf(agent !== DEFAULT_AGENT.id), async () => {
    const world = await createWorld(agent);
    const TMPDIR = join(world.root, 'demo');
    mkdirSync(TMPDIR);
    const screen = await world.open(process.execPath, [CLI, 'demo', '--agent', agent], { env: { TMPDIR } }).ready();
    await screen.paneShows('Demo 1/3');
    await screen.converse(REQUEST, 'Document the codes in README.md');
    await screen.paneShows('Demo 2/3');
    await screen.review();
    await screen.add('Thank the customer');
    await screen.leaveReview();
    await screen.paneShows('Demo 3/3');
    await screen.paneShows(/delivered|armed/);
    await screen.converse('go on', /My tasks:[\s\S]* Thank the customer/);
    expect(await screen.quit()).toBe(0);
    expect(readdirSync(TMPDIR)).toEqual([]);
  });
});
