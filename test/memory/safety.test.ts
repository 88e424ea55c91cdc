// What weaker rules let into the store, and what is past its limits.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { Lessons } from '../../src/memory/lessons.ts';
import { lessonsPath } from '../../src/memory/lessons-file.ts';
import { ledgerPathOf } from '../../src/memory/lessons-ledger.ts';
import { parseNote } from '../../src/memory/notes/parse-note.ts';
import { recall } from '../../src/memory/recall.ts';
import { redactMemory } from '../../src/memory/redact-store.ts';
import { filesUnder, memoText, newProject, noProblem, put, startText, storeOf } from './fixtures.ts';

const PASSWORD = 'tr0ub4dor';
const body = `Run mysql -p${PASSWORD} first`;
const putAt = (path, text) => put(dirname(path), { [basename(path)]: text });

test('a secret that was stored is masked when it is read, and can be rewritten out of files and their names', async () => {
  const [store, project] = [storeOf(), newProject()];
  const archive = memoText({ kind: 'archive', time: '2026-01-05T09:00:00Z', session_id: 'old', body });
  put(store.root, {
    'Active/Desk.md': memoText({ body, tags: ['mine'] }),
    'Shared/Mini.md': memoText({ kind: 'shared', agent: 'Mini', body }),
    [`Episodic/2026-W02/2026-01-05T090000+0000--desk--run-mysql-p${PASSWORD}-first.md`]: archive,
  });
  putAt(lessonsPath(store, project), `- ${body} of all\r\n`);
  const words = ` run mysql p${PASSWORD} `;
  const offered = [{ kind: 'mend', text: `${body}, twice` }];
  putAt(ledgerPathOf(project), JSON.stringify({ version: 1, offered, settled: [words], pins: [[words, 'earlier']] }));

  const shown = () => startText(store, project) + new Lessons(store, project).offered()[0].text;
  const before = shown();
  expect(before.match(/mysql -p\[redacted\] first/g)).toHaveLength(4);
  expect(await redactMemory(store, noProblem)).toBe(5);
  const files = filesUnder(store.root);
  expect(JSON.stringify(files) + readFileSync(ledgerPathOf(project))).not.toContain(PASSWORD);
  expect(files['Active/Desk.md']).toContain('tags: ["mine"]');
  expect([shown(), await redactMemory(store, noProblem)]).toEqual([before, 0]);
});

test('what is past a limit is refused by name, and costs only itself', () => {
  const store = storeOf();
  const keys = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`key${index}`, index]));
  put(store.root, { 'Active/Desk.md': memoText({ body: 'Mine', ...keys }) });
  put(store.root, Object.fromEntries(Array.from({ length: 1001 }, (_, index) => [`Shared/${index}.md`, ''])));
  expect(recall(store, newProject()).problems).toEqual([
    expect.stringMatching(/Desk\.md:1: the frontmatter has more than 1,000 lines/),
    expect.stringMatching(/Shared: it has more than 1,000 entries/),
  ]);
  expect(() => parseNote({ title: 'Deep', html: '<div>'.repeat(100_000) })).toThrow(/Deep: .* more than 500 deep/);
});
