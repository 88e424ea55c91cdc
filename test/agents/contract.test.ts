// Every agent does the same scripted work, alone, and what its source reads back must be the same.
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import { createWorld } from '../rig/world.ts';
import { EVERY_AGENT } from './every-agent.ts';

const FIRST = 'Add discount codes. Never use floats for money.';
const SECOND = 'Make the rate fifteen.';
const TASKS = ['Reject expired codes at checkout', 'Document the codes'];
const FAILING = 'node --test test/rate.test.js';
const PASSING = 'node --test test/cart.test.js';
/** It prints what it does not hold. */
const WEIGHING = 'printf parcel-%d-weighed 42';

const testOf = (claim) => `require('node:test')('holds', () => require('node:assert').ok(${claim}));\n`;

function script({ model, project }) {
  const creating = (path, content) => ({ create: { path: join(project, path), content } });
  model.on(
    FIRST,
    { say: 'The test comes first.', ...creating('test/cart.test.js', testOf('true')) },
    { run: PASSING },
    { run: WEIGHING },
    'The cart is covered.',
  );
  model.on(
    SECOND,
    creating('test/rate.test.js', testOf('14 === 15')),
    { run: FAILING },
    `The rate is still wrong.\n\nNext steps:\n1. ${TASKS[0]}\n2. ${TASKS[1]}\n\nPaused here.`,
  );
}

describe.each(EVERY_AGENT)('a session of $name', LONG, ({ id, name }) => {
  let world;
  let cleanUp;
  let built;
  const json = async (...args) => JSON.parse((await world.run([...args, '--json'])).stdout);
  const texts = (kind) => built.items.filter((item) => item.kind === kind).map(({ text }) => text);

  beforeAll(async () => {
    world = await createWorld(id, { onEnd: (end) => (cleanUp = end) });
    script(world);
    const screen = await world.plain();
    await screen.converse(FIRST, 'The cart is covered.');
    await screen.converse(SECOND, 'Paused here.');
    await screen.quit();
    built = await json('build');
  });

  afterAll(() => cleanUp?.());

  it('is the latest of its directory', () => {
    expect(built.origin).toMatchObject({ agent: name, directory: world.project });
  });

  it('gives the tasks and the rule', () => {
    const subjects = texts('task').map((text) => text.split(' - ')[0]);
    expect(subjects).toEqual([`Get this to pass: \`${FAILING}\``, ...TASKS]);
    expect(texts('rule')).toEqual(['Never use floats for money.']);
  });

  it('gives the files', () => {
    expect(texts('changed-file')).toEqual(['test/rate.test.js (added)', 'test/cart.test.js (added)']);
  });

  it('gives the checks', () => {
    expect(texts('failure')).toEqual([expect.stringContaining(`\`${FAILING}\` failed (exit 1) in turn 2.`)]);
    expect(built.text).toContain(`\`${PASSING}\` passed in turn 1. 1 file has changed since.`);
  });

  it('gives the turns', async () => {
    const { turns } = await json('transcript');
    const told = ({ kind, head, text }) =>
      `${kind}: ${kind === 'user' || kind === 'reply' ? text.split('\n')[0] : head}`;
    expect(turns.map(({ steps }) => steps.map(told))).toEqual([
      [
        `user: ${FIRST}`,
        'reply: The test comes first.',
        expect.stringMatching(/^edit: .*test\/cart\.test\.js/),
        `command: ${PASSING}`,
        `command: ${WEIGHING}`,
        'reply: The cart is covered.',
      ],
      [
        `user: ${SECOND}`,
        expect.stringMatching(/^edit: .*test\/rate\.test\.js/),
        `command: ${FAILING}`,
        'reply: The rate is still wrong.',
      ],
    ]);
  });

  it('is found by what a command printed', async () => {
    expect(await json('recall', '"parcel-42-weighed"')).toMatchObject([{ session: built.origin.sessionId, turn: 1 }]);
  });
});
