import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, it } from 'vitest';
import { drawPicker } from '../../src/ui/picker/draw/draw-picker.ts';
import { pickerLayout } from '../../src/ui/picker/picker-view.ts';
import { previewLines } from '../../src/ui/picker/preview-lines.ts';

const text = fc.string({
  unit: fc.constantFrom('word ', 'a', '支付', '🎉', 'é', '👩‍👩‍👧', '…', '/long/path'),
  maxLength: 40,
});

function viewOf({ size, words: [title, snippet, name, query, said], hasMenu }) {
  const entry = {
    kind: 'session',
    id: 'one',
    agent: 'codex',
    directory: `/a\x1b[2J\n${name}`,
    branch: name,
    updatedAt: 0,
  };
  const row = {
    entry,
    title: { text: title, spans: [[0, 0]] },
    snippets: [{ text: snippet, spans: [], voice: 'user' }],
  };
  const { preview } = pickerLayout(size);
  const passages = query ? [{ turn: 12, role: 'output', text: `${title}\n${snippet}`, spans: [] }] : [];
  return {
    ...{ size, index: 1, matching: 30, total: 12_345, marked: ['one'], canAdd: true, now: 1e9 },
    query: { text: query, cursor: query.length },
    rows: Array(30).fill(row),
    preview: previewLines({ passages, handoff: snippet, words: ['word'] }, preview).slice(0, preview.rows),
    menu: hasMenu
      ? { title, index: 8, options: Array(9).fill({ label: 'Review, then start it afresh', key: 'ctrl+s' }) }
      : undefined,
    indexing: { isWorking: true, done: 1, total: 2, skipped: [] },
    message: said ? { tone: 'warning', text: said } : undefined,
  };
}

it('fills a terminal of any size exactly, whatever the text', () => {
  const size = fc.record({ columns: fc.integer({ min: 24, max: 220 }), rows: fc.integer({ min: 8, max: 50 }) });
  const cases = fc.record({ size, words: fc.array(text, { minLength: 5, maxLength: 5 }), hasMenu: fc.boolean() });
  const property = fc.property(cases, (given) => {
    const { lines, cursor } = drawPicker(viewOf(given));
    expect(lines.map((line) => stringWidth(line))).toEqual(Array(given.size.rows).fill(given.size.columns));
    expect(lines.join('')).not.toContain('\x1b[2J');
    expect(cursor?.column ?? 0).toBeLessThan(given.size.columns - 2);
  });
  fc.assert(property, { seed: 5, numRuns: 80 });
});

it('underlines a match, and puts a target where its row is', () => {
  const view = viewOf({ size: { columns: 80, rows: 24 }, words: ['Mend the cart', 'A snippet', 'shop', 'cart', ''] });
  view.rows[2] = { ...view.rows[2], title: { text: 'The third cart', spans: [[10, 14]] } };
  const { lines, targets } = drawPicker(view);
  const line = lines[targets.find(({ id }) => id === 'row 2').row];
  expect(stripVTControlCharacters(line.split('\x1b[4m')[0])).toMatch(/The third $/);
});

it('cuts each passage to the lines round its match, so that several are in view', () => {
  const text = 'one\ntwo\nthree\nthe cart\nfive\nsix';
  const passages = [3, 8].map((turn) => ({ turn, role: 'agent', text, spans: [[18, 22]] }));
  const lines = previewLines({ passages, handoff: '', words: [] }, { columns: 40, rows: 8 });
  const shown = lines.map(({ runs }) => runs.map((run) => (run.looks.includes('match') ? `[${run.text}]` : run.text)));
  expect(shown.map((line) => line.join(''))).toEqual(
    [3, 8].flatMap((turn) => [`Turn ${turn} · the agent`, '  three', '  the [cart]', '  five']),
  );
});
