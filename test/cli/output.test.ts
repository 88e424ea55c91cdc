import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorld } from '../rig/world.ts';
import { save, session } from '../transcript/fixtures.ts';

const HOSTILE = '\x9b31m\x1b]0;x\x07\x7f\u202e';
const CONTROL = /[^\P{Cc}\n]|\u202e/u;

test('control characters in a CLAUDE.md, a path or a transcript are spelt out, and JSON reads back whole', async () => {
  const world = await createWorld();
  writeFileSync(join(world.project, 'CLAUDE.md'), `## Session Handoff Config\n- Handoff root: /notes/${HOSTILE}\n`);
  const { stdout: settings } = await world.run(['settings']);
  expect(settings).toContain('/notes/\\u009b31m\\u001b]0;x\\u0007');
  expect(settings).not.toMatch(CONTROL);

  const directory = join(world.home, `shop${HOSTILE}`);
  mkdirSync(directory);
  const transcript = save(session('claude', { directory }).prompt('Mend the cart'), join(directory, 'a.jsonl'));
  const { stdout } = await world.run(['build', transcript, '--json']);
  expect(stdout).not.toMatch(CONTROL);
  expect(JSON.parse(stdout).origin).toMatchObject({ directory, transcript });
  const { stdout: turns } = await world.run(['transcript', transcript, '--json']);
  expect(turns).not.toMatch(CONTROL);
  expect(JSON.parse(turns).cwd).toBe(directory);
});
