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
  ['No, the other file. It is in lib.', []],
  ['Never do these:\n- cache prices\n- log cards', ['Never do these: cache prices; log cards']],
  ['It prints:\n\nwarning: Do not use this package\n\nNever pin versions.', ['Never pin versions.']],
  ['The vendor wrote:\n\nDo not reply to this address.', []],
  ['Fill this in.\n## Summary\nDo not delete this section.', []],
  ["Don't touch the code. Just explain.", []],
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
  ['Do not change the public API.', 'Scratch that rule about the public API.'],
  ['Use npm for installs.', 'Use pnpm instead of npm for installs.'],
])('%j is taken back by %j', async (rule, reversal) => {
  expect((await read(saying(rule, reversal))).of('rule')).toEqual([reversal]);
});

test.each([
  ['Never edit src/a.ts', 'Never edit src/b.ts'],
  ['Never push to main.', 'Always rebase on main before you push.'],
  ['Never push to main.', 'You can push to your own branch.'],
  ['Always run the linter.', "Don't run the migrations."],
  ['Never push to main.', 'Always push to your own branch.'],
])('%j stands beside %j', async (first, second) => {
  expect((await read(saying(first, second))).of('rule')).toEqual([first, second]);
});

test.each([
  ['Always sign the commits.', 'Scratch that.', []],
  ['Never use floats.', 'Actually, use pnpm.', ['Never use floats.']],
  ['Never commit to main.', 'You can commit to main just this once.', ['Never commit to main.']],
])('after %j and %j, the rules are %j', async (first, second, rules) => {
  expect((await read(saying(first, second))).of('rule')).toEqual(rules);
});

test('a choice is shown with the option that it picks, from a list or a table', async () => {
  const choosing = async (options, choice) =>
    (await read(saying().prompt('And storage?').conclude(options).prompt(choice))).tasks;
  expect(await choosing('1. **Redis**: fast\n2. **Postgres**: durable\n\nWhich one?', '2')).toEqual([
    'Do what the user agreed to: “2. Postgres: durable”',
  ]);
  expect(await choosing('| A. Nightly | cheap |\n| B. Hourly | fresh |\n\nWhich schedule?', 'I think B')).toEqual([
    'Do what the user agreed to: “B. Hourly: fresh”',
  ]);
});

test('an open question comes with its options', async () => {
  const { of } = await read(saying().prompt('And storage?').conclude('Which store?\n1. Redis\n2. Postgres'));
  expect(of('state')).toEqual(['Waiting for the user to answer: Which store? 1. Redis; 2. Postgres']);
});

test('an early rule and the opening request outlast a long session', async () => {
  const scribe = session()
    .prompt('Fix the cart. Never use floats.')
    .conclude('I chose integer cents because floats drift.');
  for (let turn = 0; turn < 700; turn++) scribe.prompt(`No, item ${turn} is wrong`).run('ls').conclude('Done.');
  const { text } = await read(scribe);
  expect(text).toContain('- Never use floats.');
  expect(text).toContain('> Began with: Fix the cart.');
});
