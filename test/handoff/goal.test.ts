import { describe, expect, test } from 'vitest';
import { AGENTS, read, session } from '../transcript/fixtures.ts';

describe.each(AGENTS)('%s', (agent) => {
  const second = () => session(agent).prompt('Fix the logo').conclude('Fixed.').prompt('Port the exporter to streams');

  test('the goal is the work in hand, and the opening request is only how it began', async () => {
    const { of } = await read(second().edit('export.ts', 'x'));
    expect([of('goal'), of('opening'), of('latest')]).toEqual([
      ['Port the exporter to streams'],
      ['Fix the logo (turn 1)'],
      [],
    ]);
  });

  test.each(['thanks!', 'go on', 'Never log addresses.', 'TODO: rotate the key'])(
    '%j leaves the goal as it was',
    async (words) => {
      expect((await read(second().conclude('Half way.').prompt(words))).of('goal')).toEqual([
        'Port the exporter to streams',
      ]);
    },
  );

  test('a question in passing leaves the goal on work that is still open', async () => {
    const open = second().edit('export.ts', 'x').conclude('Next steps:\n- Port the writer');
    const { of } = await read(open.prompt('What time is it in Lima?').conclude('Noon.'));
    expect([of('goal'), of('latest')]).toEqual([['Port the exporter to streams'], ['What time is it in Lima?']]);
  });

  test.each(['no, the other one', 'make it faster', 'batches of 50'])(
    '%j comes with the request that it steers',
    async (words) => {
      const { of } = await read(second().conclude('The reader is ported. The writer is left.').prompt(words));
      expect(of('goal')).toEqual([`${words} (turn 3). That follows on from “Port the exporter to streams” (turn 2).`]);
    },
  );

  test('an approval leads back to the proposal, and claims no choice that was not made', async () => {
    const asked = () => second().conclude('1. Node streams\n2. Web streams\n\nWhich one?');
    expect((await read(asked().prompt('ok, option 2').say('Porting it to web streams.').run('ls'))).of('goal')).toEqual(
      [
        'The user answered “ok, option 2” (turn 3) to “2. Web streams”. The agent took it up with “Porting it to web streams.”. That follows on from “Port the exporter to streams” (turn 2).',
      ],
    );
    expect((await read(asked().prompt('2 would break the old clients'))).of('goal')[0]).not.toContain('Web streams');
  });

  test('where it stands has the last conclusion, and what the agent did after its last words', async () => {
    const { of } = await read(
      second().edit('read.ts', 'x').say('Now the writer.').edit('write.ts', 'x').run('make', { exitCode: 2 }),
    );
    expect(of('standing')).toEqual([
      'Turn 1 ended with “Fixed.”. Turn 2 is not finished. So far the agent edited read.ts. Its last words were “Now the writer.”, and after them it edited write.ts and ran `make`, which failed.',
    ]);
    expect((await read(second().conclude("Ported. Next, I'll add a test."))).of('standing')[0]).toMatch(
      /waiting for the user. It named as next: “Add a test”/,
    );
  });
});
