import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOutLists } from '../../components/pane/lay-out-lists.ts';
import { snapshotOf } from '../../src/handoff/edits/annotations.ts';
import { resumingWithUs } from '../../src/hosts/wrapper/launch/resume-hint.ts';
import { fittedLines, fittedPath } from '../../src/ui/kit/fitting.ts';
import { listsOf } from '../../src/ui/pane/entries.ts';
import { gaugesOf } from '../../src/ui/pane/gauges.ts';
import { overviewOf } from '../../src/ui/pane/overview.ts';
import { handoffOf } from '../handoff/handoffs.ts';

const PATH = 'src/shop/checkout/codes/apply.ts';

test.each([
  [PATH, 40, PATH],
  [PATH, 30, 'src/…/checkout/codes/apply.ts'],
  [PATH, 16, 'src/…/apply.ts'],
  [PATH, 11, '…/apply.ts'],
  [PATH, 4, 'apply.ts'],
  ['C:\\work\\shop\\apply.ts', 15, 'C:\\…\\apply.ts'],
  ['/home/dev/店舗/会計.ts', 15, '/…/店舗/会計.ts'],
])('%s in %i cells is %s', (path, width, fitted) => {
  expect(fittedPath(path, width)).toBe(fitted);
});

test("in a sentence, a path gives way first, and no cut falls within a file's name", () => {
  expect(fittedLines(`Round it in ${PATH}`, 30, 1)).toEqual(['Round it in src/…/apply.ts']);
  expect(fittedLines('Document all the codes in README.md', 30, 1)).toEqual(['Document all the codes in…']);
});

test('a rule that the budget would lose is named at the top, and heads its list', () => {
  const rules = Array.from({ length: 12 }, (_, n) => [
    'rule',
    `Never touch module ${n}, ${'whatever happens '.repeat(6)}`,
  ]);
  const settings = { budget: 20_000, root: '/root', codexHandoverDir: 'auto' };
  const overviewWith = (budget) =>
    overviewOf(snapshotOf(handoffOf(...rules)), { marks: new Map(), budget }, { settings });
  expect(gaugesOf(overviewWith(), {}).verdict.text).toBe('Keeps every task and rule');
  const session = overviewWith(1500);
  expect(gaugesOf(session, {}).verdict).toEqual({
    tone: 'warning',
    text: expect.stringMatching(/^Would lose \d+ rules$/),
  });
  const { entries } = listsOf({ session, running: [], archive: [] }, [], 0).find(({ title }) => title === 'Rules');
  expect([entries[0].marker, entries.at(-1).marker]).toEqual(['!', '·']);
});

test('the lists never overflow, the work comes first, and the cursor is never on a hidden list', () => {
  const anyList = fc.record({
    claim: fc.constantFrom('prose', 'work', 'rest'),
    count: fc.integer({ min: 1, max: 12 }),
  });
  const property = fc.property(
    fc.array(anyList, { minLength: 1, maxLength: 8 }),
    fc.integer({ min: 16, max: 60 }),
    (shapes, height) => {
      const lists = shapes.map(({ claim, count }, list) => ({
        ...{ claim, title: `List ${list}`, total: count },
        entries: Array.from({ length: count }, (_, n) => ({
          id: `${list} ${n}`,
          marker: '·',
          text: 'word '.repeat(4 * n),
        })),
      }));
      const laidOut = layOutLists(lists, { width: 32, height, selected: lists.at(-1).entries[0].id });
      expect(laidOut.reduce((sum, { rows, hasGapAbove }) => sum + 1 + rows + hasGapAbove, 0)).toBeLessThanOrEqual(
        height,
      );
      const withRows = laidOut.filter(({ rows }) => rows > 0).map(({ list }) => list);
      expect(withRows).toEqual(
        expect.arrayContaining([...lists.filter(({ claim }) => claim !== 'rest'), lists.at(-1)]),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  ['Claude Code', 'claude --worktree tax --resume "my work"', 'handoff-tui claude --worktree tax --resume "my work"'],
  ['Codex', 'Or run codex resume --all and select it.', 'Or run handoff-tui codex resume --all and select it.'],
  ['Codex', 'handoff-tui codex resume 7', 'handoff-tui codex resume 7'],
  ['OpenCode', '  Continue  opencode -s ses_7', '  Continue  handoff-tui opencode -s ses_7'],
  ['Gemini CLI', '│ gemini --resume 7              │', '│ handoff-tui gemini --resume 7  │'],
  ['Codex', 'You can resume codex later', 'You can resume codex later'],
])("%s's last words %j become %j", (name, line, reworded) => {
  expect(resumingWithUs(line, { name, isAgent: true })).toBe(reworded);
});
