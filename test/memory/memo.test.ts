import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatMemo, parseMemo, trimBody } from '../../src/memory/memo.ts';
import { archiveName, slugOf, timeOfArchive } from '../../src/memory/names.ts';
import { parseAgentId } from '../../src/settings/agent-id.ts';
import { decodeText } from '../../src/text/decode-text.ts';
import { isoWeekOf } from '../../src/text/timestamp.ts';

const TIME = '2026-07-26T10:15:00+08:00';
const CLEAN = `---\nschema_version: 1\nkind: "active"\nagent: "工作 Desk"\nupdated_at: "${TIME}"\n---\nFirst\n\n---\nLast\n`;
const MEMO = { kind: 'active', agent: '工作 Desk', updatedAt: TIME, body: 'First\n\n---\nLast' };
const read = (content) => parseMemo(decodeText(Buffer.from(content)), 'Desk.md', 'active');

test('a memo is written as flat lines that other tools read', () => {
  expect(formatMemo(MEMO)).toBe(CLEAN);
});

test('any memo is read back as it was written', () => {
  const line = fc.string({ unit: 'grapheme', minLength: 1 });
  const body = fc.array(fc.oneof(line, fc.constant('---'))).map((lines) => trimBody(lines.join('\n')));
  const memos = fc.record({ agent: line, sessionId: line, project: line, body });
  fc.assert(
    fc.property(memos, (fields) => {
      expect(read(formatMemo({ ...MEMO, ...fields }))).toEqual({ ...MEMO, ...fields });
    }),
    { seed: 6 },
  );
});

const AS_SAVED = {
  'a BOM and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
  'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
  'no quotes': CLEAN.replaceAll('"', ''),
  'single quotes': CLEAN.replaceAll('"', "'"),
  'a quoted version': CLEAN.replace(': 1', ': "1"'),
  'a list of tags': CLEAN.replace('kind', 'tags:\n  - work\n  - "a: b"\naliases: []\ncssclasses:\n- wide\nkind'),
  'comments and blank lines': CLEAN.replace('kind: "active"', '\n# mine\nkind: active # as ever'),
  'spaces at line ends': CLEAN.replace(/(?<=["1-])\n(?!Last)/g, '  \n'),
  'blank lines round the body': CLEAN.replace('First', '\n\nFirst').concat('\n\n'),
  'a space in the time': CLEAN.replace(TIME, '2026-07-26 10:15:00 +0800'),
};

test.each(Object.entries(AS_SAVED))('a shard saved with %s reads like a clean one', (_, content) => {
  expect(read(content)).toEqual(MEMO);
});

test('a time with no offset is the local one', () => {
  const { updatedAt } = read(CLEAN.replace(`"${TIME}"`, '2026-07-26T10:15'));
  expect(updatedAt).toMatch(/^2026-07-26T10:15:00[+-]\d\d:\d\d$/);
  expect(Date.parse(updatedAt)).toBe(new Date(2026, 6, 26, 10, 15).getTime());
});

test.each([
  ['Just a note\n', 'Desk.md:1: expected "---"'],
  ['---\nschema_version: 1\n', 'Desk.md:1: the frontmatter is never closed'],
  [CLEAN.replace(': 1', ': 2'), 'Desk.md:2: schema_version 2 is newer'],
  [CLEAN.replace(': 1', ': one'), 'Desk.md:2: schema_version must be 1'],
  [CLEAN.replace('kind: "active"', 'what is this'), 'Desk.md:3: expected "key: value"'],
  [CLEAN.replace('active', 'shared'), 'Desk.md:3: kind must be "active"'],
  [CLEAN.replace('Desk"', 'Desk'), 'Desk.md:4: agent must be one line of text'],
  [CLEAN.replace('agent', 'kind'), 'Desk.md:4: kind is given twice'],
  [CLEAN.replace('07-26', '02-30'), 'Desk.md:5: updated_at must be a time'],
  [CLEAN.replace('agent', 'author'), 'Desk.md:6: agent is missing'],
])('malformed frontmatter is named by file and line (%#)', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

describe('names', () => {
  test.each([
    ['Crème Brûlée: v2!', 'creme-brulee-v2'],
    ['收工', 'handoff'],
    ['a/b\\c', 'a-b-c'],
    ['word '.repeat(30), 'word-'.repeat(16).slice(0, -1)],
  ])('the slug of %j', (text, slug) => {
    expect(slugOf(text)).toBe(slug);
  });

  test("an archive's name has the time in its own offset", () => {
    const name = archiveName('2026-12-31T23:30:05.250-03:30', 'Pro CC', 'Log in');
    expect(name).toBe('2026-12-31T233005-0330--pro-cc--log-in.md');
    expect(timeOfArchive(name)).toBe(Date.parse('2027-01-01T03:00:05Z'));
    expect(archiveName('2026-01-02T03:04:05Z', 'a', 'b')).toBe('2026-01-02T030405+0000--a--b.md');
  });

  test('a week belongs to the year of its Thursday', () => {
    const days = ['2024-12-30', '2026-07-26', '2026-07-27', '2027-01-03'];
    expect(days.map(isoWeekOf)).toEqual(['2025-W01', '2026-W30', '2026-W31', '2026-W53']);
  });

  test('an agent id is one that every system can use as a file name', () => {
    const fit = ['Pro CC', 'build-01', '工作機', 'Büro', 'console'];
    const unfit = ['', '..', '../x', 'a/b', 'a\\b', 'a:b', 'a*', 'end.', 'end ', 'NUL', 'com1.x', 'a\nb', 'a\u202eb'];
    expect([...fit, ...unfit].filter(parseAgentId)).toEqual(fit);
  });
});
