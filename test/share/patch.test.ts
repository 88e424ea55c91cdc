import { randomBytes } from 'node:crypto';
import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { applyPatch } from '../../src/git/patch/apply-patch.ts';
import { exportLine } from '../../src/share/export-line.ts';
import { nameOf } from '../../src/share/held-back.ts';
import { loadBundle } from '../../src/share/load-bundle.ts';
import { pickUp } from '../../src/share/pick-up.ts';
import { filesUnder, git, put, scratch } from '../memory/fixtures.ts';
import { LONG } from '../rig/long.ts';
import { cloneOf, contentOf, exportFrom, repositoryWith, settingsOf, TOKEN } from './fixtures.ts';

const LINES = Array.from({ length: 30 }, (_, index) => `line ${index}\n`).join('');
const apply = ({ folder }, directory) => pickUp(loadBundle(folder, settingsOf(), directory), directory, true);

async function expectRoundTrip(sender, receiver, from = sender) {
  const before = contentOf(sender, { withGit: true });
  const bundle = await exportFrom(from);
  expect(contentOf(sender, { withGit: true })).toEqual(before);
  await apply(bundle, receiver);
  expect(contentOf(receiver)).toEqual(contentOf(sender));
  return bundle;
}

test("every kind of change arrives byte for byte, and the sender's repository is untouched", async () => {
  const sender = repositoryWith({
    ...{ 'staged.txt': 'a\n', 'unstaged.txt': 'a\n', 'both.txt': 'a\n', 'old.txt': LINES, 'deleted.txt': 'gone\n' },
    ...{ 'crlf.txt': 'a\r\nb\r\n', 'logo.png': Buffer.from([0, 1, 2]), 'run.sh': 'echo\n', 'src/keep.js': '1\n' },
    ...{ 'to-folder': 'file\n', 'to-file/inner': 'inner\n', 'to-link': 'plain\n', 'uncached.txt': 'same\n' },
  });
  const [receiver, byHand] = [cloneOf(sender), cloneOf(sender)];
  for (const [name, value] of Object.entries({
    'diff.noprefix': 'true',
    'color.ui': 'always',
    'diff.external': 'false',
  })) {
    git(sender, 'config', name, value);
  }
  git(receiver, 'config', 'apply.whitespace', 'fix');
  put(sender, { 'staged.txt': 'b\n', 'both.txt': 'b\n', 'added-then-deleted': 'x' });
  git(sender, 'add', '.');
  git(sender, 'mv', 'old.txt', 'new name.txt');
  git(sender, 'rm', '--cached', 'uncached.txt');
  for (const name of ['deleted.txt', 'to-folder', 'to-file', 'to-link', 'added-then-deleted']) {
    rmSync(join(sender, name), { recursive: true });
  }
  put(sender, {
    ...{ 'unstaged.txt': 'trailing  \nno newline', 'both.txt': 'c\n', 'crlf.txt': 'a\r\nc\r\n', empty: '' },
    ...{ 'logo.png': randomBytes(3000), '文件/ré "sumé".md': '好\n', 'latin.txt': Buffer.from('caf\xe9\n', 'latin1') },
    ...{ 'to-folder/inner': 'x\n', 'to-file': 'x\n', ':(top)*': 'magic\n', '-n\nline': 'diff --git a/x b/x\n' },
  });
  symlinkSync('staged.txt', join(sender, 'to-link'));
  chmodSync(join(sender, 'run.sh'), 0o755);
  if (process.platform === 'linux') writeFileSync(Buffer.from(`${sender}/caf\xe9`, 'latin1'), 'x');

  const bundle = await expectRoundTrip(sender, receiver, join(sender, 'src'));
  expect(bundle.leftOut).toEqual([]);
  git(byHand, 'apply', join(bundle.folder, 'diff.patch'));
  expect(contentOf(byHand)).toEqual(contentOf(sender));
});

test('line endings survive attributes that would change them', async () => {
  const sender = repositoryWith({
    '.gitattributes': '* text=auto\n*.bat eol=crlf\n',
    'a.txt': 'a\n',
    'go.bat': 'a\r\n',
  });
  const receiver = cloneOf(sender);
  put(sender, { 'new.txt': 'a\r\nb\r\n', 'a.txt': 'a\r\nb\r\n', 'go.bat': 'a\r\nb\r\n' });
  await expectRoundTrip(sender, receiver);
});

test('a worktree on a detached HEAD is exported', async () => {
  const repository = repositoryWith({ 'a.txt': 'a\n' });
  const worktree = scratch('with:colon');
  git(repository, 'worktree', 'add', '--detach', worktree);
  await expectRoundTrip(put(worktree, { 'a.txt': 'b\n', 'b.txt': 'new\n' }), cloneOf(repository));
});

