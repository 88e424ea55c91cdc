import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { importNotes } from '../../src/memory/notes/import-notes.ts';
import { readExportedNotes } from '../../src/memory/notes/note-sources.ts';
import { writeShard } from '../../src/memory/remember.ts';
import { archivedBodies, filesUnder, newProject, noProblem, put, scratch, storeOf } from './fixtures.ts';

const NEWER = `<div><b>2026/03/</b><b>14 [Pro CC] — </b><b>修正</b><b> the cart</b></div>
<ul><li>Totals &amp; tax<ul><li>nested</li></ul></li><li><a href="https://example.com/1">Ticket</a></li></ul>
<div>2026/01/01 [Pro CC] — a date that is not bold</div><div><br></div>`;
const OLDER = '<div><b>2025/9/2 [Mini] — First steps</b><br></div><div>Set it&nbsp;up</div>';
const NOTES = {
  'Session Handoff - Archive.html': `<div><h1>Session Handoff — Archive</h1></div>${NEWER}${OLDER}`,
  'deeper/note 1.html':
    '<html><head><title>x</title><style>b {}</style></head><body><div><b>Session Handoff — </b><b>Pro CC</b></div><div>Doing</div><div><b>Next</b></div><ol><li>One</li><li>Two</li></ol></body></html>',
  'Session Handoff — Shared.htm': '<div>Staging is frozen</div>',
  'Shopping.html': '<div>Milk</div>',
};

const run = async (store, files, report = noProblem) =>
  importNotes(store, await readExportedNotes(put(scratch(), files)), report);

test('notes become shards and archives', async () => {
  const store = storeOf();
  expect(await run(store, NOTES)).toMatchObject({ recognised: 3 });
  const files = filesUnder(store.root);
  expect(Object.keys(files)).toEqual([
    'Active/Pro CC.md',
    expect.stringMatching(/^Archive\/2025\/2025-09-02T000000[+-]\d{4}--mini--first-steps\.md$/),
    expect.stringMatching(/^Archive\/2026\/2026-03-14T000000[+-]\d{4}--pro-cc--the-cart\.md$/),
    'Shared/Desk.md',
  ]);
  expect(files['Active/Pro CC.md']).toMatch(/---\nDoing\n\nNext\n1\. One\n2\. Two\n$/);
  expect(Object.values(files)[1]).toContain(`"apple-notes-${createHash('sha256').update(OLDER).digest('hex')}"`);
  expect(archivedBodies(store)).toEqual([
    '2025/9/2 [Mini] — First steps\nSet it up',
    '2026/03/14 [Pro CC] — 修正 the cart\n- Totals & tax\n  - nested\n- Ticket (https://example.com/1)\n2026/01/01 [Pro CC] — a date that is not bold',
  ]);
});

test('a second run adds nothing, though the notes were exported another way and work has gone on', async () => {
  const store = storeOf({ agentId: 'Pro CC' });
  await run(store, NOTES);
  await writeShard(store, 'active', { project: newProject(), body: 'Newer work' }, noProblem);
  const before = filesUnder(store.root);
  const resaved = Object.entries(NOTES).map(([name, html]) => [
    name,
    `\ufeff${html.replaceAll('</div>', '</div>\r\n')}`,
  ]);
  for (const files of [NOTES, Object.fromEntries(resaved)]) {
    expect((await run(store, files)).files.map(({ written }) => written)).toEqual(Array(4).fill(false));
  }
  expect(filesUnder(store.root)).toEqual(before);
});

test('a note does not replace a shard that is there', async () => {
  const store = storeOf({ agentId: 'Pro CC' });
  await writeShard(store, 'active', { project: newProject(), body: 'Current' }, noProblem);
  await run(store, NOTES);
  expect(filesUnder(store.root)['Active/Pro CC.md']).toContain('Current');
  expect(archivedBodies(store)).toContainEqual(expect.stringMatching(/^Doing/));
});

test("a note's title cannot leave the root, and an impossible date is named", async () => {
  const store = storeOf();
  const problems = [];
  const files = {
    'a.html': '<div>Session Handoff — ../../out</div><div>Body</div>',
    'b.html': '<div>Session Handoff — Archive</div><div><b>2026/02/30 [Mini] — Leap</b></div>',
  };
  await run(store, files, (problem) => problems.push(problem));
  expect(Object.keys(filesUnder(store.root))).toEqual(['Active/out.md']);
  expect(problems).toEqual([expect.stringMatching(/2026\/02\/30.* no such date/)]);
});
