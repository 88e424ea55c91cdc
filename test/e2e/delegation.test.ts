import { expect, it } from 'vitest';
import { expectOneWholeHandoff, gate, TASK, work } from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { createWorld } from '../rig/world.ts';

it.each([
  ['codex', 'claude', 'Claude Code'],
  ['claude', 'codex', 'Codex'],
])('sends tasks from %s into the work of a busy %s, with a receipt', async (from, to, name) => {
  const world = await createWorld(from);
  await world.addAgent(to);
  const sender = await world.wrapped();
  await work(world, sender);
  const receiver = await world.wrapped([], { agent: to });
  const slow = gate();
  const steps = [{ run: 'echo one', tokens: 52_000 }, () => slow.opened.then(() => ({ run: 'echo two' })), 'Tidied.'];
  world.model.on('Tidy the shelves', ...steps);
  await receiver.submit('Tidy the shelves');
  await sender.paneShows(`Running now ● working · 52k · ${name} · Tidy the shelves`);

  await sender.inPane('r');
  await sender.shows('Review handoff');
  sender.press('m', 't');
  await sender.shows('Send 1 task to');
  sender.press(KEY.enter);
  await sender.shows(`delegated to ${name} in shop`);
  await sender.leaveReview(KEY.escape);
  slow.open();

  const { text } = await world.model.hears('Session handoff');
  expectOneWholeHandoff(text);
  expect(text).toContain('Tidy the shelves');
  expect(text).toContain(TASK);
  expect(text).not.toContain('Document the codes');
  await sender.paneShows(`1 task delivered to ${name} in shop`);
  expect(sender.pane).not.toContain(`☐ ${TASK}`);
  await receiver.paneShows(/Goal Tidy the shelves/);
});
