import { expect, test } from 'vitest';
import { draftPrompt, mergeDraft, parseDraft } from '../../src/handoff/draft.ts';
import { missingFrom } from '../../src/handoff/missing-from.ts';
import { handoffOf } from './handoffs.ts';

test('the prompt has the focus and what is known, but not what the user dropped', () => {
  const prompt = draftPrompt(
    handoffOf(['task', 'Round the total'], ['rule', 'Private matter', { dropped: true }]),
    'the tax',
  );
  expect(prompt).toContain('- Round the total');
  expect(prompt).toContain('concentrate on: the tax');
  expect(prompt).not.toContain('Private matter');
});

test('a draft is read from inside a fence, redacted, and sorted into sections', () => {
  const draft = {
    tasks: ['Add a test'],
    deadEnds: ['Floats\ndrift'],
    mentalModel: 'Uses API_KEY=abc',
    decisions: null,
    extra: 1,
  };
  expect(parseDraft(`Here:\n\`\`\`json\n${JSON.stringify(draft)}\n\`\`\``)).toMatchObject([
    { section: 'A', text: 'Add a test', origin: 'drafted' },
    { section: 'B', text: 'Ruled out: Floats drift' },
    { section: 'E', text: 'Mental model: Uses API_KEY=[redacted]' },
  ]);
});

test.each([
  ['I cannot help with that.', /no JSON object/],
  ['{"tasks": ["cut', /no JSON object/],
  ['{"tasks": [{"a": 1}]}', /"tasks.*" in its reply was not text/],
  ['{"tasks": []}', /nothing to add/],
])('the reply %j is refused with the cause', (reply, cause) => {
  expect(() => parseDraft(reply)).toThrow(cause);
});

test('a draft adds only what is new, after what was extracted', () => {
  const drafted = parseDraft(JSON.stringify({ tasks: ['Rounding the total', 'Add a test'] }));
  const merged = mergeDraft(handoffOf(['task', 'Round the total to cents'], ['reply', 'Hello']), drafted);
  expect(merged.items.map(({ text }) => text)).toEqual(['Round the total to cents', 'Add a test', 'Hello']);
  expect(mergeDraft(merged, drafted)).toEqual(merged);
});

test("beside the agent's summary go the pins, the tasks and what it lost", () => {
  const handoff = handoffOf(
    ['task', 'Round the total'],
    ['rule', 'Keep cents.', { pinned: true }],
    ['rule', 'Use tabs.'],
    ['rule', 'Never edit the migrations'],
    ['changed-file', 'src/a.ts (added): someName'],
    ['changed-file', 'src/b.ts (added)'],
    ['message', 'Please check the refunds'],
  );
  const summary =
    'Round the total. Keep cents; "use tabs".\nEdit the migrations in `src/a.ts`.\nThe user had refunds checked.';
  expect(missingFrom(handoff, summary).items.map(({ text }) => text)).toEqual([
    'Round the total',
    'Keep cents.',
    'Never edit the migrations',
    'src/b.ts (added)',
  ]);
});
