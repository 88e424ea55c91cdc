import { expect, test } from 'vitest';
import { read, session } from '../transcript/fixtures.ts';

function saying(...messages) {
  const scribe = session().prompt('Fix the cart').conclude('Fixed.');
  for (const message of messages) scribe.prompt(message).conclude('Done.');
  return scribe;
}

test.each([
  ['Add tax. Never touch the billing tables.', ['Never touch the billing tables.']],
  ["Please don't add dependencies", ["Please don't add dependencies"]],
  ['Do\u00a0not round.', ['Do not round.']],
  ['Prices must stay in cents.', ['Prices must stay in cents.']],
  ['No, the other file. It is in lib.', ['No, the other file. It is in lib.']],
  ['不要修改資料庫。', ['不要修改資料庫。']],
  ["I don't know why it fails.", []],
  ['Should we always round down?', []],
  ['Look:\n```\n# never edit this file\n```\n> Always quote', []],
])('the rules in %j are %j', async (message, rules) => {
  expect((await read(saying(message))).of('rule')).toEqual(rules);
});

test.each([
  ['Use tabs for indentation.', 'Actually, use spaces.'],
  ['Always run the linter.', "Don't run the linter."],
  ['Never edit the migrations.', 'You can edit the migrations now.'],
  ['Use npm for installs.', 'Use pnpm instead of npm for installs.'],
  ['Keep the old endpoint.', 'Scratch that.'],
])('%j is taken back by %j', async (rule, reversal) => {
  expect((await read(saying(rule, reversal))).of('rule')).toEqual([reversal]);
});

test.each([
  ['Never edit src/a.ts', 'Never edit src/b.ts'],
  ['Never use floats.', 'Actually, use pnpm.'],
  ['Always run the linter.', "Don't run the migrations."],
  ['Never push to main.', 'Always push to your own branch.'],
])('%j stands beside %j', async (first, second) => {
  expect((await read(saying(first, second))).of('rule')).toEqual([first, second]);
});

test('a choice is kept with the option that it picks, from a list or a table', async () => {
  const scribe = saying()
    .prompt('And storage?')
    .conclude('1. **Redis**: fast\n2. **Postgres**: durable\n\nWhich one?')
    .prompt('2');
  scribe.conclude('| A. Nightly | cheap |\n| B. Hourly | fresh |\n\nWhich schedule?').prompt('I think B, for now');
  expect((await read(scribe)).of('rule')).toEqual([
    '2 (choosing “2. Postgres: durable”)',
    'I think B, for now (choosing “B. Hourly: fresh”)',
  ]);
});

test('an open question comes with its options', async () => {
  const { of } = await read(saying().prompt('And storage?').conclude('Which store?\n1. Redis\n2. Postgres'));
  expect(of('state')).toEqual(['Waiting for the user to answer: Which store? 1. Redis; 2. Postgres']);
});

test("the agent's decisions, dead ends and causes are kept, and its patter is not", async () => {
  const kept = [
    'I chose integer cents because floats drift.',
    'Caching the rate did not work, as it changes per request.',
    'The root cause is that the tax is rounded before the discount.',
  ];
  const patter = [
    'Let me check the tests because they may be stale.',
    'The problem is clear now, and simple.',
    'It prints a list rather than a table of rows.',
  ];
  expect(
    (
      await read(
        saying()
          .prompt('Go deeper')
          .conclude([...patter, ...kept].join(' ')),
      )
    ).of('decision'),
  ).toEqual(kept);
});

test('an early rule and an early decision outlast a long session', async () => {
  const scribe = session()
    .prompt('Fix the cart. Never use floats.')
    .conclude('I chose integer cents because floats drift.');
  for (let turn = 0; turn < 700; turn++) scribe.prompt(`No, item ${turn} is wrong`).run('ls').conclude('Done.');
  const { text } = await read(scribe);
  expect(text).toContain('- Never use floats.');
  expect(text).toContain('I chose integer cents');
  expect(text).toContain('> Goal: Fix the cart.');
});
