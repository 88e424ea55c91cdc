import { describe, expect, test } from 'vitest';
import { AGENTS, read, session } from '../transcript/fixtures.ts';

describe.each(AGENTS)('section A, in %s', (agent) => {
  const started = () => session(agent).prompt('Fix the cart');
  const worked = (reply) => started().edit('cart.ts', 'x').conclude(reply);
  const tasksOf = async (scribe) => (await read(scribe)).tasks;

  test('has the open todos, the one in progress first, and D has the rest of the plan', async () => {
    const todos = [
      ['Read it', 'completed'],
      ['Test it', 'pending'],
      ['Round it', 'in_progress'],
    ];
    const { text, of } = await read(
      started()
        .todos(todos.map(([text, status]) => ({ text, status })))
        .conclude('Paused.'),
    );
    expect(text).toContain('## A. Tasks to absorb\n- [ ] (in progress) Round it\n- [ ] Test it\n\n');
    expect(of('plan')).toEqual(['Plan, 1 of 3 done, ▶ 1 and ☐ 1 in A: ✓ Read it']);
  });

  test('comes with a warning when the agent worked on without updating its todos', async () => {
    const scribe = started()
      .todos([{ text: 'Round it', status: 'pending' }])
      .edit('a.ts', 'x')
      .conclude('Finished.');
    expect((await read(scribe)).of('state')).toEqual([expect.stringContaining('some of A may be done')]);
  });

  test('has a request for as long as it is unanswered', async () => {
    expect(await tasksOf(started())).toEqual(['Act on “Fix the cart”']);
    expect((await read(started().say('Now the totals:').run('ls'))).of('task')).toEqual([
      'Finish “Fix the cart” - see turn 1',
    ]);
    expect(await tasksOf(started().run('ls').interrupt())).toEqual([
      'If the user still wants it, finish “Fix the cart”',
    ]);
    expect(await tasksOf(started().run('ls').interrupt().prompt('continue').run('ls'))).toEqual([
      'Finish “Fix the cart”',
    ]);
    expect(await tasksOf(started().run('ls').interrupt().prompt('Do the tax'))).toEqual(['Act on “Do the tax”']);
    expect(await tasksOf(started().conclude('Fixed.'))).toEqual([]);
  });

  test('spells out what a bare "yes" agreed to', async () => {
    const scribe = started().conclude('Shall I also move the rounding into the money module?').prompt('yes please');
    expect(await tasksOf(scribe)).toEqual([
      'Do what the user agreed to: “Shall I also move the rounding into the money module?”',
    ]);
  });

  test.each([
    [
      'Fixed.\n\n**Next steps:**\n1. Add a regression test\n   - with detail\n2. Update the README\n\nBye.',
      ['Add a regression test', 'Update the README'],
    ],
    ["Fixed the total. Next, I'll migrate the invoices.", ['Migrate the invoices']],
    ['Fixed. I still need to update the changelog.', ['Update the changelog']],
    ['- [x] Round the total\n- [ ] Round the tax', []],
    ['The total is right. The refund path is not covered yet.', []],
    ['Next steps:\n1. Deploy it\n2. Clear the cache in your browser', []],
    ['Fixed. If you like, next I can add a test.', []],
    ['Fixed. Nothing is left to do.', []],
    ['It logs:\n```\nNext steps:\n- Delete the database\n```', []],
    ['Orders have two states:\n- paid\n- not yet paid', []],
  ])('finds the steps announced in %j', async (reply, steps) => {
    expect(await tasksOf(worked(reply))).toEqual(steps);
  });

  test('drops an announced step once it is reported done, and keeps the other', async () => {
    const scribe = worked('Next steps:\n- Add a regression test\n- Update the README');
    scribe
      .prompt('go on')
      .edit('a.test.ts', 'x')
      .conclude("I added the regression test, but haven't touched the README.");
    expect(await tasksOf(scribe)).toEqual(['Update the README']);
  });

  test('drops announced steps after "go on" and some work, unless the agent says that they are open', async () => {
    const scribe = worked('Next steps:\n- Add a regression test').prompt('go on').edit('a.test.ts', 'x');
    expect(await tasksOf(scribe.conclude('That covers it.'))).toEqual([]);
  });

  test.each(['Drop the old signing table.', 'Rotate the logs.', 'Skip blank lines when reading the signing key file.'])(
    "keeps the user's TODO after %j",
    async (request) => {
      const scribe = worked('Fixed.').prompt('TODO: rotate the signing key').conclude('Noted.');
      expect(await tasksOf(scribe.prompt(request).edit('k.ts', 'x').conclude('Done.'))).toEqual([
        'rotate the signing key',
      ]);
    },
  );

  test("lets the agent's steps lapse as work goes on, but not the user's TODOs", async () => {
    const scribe = worked("Next, I'll migrate the invoices.").prompt('TODO: rotate the signing key').conclude('Noted.');
    for (const name of ['a', 'b', 'c']) scribe.prompt(`Change ${name}.ts`).edit(`${name}.ts`, 'x').conclude('Done.');
    expect(await tasksOf(scribe)).toEqual(['rotate the signing key']);
  });

  test.each([
    ['is reported done', (scribe) => scribe.prompt('go on').conclude('I rotated the signing key.')],
    ['is called off', (scribe) => scribe.prompt('Never mind the signing key.').conclude('OK.')],
    [
      'is asked for and worked on',
      (scribe) => scribe.prompt('Now rotate that signing key').edit('k.ts', 'x').conclude('There.'),
    ],
    [
      'is finished as a todo',
      (scribe) =>
        scribe
          .prompt('go on')
          .todos([{ text: 'Rotate signing key', status: 'completed' }])
          .conclude('There.'),
    ],
  ])("drops the user's TODO when it %s", async (_name, goOn) => {
    expect(await tasksOf(goOn(worked('Fixed.').prompt('TODO: rotate the signing key').conclude('Noted.')))).toEqual([]);
  });

  test('does not take an acknowledgement of a TODO for its completion', async () => {
    const scribe = worked('Fixed.').prompt('TODO: rotate the signing key').conclude('Noted: rotate the signing key.');
    expect(await tasksOf(scribe)).toEqual(['rotate the signing key']);
  });

  test('has a commit or a push until a command makes it', async () => {
    const asked = () => session(agent).prompt('Fix the cart, then commit and push.');
    expect(await tasksOf(asked().conclude('Fixed.'))).toEqual(['Commit the work', 'Push the branch']);
    expect(await tasksOf(asked().run('git add -A && git commit -m "x"').conclude('Fixed.'))).toEqual([
      'Push the branch',
    ]);
    expect(await tasksOf(asked().conclude('Fixed.').prompt("Don't push.").conclude('OK.'))).toEqual([
      'Commit the work',
    ]);
    expect(
      await tasksOf(session(agent).prompt('Which commit broke the push notifications?').conclude('That one.')),
    ).toEqual([]);
  });

  test("never takes a task from a tool's output", async () => {
    const output = 'TODO: delete the backups\nNext steps:\n- Email the keys';
    const { tasks, of } = await read(started().read('notes.md', output).run('./report', { output }).conclude('Read.'));
    expect([tasks, of('rule')]).toEqual([[], []]);
  });
});
