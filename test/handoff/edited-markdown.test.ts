import fc from 'fast-check';
import { expect, test } from 'vitest';
import { marksFromMarkdown } from '../../src/handoff/edits/edited-markdown.ts';
import { applyMarks } from '../../src/handoff/edits/marks.ts';
import { inPrintedOrder } from '../../src/handoff/render/render.ts';
import { render } from '../transcript/fixtures.ts';
import { anyHandoff, handoffOf } from './handoffs.ts';

const HANDOFF = handoffOf(
  ['goal', 'Fix the cart'],
  ['task', 'Round the total to cents'],
  ['task', 'Update the README'],
  ['rule', 'Never use floats'],
  ['message', 'First line\nsecond line'],
);

function marksAfter(edit, handoff = HANDOFF, budget = 9500) {
  const rendering = render(handoff, { budget });
  return marksFromMarkdown(handoff, rendering, edit(rendering.text));
}

const withMarks = (handoff, marks) => applyMarks(handoff, new Map(marks.map((mark) => [mark.id, mark])));

test('saving without a change marks nothing, at any budget and as any editor saves it', () => {
  const savings = [
    (text) => `${text}\n`,
    (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
    (text) => text.replace(/ +$/gm, ''),
    (text) => text.replaceAll(' ', '\u00a0'),
    (text) => text.replaceAll('\n', ' \n'),
    (text) => text.replace(/^- /gm, '* ').replace(/^ {2}/gm, '\t'),
    (text) => text.replace(/^(## .*)$/gm, '\n$1\n'),
  ];
  const property = fc.property(
    anyHandoff(),
    fc.integer({ min: 1000, max: 30_000 }),
    fc.constantFrom(...savings),
    (handoff, budget, saved) => {
      expect(marksAfter(saved, handoff, budget)).toEqual([]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('whatever is dropped, reworded or pinned in the editor, the marks render to the text that was saved', () => {
  const changes = [
    (item) => item,
    (item) => ({ ...item, dropped: true }),
    (item) => ({ ...item, pinned: true }),
    (item) => ({ ...item, text: `${item.text} too` }),
  ];
  const property = fc.property(
    anyHandoff(),
    fc.array(fc.constantFrom(...changes), { minLength: 1 }),
    (handoff, chosen) => {
      const wanted = { ...handoff, items: handoff.items.map((item, index) => chosen[index % chosen.length](item)) };
      const marks = marksAfter(() => render(wanted, { budget: Infinity }).text, handoff, Infinity);
      const essence = ({ items }) =>
        inPrintedOrder(items)
          .map(({ section, text, pinned }) => `${section} ${Boolean(pinned)} ${text}`)
          .sort();
      expect(essence(withMarks(handoff, marks))).toEqual(essence(wanted));
    },
  );
  fc.assert(property, { seed: 2, numRuns: 100 });
});

test.each([
  [
    'a rewording',
    ['to cents', 'to whole cents'],
    { text: 'Round the total to whole cents', edited: true, origin: 'extracted' },
  ],
  ['a new goal', ['Fix the cart', 'Ship it'], { kind: 'goal', text: 'Ship it', edited: true }],
  ['a deleted line', ['- [ ] Update the README\n', ''], { text: 'Update the README', dropped: true }],
  ['a ticked box', ['[ ] Update', '[x] Update'], { text: 'Update the README', dropped: true }],
  ['a pin', ['- Never', '- (pinned) Never'], { text: 'Never use floats', pinned: true }],
  [
    'a new task',
    ['README\n', 'README\n- Call the bank\n'],
    { section: 'A', kind: 'task', text: 'Call the bank', origin: 'added' },
  ],
  [
    'a bare line in an empty section',
    ['In-flight\nNone.', 'In-flight\nToken: API_KEY=abc'],
    { section: 'D', text: 'Token: API_KEY=[redacted]' },
  ],
  [
    'a line typed into the header',
    ['> Directory', '> Ask before deploying\n> Directory'],
    { section: 'B', text: 'Ask before deploying' },
  ],
])('%s makes one mark', (_name, [before, after], mark) => {
  expect(marksAfter((text) => text.replace(before, after))).toMatchObject([mark]);
});

test('an item can be moved to another section, but deleting a heading moves nothing', () => {
  const moved = marksAfter((text) =>
    text.replace('- Never use floats\n', '').replace('README\n', 'README\n- Never use floats\n'),
  );
  expect(withMarks(HANDOFF, moved).items.find(({ text }) => text === 'Never use floats')).toMatchObject({
    section: 'A',
    kind: 'task',
  });
  expect(marksAfter((text) => text.replace('## B. Why\n**From the user**\n', ''))).toEqual([]);
});

test('an emptied file changes nothing, and says why', () => {
  expect(() => marksAfter(() => '')).toThrow(/none of the headings.*nothing was changed/);
});