test('a tree in the middle of a merge is exported as it stands', async () => {
  const sender = repositoryWith({ 'a.txt': 'base\n' });
  git(sender, 'switch', '-c', 'side');
  git(put(sender, { 'a.txt': 'side\n' }), 'commit', '-am', 'Side');
  git(sender, 'switch', 'main');
  git(put(sender, { 'a.txt': 'main\n' }), 'commit', '-am', 'Main');
  expect(() => git(sender, 'merge', 'side')).toThrow();
  expect((await expectRoundTrip(sender, cloneOf(sender))).text).toContain('A merge is under way');
});

test('a repository is exported before its first commit', async () => {
  const [sender, receiver] = [put(scratch(), { 'a.txt': 'a\n', 'b.txt': 'b\n' }), scratch()];
  for (const folder of [sender, receiver]) git(folder, 'init');
  git(sender, 'add', 'a.txt');
  expect((await expectRoundTrip(sender, receiver)).text).toContain('The patch is the only copy');
});

test('files that hold a secret, are huge or are repositories are named and left out', async () => {
  const sender = repositoryWith({ 'removed.js': `key('${TOKEN}');\n`, 'far.js': `// ${TOKEN}\n${LINES}` });
  const receiver = cloneOf(sender);
  const safe = { 'safe.js': 'const token = readToken();\n', 'far.js': `// ${TOKEN}\n${LINES}more\n` };
  put(sender, {
    ...{ '.env': 'DB_PASSWORD=hunter2\n', 'removed.js': 'key(env.KEY);\n', ...safe },
    ...{ 'wide.txt': Buffer.from(TOKEN, 'utf16le'), 'dump.sql': '', 'vendor/x': '' },
  });
  // Sparse: reading it would take minutes.
  truncateSync(join(sender, 'dump.sql'), 2 ** 36);
  git(join(sender, 'vendor'), 'init');

  const bundle = await exportFrom(sender);
  expect(bundle.leftOut.map(({ path }) => path)).toEqual(['.env', 'removed.js', 'wide.txt', 'dump.sql', 'vendor/']);
  expect(bundle.text).toContain('- Left out of the patch: .env (line 1), whose change holds a secret.');
  expect(JSON.stringify(filesUnder(bundle.folder))).not.toMatch(/hunter2|ghp_|redacted/);
  await apply(bundle, receiver);
  expect(filesUnder(receiver)).toEqual({ ...safe, 'removed.js': `key('${TOKEN}');\n` });
});

describe('secrets', () => {
  const CODE = {
    'db.py': 'connect(user=user, password=password)\n',
    'types.ts': 'interface Login {\n  token: Base64UrlString;\n}\n',
    '.env.example': 'API_KEY=your-api-key-here\n',
  };
  const SECRET = {
    '.env': 'PORT=80\nDB_PW=tr0ub4dor-horse\n',
    '.netrc': 'machine db.example.com\nlogin me\npassword tr0ub4dor-horse\n',
    'wp/config.php': "<?php\n\n\ndefine('DB_PASSWORD', 'tr0ub4dor-horse');\n",
  };

  test('code that only looks like one travels, and a real one is named with its line until it is included', async () => {
    const sender = repositoryWith({});
    const [first, second] = [cloneOf(sender), cloneOf(sender)];
    put(sender, { ...CODE, ...SECRET });
    const held = await exportFrom(sender, { items: [['task', `Rotate ${TOKEN} and tell ops@example.net`]] });
    expect(exportLine(held, 'system')).toContain(
      '(left out .env (line 2), .netrc (line 3), wp/config.php (line 4), whose change holds a secret; 2 values masked;',
    );
    await apply(held, first);
    expect(filesUnder(first)).toEqual(CODE);

    const whole = await exportFrom(sender, { include: ['.env', join(sender, 'wp')], choose: async (rest) => rest });
    expect([whole.leftOut, whole.included.length, whole.text.includes('tr0ub4dor')]).toEqual([[], 3, false]);
    await apply(whole, second);
    expect(contentOf(second)).toEqual(contentOf(sender));
    await expect(exportFrom(sender, { include: ['.evn'] })).rejects.toThrow(/\.evn cannot be included/);
  });

  test("one travels neither in a hunk's heading, nor as the middle of a key, nor in a binary file", async () => {
    const body = Array.from(
      { length: 20 },
      (_, index) => `MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8c${index}\n`,
    ).join('');
    const key = `-----BEGIN PRIVATE KEY-----\n${body}-----END PRIVATE KEY-----\n`;
    const indented = `token = '${TOKEN}'\n${LINES.replaceAll('line', '  line')}`;
    const sender = repositoryWith({ 'key.pem': key, 'far.py': indented, 'old.bin': `\0${TOKEN}\n${LINES}` });
    put(sender, { 'key.pem': key.replace('8c10', '8d10'), 'far.py': `${indented}  more\n`, 'old.bin': '\0' });
    const { folder, leftOut } = await exportFrom(sender);
    expect(leftOut.map(nameOf)).toEqual(['key.pem (line 1)', 'old.bin (old line 1)']);
    expect(filesUnder(folder)['diff.patch']).toMatch(/^@@ [^@]* @@\n.*\+ {2}more/ms);
    expect(JSON.stringify(filesUnder(folder))).not.toContain('ghp_');
  });
});

