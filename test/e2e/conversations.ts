// What the tests of starting, moving and rewriting a conversation share.
import { expect } from 'vitest';
import { besideHandoff, countHandoffs, expectOneWholeHandoff, REQUEST, TASK, work } from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { createWorld } from '../rig/world.ts';

export const RULE = 'Prices stay in cents';
export const PLAN = '# Figs\n1. Count the figs\n2. Weigh the figs';
const FRUITS = /apples|pears|plums|figs/g;

export async function afterWork(agent, argsOf = () => []) {
  const world = await createWorld(agent);
  const screen = await world.wrapped(argsOf(world));
  await work(world, screen);
  return { world, screen };
}

export async function pinRule(screen) {
  await screen.inPane('p');
  screen.paste(RULE);
  screen.press(KEY.enter);
  await screen.paneShows(`◆ ${RULE}`);
  screen.press(KEY.hotkey);
  await screen.hides('? keys');
}

/** The request holds one handoff in place of the conversation, which knows of just these fruits. */
export function expectHandoffOf(text, fruits) {
  expectOneWholeHandoff(text);
  expect(text).toContain(TASK);
  expect(besideHandoff(text)).not.toContain(REQUEST);
  expect([...new Set(text.match(FRUITS))].sort()).toEqual(fruits);
}

/** The work on a plan has the rules of the conversation in which it was made, and is not told to wait for approval. */
export function expectRulesWithPlan(text) {
  expect(countHandoffs(text)).toBe(1);
  expect(text).toContain(RULE);
  expect(text).not.toContain('Plan mode is on');
}
