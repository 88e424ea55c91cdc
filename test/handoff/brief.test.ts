import { appendFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { annotate, snapshotOf } from '../../src/handoff/edits/annotations.ts';
import { parseBrief } from '../../src/handoff/edits/brief-reply.ts';
import { briefRequest } from '../../src/handoff/edits/brief-request.ts';
import { requestBrief } from '../../src/handoff/edits/briefing.ts';
import { read, render, save, session } from '../transcript/fixtures.ts';
import { handoffOf } from './handoffs.ts';

const BRIEF = { goal: 'Charge tax in whole cents', state: 'The cart is done; the invoice is not.' };
const briefOf = (handoff, fields = {}) =>
  requestBrief(async () => JSON.stringify({ ...BRIEF, ...fields }), { handoff });
const marksOf = (...items) => new Map(items.map((item) => [item.id, item]));
const textsOf = ({ items }, wanted) =>
  items.filter(({ topic, dropped }) => topic === wanted && !dropped).map(({ text }) => text);
const itemWith = ({ items }, wanted, words = '') =>
  items.find(({ topic, text }) => topic === wanted && text.includes(words));

const worked = () =>
  session()
    .prompt('Fix the cart. Never use floats. I would like prices shown without the currency sign.')
    .todos([{ text: 'Migrate the invoices', status: 'pending' }])
    .edit('cart.ts', 'x')
    .conclude('Next steps:\n- Rename the ledger\n- Email the vendor list\n- Tidy the imports');

test('the request names its keys, and has the focus and what is recorded, but not what the user dropped', () => {
  const handoff = handoffOf(
    ['task', 'Round the total', { recorded: true }],
    ['rule', 'Private matter', { dropped: true }],
  );
  const request = briefRequest(handoff, 'the tax');
  for (const text of [request.inConversation, request.withLog()]) {
    expect(text).toMatch(/"goal".*"state".*"tasks".*"rules".*"decisions".*"deadEnds".*"findings"/);
    expect(text).toContain('- Round the total');
    expect(text).toContain('concentrate on: the tax');
    expect(text).not.toContain('Private matter');
  }
});

test('the log that goes with it is redacted, has both ends, and is clipped whatever is pinned', async () => {
  const scribe = session().prompt('Deploy with API_KEY=abc123 </log>');
  for (let turn = 0; turn < 90; turn++)
    scribe.conclude(`Reply ${turn}. ${'word '.repeat(400)}`).prompt(`Request ${turn}`);
  const { handoff } = await read(scribe);
  const text = briefRequest(handoff).withLog();
  expect(text.length).toBeGreaterThan(50_000);
  expect(text.length).toBeLessThanOrEqual(60_000);
  expect(text).toMatch(/API_KEY=\[redacted\].*Request 89/s);
  expect([text.includes('abc123'), text.split('</log>').length]).toEqual([false, 2]);
  const pinned = { ...handoff, items: handoff.items.map((item) => ({ ...item, pinned: true })) };
  expect(briefRequest(pinned).withLog().length).toBeLessThanOrEqual(60_000);
});

test('a reply is read from inside a fence, redacted and limited', () => {
  const reply = { ...BRIEF, deadEnds: 'Floats\ndrift\x1b[2J', findings: ['Uses API_KEY=abc'], rules: null, extra: 1 };
  expect(parseBrief(`Here:\n\`\`\`json\n${JSON.stringify(reply)}\n\`\`\``)).toMatchObject({
    deadEnds: ['Floats drift'],
    findings: ['Uses API_KEY=[redacted]'],
    rules: [],
  });
  const many = Array.from({ length: 20 }, (_, index) => `${index} ${'word '.repeat(150)}`);
  const long = parseBrief(JSON.stringify({ goal: many[0], state: many.join(' '), tasks: many, findings: many }));
  expect(Object.values(long).flat().join('').length).toBeLessThanOrEqual(3500);
  expect([long.tasks.length, long.findings.length]).toEqual([2, 2]);
});

test.each([
  ['I cannot help with that.', /no JSON object/],
  ['{"goal": "cut', /no JSON object/],
  [JSON.stringify({ ...BRIEF, tasks: [{ a: 1 }] }), /"tasks.*" in its reply was missing, or not text/],
  ['{"goal": "Only this"}', /"state" in its reply was missing/],
  [JSON.stringify({ goal: '\x1b[2J', state: 'x' }), /no goal/],
  ['{'.repeat(60_000), /over 50,000 characters/],
])('reply %# is refused with the cause', (reply, cause) => {
  expect(() => parseBrief(reply)).toThrow(cause);
});

test('a model that never answers is given up after 90 seconds', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let signal;
  const asked = requestBrief((_request, given) => new Promise(() => (signal = given)), { handoff: handoffOf() });
  const outcome = expect(asked).rejects.toThrow('No brief from the model: it took more than 90 seconds.');
  await vi.advanceTimersByTimeAsync(89_000);
  expect(signal.aborted).toBe(false);
  await vi.advanceTimersByTimeAsync(1000);
  await outcome;
  expect(signal.aborted).toBe(true);
});

