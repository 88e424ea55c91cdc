import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { changesSince } from '../../src/handoff/changes.ts';
import { snapshotOf } from '../../src/handoff/edits/annotations.ts';
import { Journal } from '../../src/handoff/edits/journal.ts';
import { maskValue } from '../../src/secrets/own-rules.ts';
import { likeliestSecret } from '../../src/ui/review/masking.ts';
import { Review } from '../../src/ui/review/review.ts';
import { ReviewDocument } from '../../src/ui/review/review-document.ts';
import { handoffOf } from '../handoff/handoffs.ts';
import { read, save, session, trackerOf } from '../transcript/fixtures.ts';

const SIZE = { columns: 80, rows: 24 };
const SETTINGS = { budget: 20_000, addedBudget: 9500, root: '/root', codexHandoverDir: 'auto' };
const WORK = [
  ['goal', 'Fix the cart'],
  ['standing', 'Begun'],
  ...['Round it', 'Test it', 'Ship it'].map((text) => ['task', text]),
  ['rule', 'Never use floats'],
  ['decision', 'Cents, since floats drift', { origin: 'drafted' }],
];

function reviewOf(handoff, { name = randomUUID(), ...source } = {}) {
  const journal = Journal.ofSession(name);
  const document = new ReviewDocument({
    snapshot: snapshotOf(handoff),
    journal,
    settings: SETTINGS,
    madeAt: new Date(),
    ...source,
  });
  const review = new Review(document);
  const view = () => review.view(SIZE);
  return {
    ...{ document, view, name },
    /** A list is text to paste. Resolves to what the last key asked for. */
    async press(...keys) {
      let request;
      for (const key of keys) {
        const input = Array.isArray(key) ? { type: 'paste', text: key[0] } : { type: 'key', name: key };
        request = await review.handle(input, SIZE);
      }
      return request;
    },
    rows: () => view().rows.map(({ text, tags }) => [text, ...tags].join(' | ')),
    current: () => [...view().header, ...view().rows].find(({ id }) => id === view().cursor)?.text,
    text: () => document.revision.rendering.text,
  };
}

describe('the header', () => {
  test('is reached by single steps only, and its items can be pinned there', async () => {
    const { press, current, text } = reviewOf(handoffOf(...WORK));
    await press('pageup', 'g');
    expect(current()).toBe('Round it');
    await press('k', 'k', 'k', 'p');
    expect(text()).toContain('> Goal: (pinned) Fix the cart');
    await press('j', 'j');
    expect(current()).toBe('Round it');
  });

  test('can be written where it is empty, and is then edited like any other', async () => {
    const { press, text } = reviewOf(handoffOf());
    await press('o', ['Sell'], 'enter', 'O', ['Shut'], 'enter', 'o', [' pears'], 'enter');
    expect(text()).toContain('> Goal: Sell pears\n> Where it stands: Shut\n');
  });
});

describe('a selection', () => {
  test('is moved together, stays selected, and each move is one undo', async () => {
    const { press, rows, view } = reviewOf(handoffOf(...WORK));
    await press('shift+down', '>', '>');
    expect([view().section, view().selected, rows()]).toEqual(['C', 2, ['Round it | edited', 'Test it | edited']]);
    await press('u', 'u', 'escape', 'left', 'left');
    expect(rows()).toEqual(['Round it | inferred', 'Test it | inferred', 'Ship it | inferred']);
  });

  test('is pinned whole unless all of it is pinned, and a tick is none', async () => {
    const { press, view } = reviewOf(handoffOf(...WORK));
    const pins = () => view().rows.map(({ isPinned }) => isPinned);
    await press('m', 'j', 'p');
    expect(pins()).toEqual([false, true, false]);
    await press('V', 'j', 'p');
    expect(pins()).toEqual([false, true, true]);
    await press('V', 'k', 'p');
    expect(pins()).toEqual([false, false, false]);
  });
});

test('Esc ends a selection, then a filter, and only then the review; Enter in a filter hands nothing off', async () => {
  const { press, rows, current } = reviewOf(handoffOf(...WORK));
  expect(await press('/', ['FLOATS'], 'down', 'enter')).toBeUndefined();
  expect(rows()).toEqual(['Never use floats', "Cents, since floats drift | the model's"]);
  expect([await press('V', 'escape'), await press('escape'), current()]).toEqual([
    undefined,
    undefined,
    'Cents, since floats drift',
  ]);
  expect([await press('escape'), await press('V', 'ctrl+c')]).toEqual(['cancel', 'cancel']);
});

