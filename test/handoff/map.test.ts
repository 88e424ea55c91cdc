import { describe, expect, test } from 'vitest';
import { AGENTS, DIRECTORY, read, session } from '../transcript/fixtures.ts';

describe.each(AGENTS)('%s', (agent) => {
  const started = () => session(agent).prompt('Fix the cart');
  const FAILED = { exitCode: 1, output: 'running\nError: expected 899 at cart.ts:4\ndone' };

  test('a failing check is in D with the line that says why, and in A', async () => {
    const { of } = await read(
      started().run('cd app && CI=1 npm test 2>&1', FAILED).edit('a.ts', 'x').conclude('Tried.'),
    );
    expect(of('failure')).toEqual([
      '`npm test` in app failed (exit 1) in turn 1. 1 file has changed since. “Error: expected 899 at cart.ts:4”',
    ]);
    expect(of('task')).toEqual(['Get this to pass: `npm test` - it failed, and has not been run since the last edit']);
  });

  test.each(['ls gone', 'rg -n coupon src', '[ -f x ] && echo yes', 'cd a && grep x y | head', 'git diff --quiet'])(
    '%j is a probe, and no failure',
    async (probe) => {
      expect((await read(started().run(probe, FAILED))).of('failure')).toEqual([]);
    },
  );

  test.each([
    ['npm test', 'npm test', 0],
    ['go test ./cart', 'go test ./...', 0],
    ['pytest tests/a.py', 'pytest -x tests/a.py::test_one', 1],
    ['pytest tests/a.py::test_one', 'pytest -x tests/a.py', 0],
    ['pytest', 'python -m pytest -k cart', 1],
    ['cd api && npm test', 'cd web && npm test', 1],
    ['npx vitest run cart', 'npm test', 0],
    ['pytest tests/a.py', 'pytest tests/b.py', 1],
    ['npm test', 'npm run lint', 1],
    ['npm test', 'echo "npm test"', 1],
  ])('after %j fails and %j passes, %i failures are open', async (failing, passing, open) => {
    expect((await read(started().run(failing, FAILED).run(passing))).of('failure')).toHaveLength(open);
  });

  test('a mistyped command is soon forgotten', async () => {
    const scribe = started().run('pytest tset.py', { exitCode: 4, output: 'file or directory not found' });
    expect((await read(scribe.edit('a', 'x').edit('b', 'x').edit('c', 'x').conclude('Done.'))).text).not.toContain(
      'failed',
    );
  });

  test('identical calls collapse and keep a failing exit code, and a piped check claims nothing', async () => {
    const scribe = started().run('make', FAILED).run('make', FAILED).run('make').run('npm test | tail -3');
    expect((await read(scribe)).of('step')).toEqual(['$ make (×3, exit 1 before)', '$ npm test | tail -3']);
  });

  test('changed files come latest first, and scratch files are only counted', async () => {
    const scribe = started()
      .edit('a.ts', 'function roundToCents() {}')
      .edit('logs/run.log', 'x')
      .edit('heartbeat.json', 'x');
    const { of } = await read(
      scribe.edit('src/heartbeat.ts', 'x').edit('a.ts', 'class Ledger {}').edit('npm test && ls', 'x'),
    );
    expect(of('changed-file')).toEqual(['a.ts (updated)', 'src/heartbeat.ts (updated)']);
    expect(of('aside')).toEqual(['Omitted: 2 changed files (locks, logs, scratch)']);
  });

  test('a here-document that writes a file is an edit, and removing or renaming a listed file is followed', async () => {
    const write = (path) => `cat > ${path} <<'EOF'\nclass Refund {}\ncat > inner.ts <<X\nEOF`;
    const scribe = started()
      .run(write('a.ts'))
      .run(write('/tmp/x.ts'))
      .run(`cd lib && ${write('b.ts')}`)
      .run(write('c.ts'), FAILED);
    const { of } = await read(scribe.edit('d.ts', 'x').run(`rm ${DIRECTORY}/d.ts other.ts && git mv a.ts e.ts`));
    expect(of('changed-file')).toEqual(['e.ts (added)', 'a.ts (deleted)', 'd.ts (deleted)']);
  });

  test('files read are listed, less the files that changed', async () => {
    const scribe = started()
      .read('a.ts', 'x')
      .read('b.ts', 'x')
      .read('c.ts', 'x')
      .run("rg -n -A 3 'applyTax|total' src")
      .edit('b.ts', 'x');
    expect((await read(scribe)).of('lookup')).toEqual(['Read: c.ts, a.ts']);
  });

  test('a file that an open task names leads those that were read', async () => {
    const scribe = started().read('lib/rates.ts', 'x').read('old-rates.ts', 'x').read('cart.ts', 'x');
    scribe.todos([{ text: 'Cache the table in rates.ts', status: 'pending' }]);
    expect((await read(scribe)).of('lookup')).toEqual(['Read: lib/rates.ts, cart.ts, old-rates.ts']);
  });

  test('a commit is shown by its subject', async () => {
    const scribe = started();
    scribe.run(`git commit -m "$(cat <<'EOF'\nRound to cents\n\nFloats drift.\nEOF\n)" && git push`);
    const { of } = await read(scribe);
    expect(of('step')).toEqual(['$ git commit -m "Round to cents" && git push']);
  });

  test('near-duplicate messages merge into the later wording, unless a number or a name differs', async () => {
    const scribe = started().conclude('Done.');
    const messages = [
      'please check the rounding again',
      'Merge 36',
      'Merge 37',
      'Look at src/a.ts',
      'Look at src/b.ts',
      'Please check the rounding again!!',
      '请把销售报表里的第三列改成右对齐并且加粗显示，其余的列都保持原来的样子',
      '请把销售报表里的第五列改成右对齐并且加粗显示，其余的列都保持原来的样子',
    ];
    for (const message of messages) scribe.prompt(message).conclude('Done.');
    expect((await read(scribe)).of('message')).toEqual(['Fix the cart', '(as in turn 7)', ...messages.slice(1)]);
  });

  test('the settings bound the messages kept whole and the length of replies', async () => {
    const scribe = started().conclude('Done.');
    for (const word of ['one', 'two', 'three'])
      scribe.prompt(`${word} `.repeat(100).trim()).conclude(`${word} `.repeat(100));
    const { of } = await read(scribe, { options: { maxUserMessages: 2, maxAssistantChars: 50 } });
    expect(of('message').map((text) => text.includes('…'))).toEqual([false, true, false, false]);
    expect(of('reply').map((text) => Math.ceil(text.length / 50))).toEqual([1, 1, 1, 3]);
  });

  test('a scheduled run keeps its headline, and a reminder stays whole', async () => {
    const scribe = session(agent)
      .prompt('Automation: nightly triage\nAutomation ID: 7\nTake the lock first')
      .conclude('Done.');
    const { of } = await read(scribe.prompt('Reminder: the lock\nis in var'));
    expect(of('message')).toEqual(['Automation: nightly triage (a scheduled run)', 'Reminder: the lock\nis in var']);
  });

  test.each(['Hi there!', "yeah let's do it"])('%j is not the goal once a request follows', async (opening) => {
    expect((await read(session(agent).prompt(opening).conclude('Hello.').prompt('Fix the cart'))).of('goal')).toEqual([
      'Fix the cart',
    ]);
  });
});
