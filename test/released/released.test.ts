// The files beside this one were written by release 87efab9.

import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { annotate } from '../../src/handoff/edits/annotations.ts';
import { readSavedHandoff } from '../../src/lifecycle/archive.ts';
import { directories } from '../../src/platform/directories.ts';
import { readRecordedSession } from '../../src/search/recorded-session.ts';
import { DEFAULT_HANDOFF_OPTIONS } from '../../src/settings/handoff-options.ts';
import { read, render, session } from '../transcript/fixtures.ts';

const fixture = (name) => join(import.meta.dirname, name);

test('pins, drops, edits and a draft stay on their items', async () => {
  cpSync(fixture('journal.jsonl'), join(directories.data, 'journals', 'session-0ld5e551-aaaa.jsonl'));
  const { snapshot, annotations } = await readRecordedSession(fixture('session.jsonl'), DEFAULT_HANDOFF_OPTIONS);
  const { text } = render(annotate(snapshot, annotations));
  const once = [
    '> Goal: ',
    'Turn 1. User: Get the money right',
    '- (pinned) Never use floats.',
    '- [ ] Update the README examples',
    '- [ ] (in progress, pinned) Migrate the invoices',
    '- [ ] Renew the certificate',
    '- [ ] (drafted) Check the refunds',
    '- (drafted) Ruled out: A decimal library',
    '- (pinned) I chose integer cents because floats drift.',
    '- (pinned) `npm test` failed',
    '- (pinned) cart.ts (updated)',
    '- (pinned) ✓ `npm run lint`',
    ': The invoices are half done.\n',
  ];
  expect(once.filter((line) => text.split(line).length !== 2)).toEqual([]);
  const dropped = [
    'deploying',
    'accountant',
    'agreed to',
    'Get this to pass',
    'notes.txt (',
    'colleague',
    'salary',
    'payroll',
  ];
  expect(dropped.filter((words) => text.includes(words))).toEqual([]);
});

test('a saved handoff opens with every item', async () => {
  const { handoff } = await readSavedHandoff(fixture('saved-handoff.json'));
  const { fates } = render(handoff);
  expect(handoff.items.filter(({ id, dropped }) => !dropped && fates[id] !== 'whole')).toEqual([]);
});

test('a handoff in an old transcript is confirmed, and carried forward', async () => {
  const { text } = JSON.parse(readFileSync(fixture('saved-handoff.json'), 'utf8'));
  const next = await read(session().inject(text).prompt('Add gift cards').run('npm test'));
  expect(next.status.received).toEqual([{ id: '0badf00d', characters: text.length }]);
  expect(next.tasks).toEqual(expect.arrayContaining(['Migrate the invoices', 'Update the README examples']));
  expect([next.of('goal'), next.of('opening')]).toEqual([['Add gift cards'], ['Get the money right']]);
  expect([next.of('rule'), next.of('changed-file')]).toEqual([
    ['Never use floats.'],
    ['cart.ts (updated): roundToCents'],
  ]);
  expect(next.text).toContain('The invoices are half done.');
  expect(next.text.split('# Session handoff')).toHaveLength(2);
});
