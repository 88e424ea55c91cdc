import { mkdtempSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { shownJob } from '../../src/agents/claude/shown-job.ts';
import { holdsAll, otherBranches } from '../../src/agents/claude/transcript/branches.ts';

/** Each record is written `parent>id`. An id in capitals is a prompt; `!` marks a compaction, and `~` a partial one. */
function tree(written) {
  const lines = written.split(' ').map((link) => {
    const [, parent, kind, uuid] = /^(\w*)([>!~])(\w+)$/.exec(link);
    if (kind !== '>') {
      const compactMetadata = kind === '~' ? { messagesSummarized: 2 } : {};
      return { parentUuid: null, logicalParentUuid: parent, type: 'system', compactMetadata, uuid };
    }
    const head = { parentUuid: parent || null, isSidechain: false };
    if (uuid !== uuid.toUpperCase()) return { ...head, type: 'assistant', message: { content: [] }, uuid };
    return {
      ...head,
      promptId: `turn ${uuid}`,
      type: 'user',
      message: { role: 'user', content: 'Say "uuid":"x"' },
      uuid,
    };
  });
  const path = join(mkdtempSync(join(homedir(), 'tree-')), 'session.jsonl');
  const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  writeFileSync(path, text);
  const idAt = (offset) => JSON.parse(text.slice(offset).split('\n', 1)[0]).uuid;
  return { path, size: text.length, without: async (last) => (await otherBranches(path, last)).map(idAt).join(' ') };
}

describe('the turns that a conversation lacks', () => {
  const twoTerminals = '>A A>a a>B B>b a>C C>c b>D D>d c>E E>e';

  it.each([
    ['none in a plain one', '>A A>a a>B B>b', undefined, ''],
    ["the other terminal's, by the newest record", twoTerminals, undefined, 'B b D d'],
    ["the other terminal's, by a message", twoTerminals, { ids: ['unwritten', 'd'] }, 'C c E e'],
    ["the other terminal's, by an earlier turn", twoTerminals, { ids: ['turn B'] }, 'C c E e'],
    ['no parallel result', '>A A>x x>y x>r y>s s>a', undefined, ''],
    ['none across a broken link', '>A A>a lost>B B>b', undefined, ''],
    ['none across a compaction that writes old records again', '>A A>a a>B B>b b!z z>a a>C C>c', undefined, ''],
    ['those rewound before a compaction', '>A A>a a>B B>b a!z z>C C>c', undefined, 'B b'],
    ['none that were only summarised', '>A A>a a>B B>b a~z z>C C>c', undefined, ''],
  ])('are %s', async (_name, written, last, lacking) => {
    expect(await tree(written).without(last)).toBe(lacking);
  });

  it('are those just rewound, but none that were taken since', async () => {
    const { size } = tree('>A A>a a>B B>b');
    expect(await tree('>A A>a a>B B>b').without({ ids: ['a'], asOf: size })).toBe('B b');
    expect(await tree('>A A>a a>B B>b a>C C>c').without({ ids: ['a'], asOf: size })).toBe('B b');
  });

  it('shows a gap by a message that has no record', async () => {
    const { path } = tree('>A A>a b>C C>c');
    expect([await holdsAll(path, ['a', 'c']), await holdsAll(path, ['a', 'b', 'c'])]).toEqual([true, false]);
  });
});

describe('the background job that a terminal shows', () => {
  const jobs = [
    { pid: 1, jobId: 'own', name: 'Mend the cart' },
    { pid: 2, jobId: 'fork', name: 'Mend the cart ⑂ Count' },
    { pid: 3, jobId: 'other', name: 'Paint the shed' },
  ];
  const boxNamed = (name) => [`────── ${name} ─`, '❯ ', '────────'];

  it.each([
    ['is named on its prompt box', boxNamed('Paint the shed'), jobs, 1, 3],
    ['is not one whose name only starts so', boxNamed('Mend the cart'), jobs, 2, 1],
    ['may have its name cut short', boxNamed('Paint th…'), jobs, 1, 3],
    ['stays the same behind a dialog', ['Do you want to proceed?'], jobs, 2, 2],
    ["is none when only another terminal's is watched", ['the list of jobs'], jobs.slice(2), 1, undefined],
  ])('%s', (_name, lines, watched, lastShown, pid) => {
    expect(shownJob(watched, lines, { parkedJobId: 'own', lastShown })?.pid).toBe(pid);
  });
});
