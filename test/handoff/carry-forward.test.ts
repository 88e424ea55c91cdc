import { appendFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CONTINUE_PROMPT } from '../../src/handoff/continue-prompt.ts';
import { Journal } from '../../src/handoff/edits/journal.ts';
import { applyMarks } from '../../src/handoff/edits/marks.ts';
import { splitIntoParts } from '../../src/transcript/parts.ts';
import { AGENTS, read, render, save, session } from '../transcript/fixtures.ts';
import { anyHandoff } from './handoffs.ts';

const ID = '0badf00d';
const PIN = { id: 'added-1', section: 'B', kind: 'rule', text: 'Ask before deploying', origin: 'added', pinned: true };
const ADDED_TASK = { id: 'added-2', section: 'A', kind: 'task', text: 'Renew the certificate', origin: 'added' };

const marksOf = (...items) => new Map(items.map((item) => [item.id, item]));
const itemWith = (handoff, words) => handoff.items.find(({ text, kind }) => kind === 'task' && text.includes(words));
const logged = (handoff, words) => handoff.items.find(({ text, log }) => log && text.includes(words));
const body = (text) => text.replace(/^> (?:from|Transcript|Directory).*\n|(?<=handoff-tui transcript )\S+/gm, '');

function firstSession(agent) {
  const scribe = session(agent).prompt('Fix the cart. Never use floats.').read('tax.ts', 'x');
  scribe.edit('cart.ts', 'function roundToCents() {}').run('npm test', { exitCode: 1, output: 'FAIL rounding' });
  scribe.todos([
    { text: 'Migrate the invoices', status: 'in_progress' },
    { text: 'Update the README', status: 'pending' },
  ]);
  return scribe
    .conclude('I chose integer cents because floats drift.')
    .prompt('Look at the refunds')
    .read('tax.ts', 'x')
    .conclude('Refunds look fine.');
}

