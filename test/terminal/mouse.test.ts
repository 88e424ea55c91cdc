import { beforeEach, expect, test, vi } from 'vitest';
import { assemble } from './support/assembly.ts';
import { cellsOf } from './support/emulated.ts';

beforeEach(() => void vi.useFakeTimers());

const report = (code, column, row, final = 'M') => `\x1b[<${code};${column + 1};${row + 1}${final}`;
const press = (column, row) => report(0, column, row);
const drag = (column, row) => report(32, column, row);
const release = (column, row) => report(0, column, row, 'm');
const click = (column, row) => press(column, row) + release(column, row);
const wheelUp = (column, row) => report(64, column, row);

/** The agent has columns 0 to 39. */
function beside(output) {
  const ours = assemble();
  ours.show({ pane: { lines: Array(10).fill('│ the pane') } });
  ours.print(output);
  return ours;
}

test.each([
  ['SGR', '\x1b[?1006h', click(4, 2)],
  ['the original encoding', '', '\x1b[M %#\x1b[M#%#'],
  ['urxvt', '\x1b[?1015h', '\x1b[32;5;3M\x1b[35;5;3M'],
  ['pixels', '\x1b[?1006h\x1b[?1016h', '\x1b[<0;45;50M\x1b[<0;45;50m'],
])('a click reaches an agent that asks for %s', (_, encoding, expected) => {
  const ours = beside(`\x1b[?1000h${encoding}`);
  ours.type(click(4, 2));
  expect(ours.seen.sent).toBe(expected);
});

test.each([
  [1000, ''],
  [1002, drag(5, 2)],
  [1003, drag(5, 2) + report(35, 6, 2)],
])('tracking mode %i is told of only the motion it asked for', (mode, expected) => {
  const ours = beside(`\x1b[?${mode};1006h`);
  ours.type(drag(5, 2), report(35, 6, 2));
  expect(ours.seen.sent).toBe(expected);
});

test("a drag that strays over the pane stays the agent's, at its right edge", () => {
  const ours = beside('\x1b[?1002;1006h');
  ours.type(press(30, 1), drag(50, 2), release(55, 2));
  expect(ours.seen.sent).toBe(press(30, 1) + drag(39, 2) + release(39, 2));
  expect(ours.heard('input')).toEqual([]);
});

test('the pane and the overlay get clicks and the wheel in their own coordinates', () => {
  const ours = beside('\x1b[?1003;1006h');
  ours.type(click(43, 5), report(35, 44, 5), report(65, 40, 0));
  ours.show({ overlay: { lines: [] } });
  ours.type(click(43, 5));
  expect(ours.heard('input')).toEqual([
    { type: 'mouse', action: 'click', on: 'pane', at: { column: 3, row: 5 } },
    { type: 'mouse', action: 'wheel-down', on: 'pane', at: { column: 0, row: 0 } },
    { type: 'mouse', action: 'click', on: 'overlay', at: { column: 43, row: 5 } },
  ]);
  expect(ours.seen.sent).toBe('');
});

test('the click that returns the focus presses nothing in the agent', () => {
  const ours = beside('\x1b[?1002;1006h');
  ours.router.focus = 'host';
  ours.type(click(3, 3));
  expect(ours.heard('agent-clicked')).toHaveLength(1);
  expect(ours.seen.sent).toBe('');
});

const numbered = (from, to) => Array.from({ length: to - from }, (_, line) => `line ${from + line}\r\n`).join('');

test('the wheel scrolls the history, which holds still under new output until a key is typed', () => {
  const ours = beside(numbered(0, 30));
  ours.type(wheelUp(1, 1), wheelUp(1, 1));
  expect(ours.lines()[0]).toMatch(/^line 15 +↑ 6 │ the pane$/);
  ours.print(numbered(30, 35));
  expect(ours.lines()[0]).toMatch(/^line 15 +↑ 11 │ the pane$/);
  ours.type('x');
  expect(ours.lines()[0]).toMatch(/^line 26 +│ the pane$/);
  expect(ours.seen.sent).toBe('x');
});

test('on the alternate screen the wheel is arrow keys, unless the program has turned that off', () => {
  const ours = beside('\x1b[?1049h\x1b[?1h');
  ours.type(wheelUp(1, 1));
  ours.print('\x1b[?1007l');
  ours.type(wheelUp(1, 1));
  expect(ours.seen.sent).toBe('\x1bOA'.repeat(3));
});

test("dragging selects the agent's text alone, with wrapped lines joined", () => {
  const long = 'w'.repeat(45);
  const ours = beside(`first 漢字\r\n${long}\r\nlast line`);
  ours.type(press(7, 0), drag(50, 1), drag(3, 3), release(3, 3));
  expect(ours.heard('selected')).toEqual([`漢字\n${long}\nlast`]);
  expect(cellsOf(ours.terminal)[3]).toMatch(/^(⟨. Inverse⟩){4} line +│ the pane$/);
  ours.type('x');
  expect(cellsOf(ours.terminal).join()).not.toContain('Inverse');
});

test('one click selects nothing, two a word and three the line', () => {
  const ours = beside('see (src/cart.js:12) now');
  for (let clicks = 0; clicks < 3; clicks++) ours.router.receive(click(8, 0));
  expect(ours.heard('selected')).toEqual(['src/cart.js:12', 'see (src/cart.js:12) now']);
});

test('the mark goes when the text under it changes', () => {
  const ours = beside('some words');
  ours.type(press(0, 0), drag(3, 0), release(3, 0));
  ours.print('\rmore');
  expect(cellsOf(ours.terminal)[0]).toMatch(/^more words/);
});