test("a reason that is made a rule becomes the user's, and is no longer the model's", async () => {
  const { press, text } = reviewOf(handoffOf(...WORK));
  await press('tab', 'j', 'R');
  expect(text()).toContain('**From the user**\n- Never use floats\n- (pinned) Cents, since floats drift\n\n## C.');
});

test('a message that is moved takes nothing of the goal with it', async () => {
  const { press, text } = reviewOf((await read(session().prompt('Fix the cart').conclude('Fixed.'))).handoff);
  await press('left', 'G', 'l', 'j', '>');
  expect(text()).toMatch(/> Goal: Fix the cart\n[\s\S]*- \[ \] Fix the cart\n/);
});

test('a turn that is kept whole stays so, in order, and its pins move to no later run of its command', async () => {
  const scribe = session()
    .prompt('Fix it')
    .run('make', { output: 'first' })
    .say('Again.')
    .run('make all')
    .conclude('Fixed.');
  for (const name of 'abc') scribe.prompt(`Change ${name}`).conclude('Changed.');
  const tracker = trackerOf(save(scribe.prompt('Build').run('make', { output: 'second' })));
  await tracker.catchUp();
  const snapshotWith = (emphasis) => snapshotOf(tracker.handoff({ type: 'no-repository' }, emphasis));
  const { press, text } = reviewOf(snapshotWith().handoff, { read: async (emphasis) => snapshotWith(emphasis) });
  expect(text()).not.toContain('-> first');
  await press('left', 'G', 'k', 'k', 'k', 'k', 'p');
  expect(text()).toContain(
    'Fix it\n- (pinned) $ make -> first\n- Agent: (pinned) Again.\n- (pinned) $ make all\n- Agent, after',
  );
  expect(text()).toContain('\n- $ make -> second');
  await press('p');
  expect(text()).not.toMatch(/pinned|-> first/);
});

test('a changed budget lasts for the conversation, but not one for what is only added to it', async () => {
  const { press, name } = reviewOf(handoffOf(...WORK));
  await press('+');
  await reviewOf(handoffOf(...WORK), { name, purpose: 'supplement' }).press('-');
  const budgetFor = (purpose) => reviewOf(handoffOf(), { name, purpose }).document.budget;
  expect([budgetFor('continue'), budgetFor('supplement')]).toEqual([25_000, 9500]);
});

describe('changes', () => {
  const check = (verdict) => ({ check: { command: 'make', verdict, filesChangedSince: 0 } });
  const drafted = { origin: 'drafted' };

  test('a reworded draft, a mended check and a new goal have changed, and are not new beside gone', () => {
    const last = handoffOf(
      ['goal', 'Fix'],
      ['task', 'Migrate the stored vouchers', drafted],
      ['failure', 'make failed', check('failed')],
      ['rule', 'No floats'],
    );
    const now = handoffOf(
      ['rule', 'No floats'],
      ['goal', 'Ship'],
      ['check', 'make passed', check('passed')],
      ['task', 'Migrate stored vouchers', drafted],
      ['task', 'Wax it'],
    );
    const { byId, gone } = changesSince(last, now);
    expect([gone, now.items.map(({ id }) => byId.get(id))]).toEqual([
      [],
      ['changed', 'new', undefined, 'changed', 'changed'],
    ]);
  });

  test('what is gone is listed, and Space brings it back', async () => {
    const { press, rows, text } = reviewOf(handoffOf(), { last: handoffOf(['rule', 'No floats']) });
    await press('f');
    expect(rows()).toEqual(['No floats | gone']);
    await press('space');
    expect([rows(), text().includes('- No floats')]).toEqual([[], true]);
  });
});

describe('masking', () => {
  test('suggests the word that looks most like a secret', () => {
    expect(likeliestSecret('See src/v2/long-file-name.ts, as "k9Xw2mQ7pL". Then utf8.')).toBe('k9Xw2mQ7pL');
  });

  test('keeps each mark on its item, and no undo brings the value back', async () => {
    const tracker = trackerOf(
      save(session().prompt('Fix it. Never ping zq7wombat. Always greet zq7wombat first.').conclude('Fixed.')),
    );
    const readAnew = () => tracker.catchUp().then(() => snapshotOf(tracker.handoff({ type: 'no-repository' })));
    const { press, document, rows, text } = reviewOf((await readAnew()).handoff, { read: readAnew });
    await press('tab', 'space', 'j', 'p', 'p');
    maskValue('zq7wombat');
    await document.redactAnew();
    await press('u');
    expect(rows()).toEqual(['Never ping [redacted]. | dropped', 'Always greet [redacted] first. | pinned']);
    expect(text()).not.toContain('wombat');
  });
});
