import { expect, it } from 'vitest';
import { REQUEST } from '../rig/scenes.ts';
import { createWorld } from '../rig/world.ts';

it('the package loads each of its native and late parts', async () => {
  const { run } = await createWorld();
  await run(['-p', REQUEST]);
  expect(JSON.parse((await run(['search', 'discount', '--json'])).stdout)).toMatchObject([{ agent: 'claude' }]);
  expect((await run(['export', '--slug', 'codes'])).exitCode).toBe(0);
  expect((await run(['pickup', 'codes', '--print'])).stdout).toContain(REQUEST);
  expect((await run(['settings', 'budget', '8000'])).exitCode).toBe(0);
});