test("when there is no room for all, the session's own files come first, and are the ones shown", LONG, async () => {
  const sender = repositoryWith({ 'tracked.txt': 'a\n' });
  // Sparse, and a few of them fill a patch as thousands of small ones would.
  const unrelated = Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`cache-${index}`, '']));
  put(sender, { ...unrelated, 'tracked.txt': 'b\n', 'src/deep/down/own.js': 'mine\n' });
  for (const name of Object.keys(unrelated)) truncateSync(join(sender, name), 4 * 2 ** 20);
  const items = [['changed-file', 'deep/down/own.js (added)', { path: 'deep/down/own.js' }]];
  const { text, leftOut } = await exportFrom(join(sender, 'src'), { items });
  expect(leftOut).toEqual([{ path: 'cache-7', reason: 'for which the patch has no room' }]);
  expect(text).toMatch(/- In diff\.patch only:.*```diff\ndiff --git a\/src\/deep\/down\/own\.js/s);
});

describe('applying', () => {
  async function changed() {
    const sender = repositoryWith({ 'a.txt': 'a\n', 'old.txt': LINES, 'other.txt': 'x\n' });
    const receiver = cloneOf(sender);
    git(sender, 'mv', 'old.txt', 'renamed.txt');
    return { receiver, bundle: await exportFrom(put(sender, { 'a.txt': 'b\n', 'z/new.txt': 'new\n' })) };
  }

  test.each([
    [
      'HEAD has moved',
      (tree) => git(tree, 'commit', '--allow-empty', '-m', 'On'),
      /base commit is \w{12}, and HEAD is/,
    ],
    ['a file has changes of its own', (tree) => put(tree, { 'old.txt': 'mine\n' }), /uncommitted changes in old\.txt/],
    [
      'a new file is there already',
      (tree) => put(tree, { 'z/new.txt': 'mine\n' }),
      /uncommitted changes in z\/new\.txt/,
    ],
    ['a link leads out of the tree', (tree) => symlinkSync(scratch(), join(tree, 'z')), /symbolic link/],
    ['a write fails half way', (tree) => put(tree, { z: 'a file in the way\n' }), /z\/new\.txt/],
  ])('changes nothing when %s', async (_, disturb, cause) => {
    const { receiver, bundle } = await changed();
    disturb(receiver);
    const before = contentOf(receiver);
    const error = await apply(bundle, receiver).catch((failure) => failure);
    expect(error.message).toMatch(/^Nothing was applied: /);
    expect(error.message).toMatch(cause);
    expect(contentOf(receiver)).toEqual(before);
  });

  test('names a missing base commit, a missing repository and a patch that was changed', async () => {
    const { receiver, bundle } = await changed();
    await expect(apply(bundle, repositoryWith({ 'b.txt': '' }))).rejects.toThrow(/is not in this repository/);
    await expect(apply(bundle, scratch())).rejects.toThrow(/not in a git repository/);
    const path = join(bundle.folder, 'diff.patch');
    writeFileSync(path, readFileSync(path, 'utf8').replace('+b', '+c'));
    await expect(apply(bundle, receiver)).rejects.toThrow(/not the one that was exported/);
  });

  test('works from a subfolder, keeps unrelated changes, and knows when it has been done', async () => {
    const { receiver, bundle } = await changed();
    put(receiver, { 'other.txt': 'mine\n', 'sub/x': '' });
    const first = await apply(bundle, join(receiver, 'sub'));
    expect(first.news).toBe('Applied the patch to 3 files.');
    expect(first.text).toMatch(/^- The patch has been applied in .*\n\n## D\./m);
    expect(first.text).not.toContain('diff --git');
    expect(filesUnder(receiver)).toMatchObject({ 'a.txt': 'b\n', 'other.txt': 'mine\n' });
    expect((await apply(bundle, receiver)).news).toBe('The patch is in this tree already.');
  });

  test.each([
    [['a/'.repeat(101).concat('x')], /more than 100 folders deep/],
    [Array.from({ length: 20_001 }, (_, index) => `f${index}`), /more than 20,000 files/],
  ])('refuses a patch that is past a limit (%#)', async (paths, limit) => {
    const patch = paths.map((path) => `diff --git a/${path} b/${path}\nnew file mode 100644\n`).join('');
    await expect(applyPatch(repositoryWith({}), patch, undefined)).rejects.toThrow(limit);
  });

  test.each(['../escaped.txt', '.git/hooks/escaped.txt'])('refuses a patch of %s', async (path) => {
    const tree = repositoryWith({});
    const patch = `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+x\n`;
    await expect(applyPatch(tree, patch, undefined)).rejects.toThrow(/outside the working tree/);
    expect(existsSync(join(tree, path))).toBe(false);
  });
});