describe.each(AGENTS)('%s', (agent) => {
  test.each([
    ['with the earlier transcripts', true, true],
    ['with the marks alone', false, true],
    ['from the text alone', false, false],
  ])('the tenth handoff says what the first did, %s', async (_name, keepsTranscripts, keepsMarks) => {
    const paths = [save(firstSession(agent))];
    const { handoff } = await read(paths[0]);
    const marks = marksOf(
      PIN,
      ADDED_TASK,
      { ...itemWith(handoff, 'README'), dropped: true },
      { ...logged(handoff, 'I chose'), text: 'Cents, as agreed', edited: true },
    );
    const texts = [render(applyMarks(handoff, marks), { id: ID }).text];
    while (texts.length < 10) {
      const path = save(session(agent).inject(texts.at(-1)).prompt(CONTINUE_PROMPT).conclude('OK.'));
      const next = await read(path, { earlier: keepsTranscripts ? [...paths] : paths.map((old) => `${old}.gone`) });
      texts.push(render(applyMarks(next.handoff, keepsMarks ? marks : new Map()), { id: ID }).text);
      paths.push(path);
    }
    const last = texts.at(-1);
    const facts = [
      'Goal: Look at the refunds',
      'Began with: Fix the cart.',
      'Turn 1. User: Fix the cart.',
      'User: Look at the refunds',
      '(in progress) Migrate the invoices',
      ADDED_TASK.text,
      '(pinned) Ask before deploying',
      '- Never use floats.',
      'Cents, as agreed',
      'cart.ts (updated)',
      'Read: tax.ts',
      'Get this to pass',
      '“FAIL rounding”',
      '# Session handoff',
    ];
    expect(facts.filter((fact) => last.split(fact).length !== 2)).toEqual([]);
    expect(last).not.toMatch(/README|Continue from/);
    expect(body(last)).toBe(body(texts[1]).replace('- Agent: OK.\n', '- Agent: OK.\n'.repeat(9)));
  });

  test.each([true, false])(
    'over ten handoffs with work between, turns run on and nothing finished returns (transcripts: %s)',
    async (keeps) => {
      const paths = [];
      const whole = session(agent);
      let text;
      const work = (scribe, round) =>
        round === 0
          ? scribe
              .prompt('Fix the cart. Never use floats. TODO: rotate the key. TODO: translate the help.')
              .conclude('Noted.')
          : scribe
              .prompt(`Change module ${round}`)
              .edit(`m${round}.ts`, 'x')
              .conclude(round === 3 ? 'I rotated the key.' : `Changed ${round}.`);
      for (let round = 0; round < 10; round++) {
        const path = save(work(text ? session(agent).inject(text) : session(agent), round));
        work(whole, round);
        text = (await read(path, { earlier: keeps ? [...paths] : [] })).text;
        paths.push(path);
      }
      expect(body(text)).toBe(body((await read(whole)).text));
      expect(text).toContain('Turn 10 (current). User: Change module 9');
      expect(text.match(/^- \[ \] .*/gm)).toEqual(['- [ ] translate the help - noted by the user']);
    },
  );

  test.each([true, false])('carried work ends when it is done (earlier transcript at hand: %s)', async (hasEarlier) => {
    const first = save(firstSession(agent));
    const { handoff } = await read(first);
    const marks = marksOf(ADDED_TASK, {
      ...itemWith(handoff, 'README'),
      text: 'Update the README examples',
      edited: true,
    });
    const scribe = session(agent)
      .inject(render(applyMarks(handoff, marks)).text)
      .prompt(CONTINUE_PROMPT)
      .run('npm test');
    scribe
      .todos([{ text: 'Migrate invoices', status: 'completed' }])
      .conclude('I renewed the certificate, and updated the README examples.');
    const next = applyMarks((await read(scribe, { earlier: hasEarlier ? [first] : [] })).handoff, marks);
    expect(next.items.filter(({ kind }) => kind === 'task' || kind === 'failure')).toEqual([]);
  });

  test('a native compaction loses nothing', async () => {
    const scribe = firstSession(agent);
    const path = save(scribe);
    const before = await read(path);
    appendFileSync(path, scribe.compact(`A summary that quotes\n${render(before.handoff, { id: ID }).text}`).take());
    const after = await read(path);
    expect(after.handoff.items).toEqual(before.handoff.items);
    expect(after.status.received).toEqual([]);
  });

  test("after the user's own /clear, their next request is the goal and the rules stay", async () => {
    const { text } = render((await read(firstSession(agent))).handoff, { purpose: 'background' });
    expect((await read(session(agent).inject(text))).of('goal')).toEqual([]);
    const { of } = await read(session(agent).inject(text).prompt('Write the release notes'));
    expect([of('goal'), of('latest'), of('rule')]).toEqual([['Write the release notes'], [], ['Never use floats.']]);
  });

  test('the same holds when that handoff is recorded after the request that it came with', async () => {
    const first = save(firstSession(agent));
    const { text } = render((await read(first)).handoff, { purpose: 'background' });
    for (const earlier of [[], [first]]) {
      const scribe = session(agent)
        .prompt('Write the release notes')
        .inject(text)
        .conclude('Written.')
        .prompt('Shorter');
      expect((await read(scribe, { earlier })).of('goal')).toEqual([
        'Shorter (turn 4). That follows on from “Write the release notes” (turn 3).',
      ]);
    }
  });

  test.each([true, false])('background sets no goal and leaves no task (transcript at hand: %s)', async (isAtHand) => {
    const scribe = firstSession(agent).prompt('TODO: rotate the key. Then commit it.');
    const first = save(scribe.conclude("Next, I'll archive the orders."));
    const old = await read(first);
    expect(old.tasks).toHaveLength(6);
    const { text } = render(old.handoff, { purpose: 'background' });
    const earlier = isAtHand ? [first] : [];

    const waiting = await read(session(agent).inject(text), { earlier });
    expect([waiting.tasks, waiting.of('goal'), waiting.of('standing')]).toEqual([[], [], []]);
    const next = session(agent).inject(text).prompt('Write the notes. TODO: proofread them.').conclude('Written.');
    const { tasks, of } = await read(next, { earlier });
    expect([tasks, of('opening'), of('rule')]).toEqual([['proofread them'], [], ['Never use floats.']]);
    expect(of('goal')).toEqual(['Write the notes. TODO: proofread them.']);
  });

  test('of a reference, nothing stays but that it was given', async () => {
    const { handoff } = await read(firstSession(agent));
    const { text } = render(handoff, { purpose: 'reference', id: ID });
    const work = (scribe) => scribe.prompt('Write the notes').conclude('Written.');
    const given = await read(work(session(agent).inject(text)));
    const alone = await read(work(session(agent)));
    expect(given.status.received).toEqual([{ id: ID, characters: text.length }]);
    expect(body(given.text).replace(`- Given as reference: session ${handoff.origin.sessionId}.\n\n`, '')).toBe(
      body(alone.text),
    );
  });

  test("another session's handoff adds its tasks to a conversation, and leaves that one's goal", async () => {
    const { text } = await read(firstSession(agent));
    const { of, tasks } = await read(session(agent).prompt('Write the notes').conclude('Written.').inject(text));
    expect([of('goal'), of('latest')]).toEqual([['Write the notes'], []]);
    expect(tasks).toContain('Update the README');
  });

  test("a pasted handoff is received, and only what was typed round it is the user's", async () => {
    const { text } = render((await read(firstSession(agent))).handoff, { id: ID });
    const { status, of } = await read(session(agent).prompt(`${text.replaceAll('\n', '\r\n')}\nStart with the README`));
    expect(status.received).toEqual([{ id: ID, characters: text.length }]);
    expect(of('message')).toEqual(['Fix the cart. Never use floats.', 'Look at the refunds', 'Start with the README']);
  });

  test('parts arrive in any order, and count only when all are there', async () => {
    const property = fc.asyncProperty(
      anyHandoff(),
      fc.integer({ min: 200, max: 4000 }),
      fc.nat(),
      async (handoff, limit, turn) => {
        const { text } = render(handoff, { id: ID, budget: Infinity });
        const parts = splitIntoParts(text, ID, limit);
        expect(parts.filter((part) => part.length > limit || !part.isWellFormed())).toEqual([]);
        const [late, ...early] = parts.map((_, index) => parts[(turn + parts.length - index) % parts.length]);
        const scribe = session(agent).prompt('Hello');
        for (const part of early) scribe.inject(part);
        const path = save(scribe);
        expect((await read(path)).status.received).toEqual([]);
        appendFileSync(path, scribe.inject(late).take());
        expect((await read(path)).status.received).toEqual([{ id: ID, characters: text.length }]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

test.each([
  ['in place of the conversation', (scribe, text) => scribe.user(text, { rowSource: 'hook' })],
  [
    'as a note',
    (scribe, text) => scribe.user(`<system-reminder>A note:\n${text}\n</system-reminder>`, { isMeta: true }),
  ],
  ['as a reminder on a prompt', (scribe, text) => scribe.user(`<system-reminder>${text}\n</system-reminder>`)],
])("a session's own handoff, delivered %s, is confirmed and changes nothing", async (_name, deliver) => {
  const scribe = firstSession('claude');
  const path = save(scribe);
  const before = await read(path);
  const { text } = render(before.handoff, { id: ID });
  appendFileSync(path, deliver(scribe, text).take());
  const after = await read(path);
  expect(after.status).toMatchObject({
    received: [{ id: ID, characters: text.length }],
    activity: before.status.activity,
  });
  expect(after.handoff.items).toEqual(before.handoff.items);
});

test("after the user's own /clear, their pins go along, and the tasks that they added do not", () => {
  const cleared = Journal.ofSession('cleared');
  cleared.changeMarks({ set: [PIN, ADDED_TASK], unset: [] });
  const [ours, theirs] = ['after-our-clear', 'after-their-clear'].map(Journal.ofSession);
  ours.continueFrom(cleared, '/t/cleared.jsonl');
  theirs.continueFrom(cleared, '/t/cleared.jsonl', true);
  expect([[...ours.marks.values()], [...theirs.marks.values()]]).toEqual([[PIN, ADDED_TASK], [PIN]]);
});

test('a handoff that was cut short is reported with the length that arrived', async () => {
  const { text } = render((await read(firstSession('claude'))).handoff, { id: ID });
  expect((await read(session().inject(text.slice(0, 200)))).status.received).toEqual([
    { id: ID, characters: text.slice(0, 200).trimEnd().length },
  ]);
});

test('a pinned task that is finished stays, ticked; a pinned message stays pinned as it grows older', async () => {
  const scribe = firstSession('claude');
  const path = save(scribe);
  const { handoff } = await read(path);
  const marks = marksOf(
    ...[itemWith(handoff, 'Migrate'), logged(handoff, 'Look at')].map((item) => ({
      ...item,
      pinned: true,
    })),
  );
  appendFileSync(
    path,
    scribe
      .prompt('Go for the invoices')
      .todos([{ text: 'Migrate the invoices', status: 'completed' }])
      .conclude('Done.')
      .take(),
  );
  const { text } = render(applyMarks((await read(path)).handoff, marks));
  expect(text).toContain('- [x] (pinned) Migrate the invoices');
  expect(text).toContain('\nTurn 2. User: (pinned) Look at the refunds');
});

test('a pinned step that merely lapses is not ticked off', async () => {
  const scribe = session().prompt('Fix it').conclude("Next, I'll migrate the invoices.");
  const path = save(scribe);
  const marks = marksOf({ ...itemWith((await read(path)).handoff, 'Migrate'), pinned: true });
  for (const name of 'abcd') scribe.prompt(`Change ${name}.ts`).edit(`${name}.ts`, 'x').conclude('Done.');
  appendFileSync(path, scribe.take());
  const { handoff, tasks } = await read(path);
  expect(tasks).toEqual([]);
  expect(render(applyMarks(handoff, marks)).text).toContain('- [ ] (pinned) Migrate the invoices');
});

test('a dropped or reworded rule leaves the messages that it came from, but empties none', async () => {
  const scribe = session().prompt('Fix the cart. Never use floats.').conclude('Fixed.');
  scribe.prompt('Add coupons. Always ask first.').conclude('Added.').prompt('Avoid the old endpoint.');
  const { handoff } = await read(scribe);
  const rule = (words) => handoff.items.find(({ kind, text }) => kind === 'rule' && text.includes(words));
  const marks = marksOf(
    { ...rule('floats'), dropped: true },
    { ...rule('ask first'), text: 'Ask only before deleting.', edited: true },
    { ...rule('endpoint'), dropped: true },
  );
  const { text } = render(applyMarks(handoff, marks));
  expect(text).not.toMatch(/floats|ask first/);
  for (const kept of [
    'Began with: Fix the cart. […]',
    'Goal: Add coupons. […]',
    'Latest instruction: Avoid the old endpoint.',
  ])
    expect(text).toContain(kept);
});