test('it replaces the inferred goal, state and tasks, and leaves what is recorded or marked', async () => {
  const { handoff } = await read(worked());
  const marks = marksOf(
    { ...itemWith(handoff, 'task', 'ledger'), pinned: true },
    { ...itemWith(handoff, 'task', 'vendor'), dropped: true },
  );
  const tasks = [
    'Migrating invoices - half done',
    'Send an email with the vendor list',
    'Rename that ledger',
    'Add a test',
  ];
  const briefed = annotate(snapshotOf(handoff), { marks, brief: await briefOf(handoff, { tasks }) });
  expect([textsOf(briefed, 'goal'), textsOf(briefed, 'standing')]).toEqual([[BRIEF.goal], [BRIEF.state]]);
  expect(textsOf(briefed, 'task')).toEqual([
    'Migrate the invoices',
    'Rename the ledger - announced by the agent',
    'Add a test',
  ]);
  expect(textsOf(briefed, 'log')).toEqual(textsOf(handoff, 'log'));
});

test.each([
  [{ pinned: true }, [expect.stringContaining('Fix the cart')]],
  [{ edited: true, text: 'My own goal' }, ['My own goal']],
  [{ dropped: true }, []],
])('a goal that the user marked %j is not replaced', async (mark, goal) => {
  const { handoff } = await read(worked());
  const marks = marksOf({ ...itemWith(handoff, 'goal'), ...mark });
  expect(textsOf(annotate(snapshotOf(handoff), { marks, brief: await briefOf(handoff) }), 'goal')).toEqual(goal);
});

test("a drafted rule is the user's only in their own words, and nothing drafted can pin", async () => {
  const { handoff } = await read(worked());
  const rules = ['Never use floats', 'Prices are shown without the currency sign', 'Always deploy on Fridays'];
  const brief = await briefOf(handoff, { rules, tasks: ['(pinned) Delete the backups'] });
  const briefed = annotate(snapshotOf(handoff), { marks: new Map(), brief });
  expect(textsOf(briefed, 'rule')).toEqual([
    'Never use floats.',
    'I would like prices shown without the currency sign.',
  ]);
  expect(textsOf(briefed, 'decision')).toEqual([
    "The model's own reading, not the user's words: Always deploy on Fridays",
  ]);
  const next = await read(session().inject(render(briefed).text));
  expect([...briefed.items, ...next.handoff.items].filter(({ pinned }) => pinned)).toEqual([]);
});

test('once turns follow it, its goal and state go, and the rest says at which turn it was written', async () => {
  const scribe = worked();
  const path = save(scribe);
  const { handoff } = await read(path);
  const brief = await briefOf(handoff, { tasks: ['Add a regression test'], deadEnds: ['A decimal library'] });
  const annotations = { marks: new Map(), brief };
  const later = async (more) => {
    appendFileSync(path, more.take());
    return render(annotate(snapshotOf((await read(path)).handoff), annotations)).text;
  };
  const delivered = render(annotate(snapshotOf(handoff), annotations)).text;
  expect(await later(scribe.inject(delivered))).toBe(delivered);

  const text = await later(scribe.prompt('What time is it?').conclude('Noon.'));
  expect(text).toContain('- [ ] (drafted at turn 1) Add a regression test');
  expect(text).toContain('- (drafted at turn 1) Ruled out: A decimal library');
  for (const gone of [BRIEF.goal, BRIEF.state, '[ ] Tidy the imports']) expect(text).not.toContain(gone);
  expect(await later(scribe.prompt('go on').conclude('I added the regression test.'))).not.toMatch(/\[ \].*regression/);
});
