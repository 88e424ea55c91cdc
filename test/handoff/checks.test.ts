import { describe, expect, test } from 'vitest';
import { AGENTS, read, session } from '../transcript/fixtures.ts';

describe.each(AGENTS)('%s', (agent) => {
  const started = () => session(agent).prompt('Fix the cart');

  test('a check says when it last ran, and whether files have changed since', async () => {
    const scribe = started().run('npm test', { output: 'Tests: 212 passed' }).edit('a.ts', 'x').edit('b.ts', 'x');
    expect((await read(scribe.conclude('Done.').prompt('Lint it').run('npm run lint'))).of('check')).toEqual([
      '`npm test` passed in turn 1. 2 files have changed since. “Tests: 212 passed”',
      '`npm run lint` passed in turn 2. No file has changed since.',
    ]);
  });

  test.each([
    ['cargo test | tail', 'test result: FAILED. 8 passed; 1 failed', 'failed'],
    ['cargo test | tail', 'test result: ok. 9 passed; 0 failed', 'passed'],
    ['go vet ./... || true', 'cart.go:9:2: unreachable code', 'failed'],
    ['pytest; echo over', 'ERROR: retrying\n12 passed in 1s', 'passed'],
    ['npm test | tail', '✓ shows 2 errors when payment failed\n3 passing', 'passed'],
    ['npx tsc | head', '', 'passed'],
    ['npx tsc | grep cart', '', 'gave no clear result'],
    ['git push | tail', '! [rejected] main -> main', 'failed'],
  ])('%j, which prints %j, %s', async (command, output, verdict) => {
    const { of } = await read(started().run(command, { output }));
    expect([...of('failure'), ...of('check')]).toEqual([expect.stringContaining(`\` ${verdict} in turn 1.`)]);
  });

  test('a failure that was run again with no clear result is no task', async () => {
    const { of, tasks } = await read(
      started().run('make test', { exitCode: 2 }).run('make test | grep cart').conclude('Done.'),
    );
    expect([of('failure'), tasks]).toEqual([[expect.stringContaining('A later run gave no clear result')], []]);
  });

  test.each(['Get-ChildItem tests', 'Select-String -Path a.cs -Pattern x', 'Test-Path x; Get-Item x'])(
    '%j only looks',
    async (probe) => {
      expect((await read(started().run(probe, { exitCode: 1, output: 'Cannot find path' }))).of('failure')).toEqual([]);
    },
  );
});
