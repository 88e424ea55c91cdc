import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readNote } from '../../src/search/sources/read-note.ts';
import { put } from '../rig/scenes.ts';

test('each bullet of a note keeps the label above it, and no label sticks to the bullet before', async () => {
  const lines = ['Goal: Add coupons', 'Open tasks:', '- [ ] Round totals', 'Failing:', '- npm test', '- npm run lint'];
  put(homedir(), 'desk.md', [...lines, 'Last asked: Go on', '- A loose end'].join('\n'));
  const { handoff } = await readNote({ kind: 'memory', path: join(homedir(), 'desk.md') });
  expect(handoff.items.map(({ section, text }) => `${section} ${text}`)).toEqual([
    'E Goal: Add coupons',
    'A Round totals',
    'E Failing: npm test',
    'E Failing: npm run lint',
    'E Last asked: Go on',
    'E A loose end',
  ]);
});
