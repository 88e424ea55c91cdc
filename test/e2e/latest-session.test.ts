import { expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import { REQUEST, work } from '../rig/scenes.ts';
import { createWorld } from '../rig/world.ts';

it.each([
  ['claude', ['-p']],
  ['codex', ['exec', '--skip-git-repo-check']],
])('a bare build takes the last conversation in %s, not a headless run after it', LONG, async (agent, headless) => {
  const world = await createWorld(agent);
  const screen = await world.wrapped();
  await work(world, screen);
  await screen.quit();
  expect((await world.run([agent, ...headless, 'Write a commit message'])).exitCode).toBe(0);
  const { stdout } = await world.run(['build']);
  expect(stdout).toContain(REQUEST);
  expect(stdout).not.toContain('Write a commit message');
});
