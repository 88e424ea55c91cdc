import { describe, expect, test } from 'vitest';
import { steeringBy } from '../../src/handoff/language/focus.ts';
import { AGENTS, read, render, save, session, trackerOf } from '../transcript/fixtures.ts';

const SUBJECTS = ['refunds', 'styles', 'stock', 'search', 'invoices', 'labels', 'vouchers', 'shipping'];
const proseOn = (subject) => Array.from({ length: 30 }, (_, n) => `Point ${n} on ${subject} holds.`).join('\n');

async function longSession(agent) {
  const scribe = session(agent);
  for (const subject of SUBJECTS)
    scribe
      .prompt(`Mend the ${subject}`)
      .run(`./probe ${subject}`, { output: `${subject} says 42` })
      .conclude(proseOn(subject));
  const tracker = trackerOf(save(scribe));
  await tracker.catchUp();
  return (emphasis) => tracker.handoff({ type: 'no-repository' }, emphasis);
}

test.each([
  ['the refund bug', 'Refunds are wrong', 'wanted'],
  ['keep the details of the bug', 'Keep debugging the details', undefined],
  ['drop the styles, the fonts and the icons', 'Load the fonts', 'unwanted'],
  ['drop the styles, keep the fonts', 'Load the fonts', 'wanted'],
  ['the API but not the styles', 'Load the styles', 'unwanted'],
  ["don't forget the migration", 'I migrated it', 'wanted'],
  ['forget the styles and keep the tax', 'Tax on styles', 'wanted'],
  ['退款', '退款的金额不对', 'wanted'],
])('the focus "%s" makes "%s" %s', (focus, text, steer) => {
  expect(steeringBy(focus, [])(text)).toBe(steer);
});

test('a word that most turns hold singles none out', () => {
  const steerOf = steeringBy(
    'cart refunds',
    SUBJECTS.map((subject) => `Mend the cart's ${subject}`),
  );
  expect(['The cart', 'The refunds'].map(steerOf)).toEqual([undefined, 'wanted']);
});

describe.each(AGENTS)('%s', (agent) => {
  test('a focus keeps an old turn whole, with its steps, at the cost of one that it sets aside', async () => {
    const handoffWith = await longSession(agent);
    const textWith = (focus) => render(handoffWith({ focus }), { budget: 4500 }).text;
    const [plain, steered] = [textWith(), textWith('keep the refunds, drop the vouchers')];
    const holds = (text) =>
      ['refunds says 42', 'Point 15 on refunds', 'on vouchers holds', 'Mend the vouchers'].map((words) =>
        text.includes(words),
      );
    expect([holds(plain), holds(steered)]).toEqual([
      [false, false, true, true],
      [true, true, false, true],
    ]);
    expect(steered.length).toBeLessThanOrEqual(4500);
  });

  test('each cut in the log names its turn, once', async () => {
    const handoff = (await longSession(agent))();
    const { text, fates } = render(handoff, { budget: 4500 });
    const cut = handoff.items.filter(({ id, log }) => log && fates[id] === 'shortened');
    expect(cut.length).toBeGreaterThan(4);
    expect(text.match(/(?<=\[… turn )\d+/g).map(Number)).toEqual(cut.map(({ log }) => log.turn));
  });

  test('so does a long output, whose middle was never kept', async () => {
    const output = Array.from({ length: 900 }, (_, n) => `parcel ${n}`).join('\n');
    expect((await read(session(agent).prompt('List them').run('./parcels', { output }))).text).toContain(
      '\n  [… turn 1]\n',
    );
  });
});

test('the header says once how to read a turn, in the way that its receiver can', async () => {
  const { handoff } = await read(session().prompt('Fix it').conclude('Fixed.'));
  const { sessionId } = handoff.origin;
  const tools = { recall: 'find', readTurns: 'turns' };
  const adviceWith = (options) => render(handoff, options).text.split('… marks a cut.')[1]?.split('\n')[0];
  expect([{}, { tools }, { tools, isForAnother: true }, { briefing: 'For a person.' }].map(adviceWith)).toEqual([
    ` \`handoff-tui transcript ${sessionId} --turn N\` prints a turn whole.`,
    ' turns gives any turn whole by its number, and find searches them all.',
    ` turns, with session "${sessionId}", gives any turn whole by its number, and find searches them all.`,
    undefined,
  ]);
});

test("the agent's look-ups are listed, and are no steps of the log", async () => {
  const scribe = session().prompt('Find it').tool('mcp__handoff__recall', { query: 'parcel' }, { text: 'Found 7' });
  const { handoff, text } = await read(scribe.tool('mcp__handoff__read_turns', { from: 2, to: 4 }));
  expect(handoff.recalls).toMatchObject([{ from: 2, to: 4 }, { query: 'parcel' }]);
  expect(text).not.toMatch(/parcel|Found 7/);
});

test('undoing a second handoff in place takes back its turns, and not those after the first', async () => {
  const scribe = session().prompt('Fix the cart').conclude('Fixed.');
  const compact = (...texts) => {
    scribe.chain({ type: 'system', subtype: 'compact_boundary', compactMetadata: { trigger: 'manual' } });
    for (const text of texts) scribe.user(text, { rowSource: 'hook' });
  };
  const { handoff } = await read(session().prompt('Anything').conclude('Done.'));
  const [first, second] = ['0000000a', '0000000b'].map((id) => render({ ...handoff, items: [] }, { id }).text);
  compact(first);
  scribe.prompt('Add the tax').conclude('Added.');
  compact(second);
  scribe.prompt('Never use red ink').edit('stamp.ts', 'red').conclude('Stamped.');
  compact(first, 'Add the tax');
  const message = { model: '<synthetic>', content: [{ type: 'text', text: 'Added.' }] };
  scribe.chain({ type: 'assistant', madeBy: 'other', message }).prompt('Now the labels');

  const after = await read(scribe);
  expect(after.of('message')).toEqual(['Fix the cart', 'Add the tax', 'Now the labels']);
  expect([after.of('rule'), after.of('changed-file'), after.handoff.received]).toEqual([
    [],
    ['stamp.ts (updated)'],
    ['0000000a'],
  ]);
});
