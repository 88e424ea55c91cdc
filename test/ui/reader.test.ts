import { appendFileSync, rmSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { describe, expect, it } from 'vitest';
import { loadSettings } from '../../src/agents/settings.ts';
import { readingFunctions } from '../../src/search/process/reading-functions.ts';
import { textOf, wrapParagraph } from '../../src/ui/drawing/runs.ts';
import { drawReader } from '../../src/ui/reader/draw-reader.ts';
import { proseOf } from '../../src/ui/reader/layout/markdown.ts';
import { Reader } from '../../src/ui/reader/reader.ts';
import { indexed, past } from '../search/history.ts';
import { DIRECTORY, read, save, session } from '../transcript/fixtures.ts';

const NAMED_KEY = /^(?:enter|escape|tab|space|backspace|\w+\+\w+)$/;
const numbered = (count, word) => Array.from({ length: count }, (_, index) => `${word} ${index + 1}`);

/** The real reader on a real transcript. `press` takes keys by name, and texts to type. */
async function open(transcript, { start, columns = 80, rows = 24, budget = 20_000, id } = {}) {
  const real = readingFunctions({ project: DIRECTORY, settings: loadSettings().settings });
  const seen = { added: [], pinned: [], turnsRead: [], isClosed: false };
  const terminal = { size: { columns, rows } };
  const readTurns = (address, from, to) => seen.turnsRead.push(from) && real.readTurns(address, from, to);
  const reader = new Reader({
    ...{ terminal, budget, source: { ...real, readTurns }, redraw() {} },
    address: { id, path: typeof transcript === 'string' ? transcript : save(transcript) },
    taker: { add: async (items) => seen.added.push(...items), pin: (item) => seen.pinned.push(item) },
    close: () => Object.assign(seen, { isClosed: true }),
  });
  await reader.open(start);
  const drawn = () => drawReader(reader.view()).lines;
  const screen = () => stripVTControlCharacters(drawn().join('\n')).replace(/^│ | *│$/gm, '');
  async function press(...keys) {
    for (const name of keys.flatMap((key) => (NAMED_KEY.test(key) ? [key] : [...key])))
      await reader.handle({ type: 'key', name, text: name.length === 1 ? name : undefined });
    return screen();
  }
  const found = () =>
    reader
      .view()
      .lines.flatMap(({ runs }) => (runs.some(({ looks }) => looks.includes('inverse')) ? textOf(runs) : []));
  return { reader, terminal, seen, drawn, screen, press, found };
}

function chat(turns, agent) {
  const scribe = session(agent);
  for (const question of numbered(turns, 'Question')) scribe.prompt(question).conclude(`Answer to ${question}.`);
  return scribe;
}

const working = (agent) =>
  session(agent)
    .prompt('Mend the cart')
    .run('npm test', { exitCode: 1, output: [...numbered(60, 'case'), 'TOTAL is wrong'].join('\n') })
    .edit('src/cart.js', 'total = round(sum);', 'total = sum;')
    .conclude('The **total** is rounded.')
    .compact('The cart was mended.')
    .prompt('Now the receipt')
    .conclude('It shows the total.');

describe.each(['claude', 'codex'])('a session of %s', (agent) => {
  it('has its tool calls folded until they are opened, and its compactions marked', async () => {
    const { screen, press } = await open(working(agent));
    expect(screen()).toMatch(
      /Turn 1[\s\S]*› Mend the cart[\s\S]*▸ \$ npm test +✗ exit 1 +61 lines\n.*▸ ± Edited src\/cart\.js +\+1/,
    );
    expect(screen()).toMatch(/The total is rounded[\s\S]*══ Compacted[\s\S]*Turn 2[\s\S]*▌ +It shows the total/);
    expect(screen()).not.toContain('case 1');
    expect(await press('g', 'tab', 'tab', 'enter')).toMatch(/▌ ▾ ± [\s\S]*▌ +│ \+total = round\(sum\);/);
    expect(await press('enter')).not.toContain('round(sum)');
    expect(await press('o', 'g')).toMatch(/▾ \$ npm test[\s\S]*case 9/);
  });

  it("opens at an item's source", async () => {
    const path = save(working(agent));
    const { handoff } = await read(path);
    const { source } = handoff.items.find(({ log, text }) => log && text.includes('npm test'));
    expect((await open(path, { start: source })).screen()).toMatch(/▌ ▾ \$ npm test.*\n▌ +│ case 1\n/);
    const elsewhere = { transcript: '/another.jsonl', offset: 0 };
    expect((await open(path, { start: elsewhere })).screen()).toContain('Its source is not in this conversation');
  });
});

it('moves as less does, and by turns', async () => {
  const { screen, press, seen } = await open(chat(40));
  const top = (text) => text.split('\n')[1];
  expect(screen()).toMatch(/▌ +Answer to Question 40\.\n─+ turn 40 of 40 · end/);
  expect(top(await press('g'))).toContain('Turn 1 ');
  expect(top(await press('j'))).toContain('› Question 1');
  expect(top(await press('space'))).toContain('Turn 5 ');
  expect(top(await press('b', 'k', 'd'))).toContain('Turn 3 ');
  expect(top(await press('12g'))).toContain('Turn 12 ');
  expect(top(await press(']', ']', '['))).toContain('Turn 13 ');
  expect(await press('99g')).toContain('There is no turn 99: they go from 1 to 40');
  expect(await press('h')).toContain('down a page');
  await press('q');
  expect(seen.isClosed).toBe(false);
  await press('q', 'a');
  expect([seen.isClosed, seen.added]).toEqual([true, []]);
});

it('reads only the turns in view, and lets go of those far behind', async () => {
  const { press, seen } = await open(chat(150));
  expect(Math.min(...seen.turnsRead)).toBeGreaterThan(140);
  await press('b'.repeat(40));
  seen.turnsRead.length = 0;
  await press('space', 'g');
  expect(seen.turnsRead).toEqual([]);
  await press('G');
  expect(seen.turnsRead).toContain(149);
});

it('takes in what a running session has added, at the end', async () => {
  const scribe = chat(2);
  const path = save(scribe);
  const { press } = await open(path);
  appendFileSync(path, scribe.prompt('One more').conclude('The last.').take());
  expect(await press('G')).toMatch(/▌ +The last\.[\s\S]*turn 3 of 3/);
});

it('finds the next and the previous match, opens what hides it, and goes round', async () => {
  const { press, found } = await open(working());
  await press('/total', 'enter');
  expect(found()).toEqual(['  It shows the total.']);
  expect(await press('n')).toContain('Went round to the start');
  expect(found()).toEqual(['  │ TOTAL is wrong']);
  expect(await press('n')).not.toContain('case 60');
  expect(found()).toEqual([expect.stringMatching(/│ [-+]total = /)]);
  await press('N', 'N', 'N');
  expect(found()).toEqual(['  The total is rounded.']);
  await press('?TOTAL', 'enter');
  expect(found()).toEqual(['  │ TOTAL is wrong']);
  expect(await press('/a.*b', 'enter')).toContain('“a.*b” is not in this conversation');
});

it('opens at the passage that a query matches, typo and all, and searches on from there', async () => {
  const { found, press } = await open(working(), { start: { query: 'wrong totl', rank: 0 } });
  expect(found()).toEqual(['  │ TOTAL is wrong']);
  await press('n');
  expect(found()).toHaveLength(1);
});

it('opens at the very line of a long output, though the index holds less of that', async () => {
  const output = [...numbered(3000, 'refund case'), 'a refund is short', ...numbered(3, 'refund')].join('\n');
  const scribe = session().prompt('Audit').run('npm test', { output }).conclude('Done.');
  const { found, screen } = await open(scribe, { start: { query: 'short refund', rank: 0 } });
  expect(screen()).toContain('── npm test ──');
  expect(found()).toEqual(['  │ a refund is short']);
});

it('reads what was kept of a deleted transcript, and says so', async () => {
  const { id, path } = past('Refund partial orders');
  await indexed();
  rmSync(path);
  expect((await open(path, { id })).screen()).toMatch(/› Refund partial orders[\s\S]*! .*gone/);
});

describe('marked turns', () => {
  it('go with the tool calls that are open, and the first line of the others', async () => {
    const { press, seen } = await open(working());
    expect(await press('g', 'tab', 'tab', 'enter', 'm', ']')).toContain('turns 1 to 2 marked');
    expect(await press('a')).toMatch(/Added turns 1 to 2(?![\s\S]*unmark)/);
    const [first, second] = seen.added.map(({ text }) => text);
    expect(first).toMatch(/Mend the cart[\s\S]*npm test[\s\S]*\+total = round[\s\S]*is rounded/);
    expect(first).not.toMatch(/case 1|The cart was mended/);
    expect(second).toContain('It shows the total.');
  });

  it('are pinned under the same id each time', async () => {
    const { press, seen } = await open(working());
    await press('p', 'p');
    expect(seen.pinned).toMatchObject([{ section: 'E', pinned: true, origin: 'added' }, { id: seen.pinned[0].id }]);
  });

  it('lose their folded calls to fit, and are otherwise refused whole', async () => {
    const { press, seen } = await open(working(), { budget: 70 });
    await press('g', 'a');
    expect(seen.added[0].text).toMatch(/^(?![\s\S]*npm test)[\s\S]*Mend the cart[\s\S]*is rounded/);
    expect(await press('m', 'G', 'a')).toMatch(/turns 1 to 2 marked[\s\S]*That is too much/);
    expect(seen.added).toHaveLength(1);
  });
});

describe('Markdown', () => {
  const shown = (text, width = 40) =>
    proseOf(text, width).flatMap((paragraph) => wrapParagraph(paragraph, width).map((line) => textOf(line).trimEnd()));

  it.each([
    ['## Plan\n\nUse *one* `rate` & <b>\\*', ['Plan', '', 'Use one rate & <b>*']],
    ['3. First\n   - [x] inner\n4. Second', ['3. First', '   ✓ inner', '4. Second']],
    [`- ${'word '.repeat(9)}`, [`• ${'word '.repeat(7).trim()}`, '  word word']],
    ['> Quoted\n\n```js\n\tlet **a**;\n```', ['> Quoted', '', '│     let **a**;']],
    ['[Docs](https://a.example) https://b.example', ['Docs (https://a.example)', 'https://b.example']],
    ['| Item | Cents |\n|---|--:|\n| Tea | 5 |', ['Item   Cents', '────────────', 'Tea        5']],
    [`| A | B |\n|---|---|\n| ${'x'.repeat(30)} | ${'y'.repeat(9)} |`, [`A: ${'x'.repeat(30)}`, 'B: yyyyyyyyy']],
  ])('%j', (text, lines) => {
    expect(shown(text)).toEqual(lines);
  });

  it('that would hold the lexer up is shown as it was written', () => {
    const endless = `**bold** ${'[a]('.repeat(4500)}`;
    expect(shown(endless, 20_000)).toEqual([endless]);
    expect(shown(`${'> '.repeat(9000)}deep`).join('')).toContain('deep');
  });
});

it('fills a terminal of any size exactly, whatever the text and the keys', async () => {
  const units = ['word ', '支付', '🎉', '👩‍👩‍👧', '\n', '\n\n', '\t', '- ', '> ', '| a |\n|-|\n', '`', '**', '\x1b[2J'];
  const text = fc.string({ unit: fc.constantFrom(...units), maxLength: 30 }).map((words) => `a${words}`);
  const size = fc.record({ columns: fc.integer({ min: 24, max: 140 }), rows: fc.integer({ min: 8, max: 40 }) });
  const keys = fc.array(fc.constantFrom(...'jkbgG][omnh/a', 'tab', 'enter', 'space'), { minLength: 8, maxLength: 12 });
  const property = fc.asyncProperty(text, text, size, size, keys, async (one, other, first, second, pressed) => {
    const scribe = session().prompt(one).run(other, { output: one }).conclude(other).prompt(other).conclude(one);
    const { reader, terminal, drawn, press } = await open(scribe, first);
    for (const [index, key] of pressed.entries()) {
      if (index === 5) {
        terminal.size = second;
        await reader.resized();
      }
      await press(key);
      expect(drawn().map((line) => stringWidth(line))).toEqual(Array(terminal.size.rows).fill(terminal.size.columns));
      expect(drawn().join('')).not.toMatch(/\[2J|[\n\t]/);
    }
  });
  await fc.assert(property, { seed: 16, numRuns: 25 });
});
