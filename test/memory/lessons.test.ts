import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Conversation } from '../../src/handoff/facts/conversation.ts';
import { factsOf } from '../../src/handoff/facts/facts.ts';
import { contentOf } from '../../src/handoff/render/content.ts';
import { Lessons } from '../../src/memory/lessons.ts';
import { DEFAULT_HANDOFF_OPTIONS } from '../../src/settings/handoff-options.ts';
import { read, session } from '../transcript/fixtures.ts';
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

test('a mend is what had to be set up or added for a command to pass', () => {
  const failure = ran('npm test', 'failed', 'Error: connect ECONNREFUSED');
  const lead = '`npm test` failed with “Error: connect ECONNREFUSED”, and passed';
  expect(mendsOf(failure, ran('ls'), ran('docker compose up -d'), edited('.env'), ran('npm test'))).toEqual([
    `${lead} after running \`docker compose up -d\`, editing .env.`,
  ]);
  expect(mendsOf(failure, ran('PGPORT=5433 npm test'))).toEqual([`${lead} as \`PGPORT=5433 npm test\`.`]);
  expect(mendsOf(failure, ran('npm test -- --runInBand'))).toHaveLength(1);
});

test.each([
  ['running it again', 'npm test', [], 'npm test 2>&1 | tail -5'],
  ['a fix to the code', 'npm test', [edited('db.js'), ran('npm install')], 'npm test'],
  ['a fix by a command', 'npm test', [ran("sed -i 's/a/b/' db.js")], 'npm test'],
  ['a formatter', 'npm run lint', [ran('npm run format')], 'npm run lint'],
  ['other code', 'npm test', [ran('git stash pop')], 'npm test'],
  ['a mistyped flag', 'pytest --verbos', [], 'pytest --verbose'],
  ['a mistyped command', 'npm tset', [], 'npm test'],
  ['fewer tests', 'pytest', [], 'pytest -k cart'],
  ['a script of the moment', 'python -c "import shop"', [], 'DEBUG=1 python -c "import shop"'],
  ['more steps than can be told apart', 'npm test', [...'abcd'].map((name) => ran(`./${name}.sh`)), 'npm test'],
])('%s is no mend', (_, failing, steps, passing) => {
  expect(mendsOf(ran(failing, 'failed', 'Error: no'), ...steps, ran(passing, 'passed', '3 passed'))).toEqual([]);
});

async function noticeIn(lessons, ...messages) {
  const scribe = session().prompt('Add coupons').conclude('Done.');
  for (const message of messages) scribe.prompt(message).conclude('Right.');
  const { handoff } = await read(scribe);
  lessons.notice(handoff, `${handoff.origin.sessionId}.jsonl`);
  return lessons.offered().map(({ text }) => text);
}

test('a correction is offered if it lays down a rule, or has to be made again', async () => {
  const lessons = new Lessons(storeOf(), newProject());
  const passing = ['No, I meant the other file.', "No, don't touch that one.", 'Wait, is the cart empty?'];
  const lasting = ['No, never use floats for money.', CORRECTION];
  const repeated = 'No, the API lives under services.';
  expect(await noticeIn(lessons, ...passing, repeated, ...lasting)).toEqual(lasting.toReversed());
  expect(await noticeIn(lessons, ...passing, repeated)).toEqual([repeated, ...lasting.toReversed()]);
});

test('three are on offer at a time, and are written only when accepted', async () => {
  const [store, project] = [storeOf(), newProject()];
  const handoff = { ...handoffOf(project.directory, []), mends: ['One.', 'Two.', 'Three.', 'Four.'] };
  new Lessons(store, project).notice(handoff, 'first');

  const lessons = new Lessons(store, project);
  const [four, three, ...others] = lessons.offered();
  expect([four, others.length, filesUnder(store.root)]).toEqual([{ kind: 'mend', text: 'Four.' }, 1, {}]);

  await lessons.accept(four, 'Use pnpm.');
  lessons.dismiss(three);
  lessons.notice(handoff, 'second');
  expect(lessons.offered().map(({ text }) => text)).toEqual(['Two.', 'One.']);
  expect(startText(store, project)).toBe('Session Handoff — Lessons:\n- Use pnpm.');
  expect(startText(store, newProject())).toBe('');
});

test('a rule is offered once it has been pinned in a second conversation', () => {
  const lessons = new Lessons(storeOf(), newProject());
  const pin = (text, conversation) =>
    lessons.notice(handoffOf('/shop', [['rule', text, { pinned: true }]]), conversation);
  pin('Never push to main', 'first');
  pin('Never push to main', '/moved/first');
  expect(lessons.offered()).toEqual([]);
  pin('never push to main!', 'second');
  expect(lessons.offered()).toEqual([{ kind: 'pinned', text: 'never push to main!' }]);
});

test("a MEMORY.md of the user's own is added to in its own style, and what it says is not offered", async () => {
  const project = newProject();
  const own = `\ufeff# Notes\r\n* ${CORRECTION}`;
  put(project.directory, { 'MEMORY.md': own });
  const lessons = new Lessons(storeOf({ lessonsFile: 'MEMORY.md' }), project);
  lessons.notice({ ...handoffOf('/shop', []), mends: [CORRECTION, 'Restart it.'] }, 'first');
  const offered = lessons.offered();
  expect(offered).toHaveLength(1);
  await lessons.accept(offered[0]);
  expect(readFileSync(lessons.path, 'utf8')).toBe(`${own}\r\n- Restart it.\r\n`);
});
