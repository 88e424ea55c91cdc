import fc from 'fast-check';
import { expect, test } from 'vitest';
import { endSession } from '../../src/memory/end-session.ts';
import { isFarewell } from '../../src/memory/farewell.ts';
import { recall } from '../../src/memory/recall.ts';
import { writeLastState } from '../../src/memory/remember.ts';
import { shareItems } from '../../src/memory/share-items.ts';
import { workingState } from '../../src/memory/working-state.ts';
import { archivedBodies, filesUnder, handoffOf, newProject, noProblem, put, startText, storeOf } from './fixtures.ts';

const project = newProject();
const WORK = [
  ['goal', 'Add coupons to the cart'],
  ['task', 'Round the total\nto cents'],
  ['task', 'Dropped by the user', { dropped: true }],
  ['rule', 'Never touch migrations'],
  ['changed-file', 'src/cart.js (updated)'],
  ['log', '$ npm test', { log: { turn: 1, role: 'call' } }],
  ['log', 'An early remark', { log: { turn: 1, role: 'remark' } }],
  ['standing', 'Coupons work; rounding is next.'],
];

function end(store, items, { id = 'session-1', activity = 20, ...rest } = {}) {
  const status = { activity, lastReplyAt: Date.now() - 60_000 };
  return endSession(store, { handoff: handoffOf(project.directory, items, id), status, ...rest }, noProblem);
}
const privateBody = (store) => recall(store, project).shards.find(({ tier }) => tier === 'private')?.body;

test("a session's end leaves its working state for the next", async () => {
  const store = storeOf();
  await end(store, WORK);
  expect(privateBody(store)).toBe(
    [
      'Goal: Add coupons to the cart',
      'Where it stands: Coupons work; rounding is next.',
      'Open tasks:\n- [ ] Round the total to cents',
      'From the user:\n- Never touch migrations',
      'Changed:\n- src/cart.js (updated)',
    ].join('\n'),
  );
});

test('the state keeps to its budget, whatever is pinned', () => {
  const topic = fc.constantFrom('goal', 'latest', 'task', 'rule', 'reply', 'git', 'job', 'changed-file');
  const item = fc.tuple(topic, fc.lorem({ maxCount: 120 }), fc.record({ pinned: fc.boolean() }));
  fc.assert(
    fc.property(fc.array(item, { maxLength: 30 }), fc.integer({ min: 100, max: 3000 }), (items, budget) => {
      expect(workingState(handoffOf('/shop', items).items, budget).length).toBeLessThanOrEqual(budget);
    }),
    { seed: 6 },
  );
});

test('a tight budget goes to the goal, the tasks and the rules first', () => {
  const files = Array.from({ length: 200 }, (_, index) => ['changed-file', `src/file-${index}.js (added)`]);
  const state = workingState(handoffOf('/shop', [...files, ...WORK]).items, 300);
  expect(state).toMatch(/coupons.*Round the total.*Never touch migrations/s);
  expect(state).not.toContain('truncated');
});

test('sessions that end together all reach the archive, once each', async () => {
  const store = storeOf();
  const ids = ['a', 'b', 'c'];
  await Promise.all([...ids, ...ids].map((id) => end(store, [['goal', `Goal ${id}`]], { id })));
  expect(archivedBodies(store)).toEqual(['Goal: Goal a', 'Goal: Goal b', 'Goal: Goal c']);
});

test('a session that is opened and closed again does not displace a later one', async () => {
  const store = storeOf();
  await end(store, WORK, { id: 'earlier' });
  await end(store, [['goal', 'Later work']], { id: 'later' });
  expect(await end(store, WORK, { id: 'earlier' })).toEqual({ type: 'skipped', reason: 'remembered' });
  expect(privateBody(store)).toBe('Goal: Later work');
});

test('a trivial or headless session displaces nothing, unless the user asks', async () => {
  const store = storeOf();
  const chat = [['goal', 'What is a monad?']];
  expect(await end(store, chat, { activity: 2 })).toEqual({ type: 'skipped', reason: 'trivial' });
  expect(await end(store, WORK, { headless: true })).toEqual({ type: 'skipped', reason: 'headless' });
  expect(filesUnder(store.root)).toEqual({});
  await end(store, [...chat, ['latest', '收工']], { activity: 4, headless: true });
  expect(privateBody(store)).toBe('Goal: What is a monad?');
});

test('only a whole message is a farewell', () => {
  const farewells = ['bye', 'Done.', ' HANDOFF ', '收工！', '結束'];
  expect([...farewells, 'are you done', 'done?', 'handoff to Codex', 'goodbye'].filter(isFarewell)).toEqual(farewells);
});

test('what the model wrote through the skill stands, until the work goes on', async () => {
  const store = storeOf();
  const skill = [
    ...WORK,
    ['log', '$ handoff-tui memory write --end-session --kind active', { head: 54, log: { turn: 1, role: 'call' } }],
    ['log', 'thanks', { log: { turn: 2, role: 'request' } }],
  ];
  await writeLastState(store, { project, body: 'By the model', sessionId: 'session-1' }, noProblem);
  const status = { activity: 20, lastReplyAt: Date.now() + 60_000 };
  expect(await end(store, skill, { status })).toEqual({ type: 'skipped', reason: 'remembered' });
  expect(await end(store, [...skill, ['changed-file', 'src/tax.js (added)']], { status })).toMatchObject({
    type: 'written',
  });
});

test('a skill that wrote no private state does not stand in for it', async () => {
  const onlyShared = [...WORK, ['command', '✓ `handoff-tui memory write --end-session --kind shared`']];
  expect(await end(storeOf(), onlyShared)).toMatchObject({ type: 'written' });
});

test('an item that was shared reaches other agents, and is not repeated in Active', async () => {
  const store = storeOf();
  await shareItems(store, project, handoffOf('/shop', [WORK[1], WORK[3]]).items, noProblem);
  await end(store, WORK);
  expect(privateBody(store)).not.toMatch(/Round the total|migrations/);
  expect(startText(store.asAgent('Laptop'), newProject())).toMatch(
    /Shared \[Desk\].*\n- \(shop\) Round the total to cents\n- \(shop\) Never touch migrations$/,
  );
});

test('a broken Active shard stays, and the session is remembered all the same', async () => {
  const store = storeOf();
  put(store.root, { 'Active/Desk.md': 'Broken' });
  await expect(end(store, WORK)).rejects.toThrow(/Desk\.md:1/);
  expect(filesUnder(store.root)['Active/Desk.md']).toBe('Broken');
  expect(privateBody(store)).toContain('Add coupons');
});
