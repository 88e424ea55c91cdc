import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Conversation } from '../../src/handoff/facts/conversation.ts';
import { factsOf } from '../../src/handoff/facts/facts.ts';
import { contentOf } from '../../src/handoff/render/content.ts';
import { Lessons } from '../../src/memory/lessons.ts';
import { DEFAULT_HANDOFF_OPTIONS } from '../../src/settings/handoff-options.ts';
import { filesUnder, handoffOf, newProject, put, startText, storeOf } from './fixtures.ts';

const CORRECTION = 'No, use pnpm in this repository.';

function mendsOf(...happenings) {
  const conversation = new Conversation();
  for (const [offset, happening] of happenings.entries())
    conversation.take({ ...happening, source: { transcript: 't', offset } });
  const facts = factsOf(conversation, '/shop', DEFAULT_HANDOFF_OPTIONS);
  return contentOf(facts, { type: 'no-repository' }, DEFAULT_HANDOFF_OPTIONS).mends;
}
const ran = (command, outcome = 'passed', output = '') => ({ type: 'command', command, outcome, output });
const edited = (path) => ({ type: 'file-change', path: `/shop/${path}`, change: 'updated', lines: '' });

test('a mend is a failure, its later success, and the few steps between', () => {
  const failure = ran('npm test', 'failed', 'Error: connect ECONNREFUSED');
  const lead = '`npm test` failed with “Error: connect ECONNREFUSED”, and passed';
  expect(mendsOf(failure, ran('ls'), ran('docker compose up -d'), edited('db.js'), ran('npm test'))).toEqual([
    `${lead} after running \`docker compose up -d\`, editing db.js.`,
  ]);
  expect(mendsOf(failure, ran('PGPORT=5433 npm test'))).toEqual([`${lead} as \`PGPORT=5433 npm test\`.`]);
  expect(mendsOf(failure, ran('npm test'))).toEqual([]);
  expect(mendsOf(failure, ...['a.js', 'b.js', 'c.js', 'd.js'].map(edited), ran('npm test'))).toEqual([]);
});

test('corrections and mends are offered, and written only when accepted', async () => {
  const [store, project] = [storeOf(), newProject()];
  const rules = [
    ['log', CORRECTION, { log: { turn: 2, role: 'request', corrects: true } }],
    ['rule', 'Keep it short'],
  ];
  const handoff = { ...handoffOf(project.directory, rules), mends: ['It passed after a restart.'] };
  new Lessons(store, project).notice(handoff, 'first');

  const lessons = new Lessons(store, project);
  const [correction, mend, ...others] = lessons.offered();
  expect([correction, mend.kind, others]).toEqual([{ kind: 'correction', text: CORRECTION }, 'mend', []]);
  expect(filesUnder(store.root)).toEqual({});

  await lessons.accept(correction, 'Use pnpm.');
  lessons.dismiss(mend);
  lessons.notice(handoff, 'second');
  expect(lessons.offered()).toEqual([]);
  expect(startText(store, project)).toBe('Session Handoff — Lessons:\n- Use pnpm.');
  expect(startText(store, newProject())).toBe('');
});

test('a rule is offered once it has been pinned in a second conversation', () => {
  const lessons = new Lessons(storeOf(), newProject());
  const pin = (text, conversation) =>
    lessons.notice(handoffOf('/shop', [['rule', text, { pinned: true }]]), conversation);
  pin('Never push to main', 'first');
  pin('Never push to main', 'first');
  expect(lessons.offered()).toEqual([]);
  pin('never push to main!', 'second');
  expect(lessons.offered()).toEqual([{ kind: 'pinned', text: 'never push to main!' }]);
});

test("a MEMORY.md of the user's own is added to in its own style, and what it says is not offered", async () => {
  const project = newProject();
  const own = `\ufeff# Notes\r\n* ${CORRECTION}`;
  put(project.directory, { 'MEMORY.md': own });
  const lessons = new Lessons(storeOf({ lessonsFile: 'MEMORY.md' }), project);
  lessons.notice({ ...handoffOf('/shop', [['rule', CORRECTION]]), mends: ['Restart it.'] }, 'first');
  const offered = lessons.offered();
  expect(offered).toHaveLength(1);
  await lessons.accept(offered[0]);
  expect(readFileSync(lessons.path, 'utf8')).toBe(`${own}\r\n- Restart it.\r\n`);
});
