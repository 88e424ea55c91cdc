import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findHandoff, itemsOf } from '../../src/handoff/render/parse.ts';
import { listBundles } from '../../src/share/bundle-folders.ts';
import { withoutEmails } from '../../src/share/emails.ts';
import { slugFor } from '../../src/share/export-bundle.ts';
import { loadBundle } from '../../src/share/load-bundle.ts';
import { parsePickUp, pickUp } from '../../src/share/pick-up.ts';
import { redactBundles } from '../../src/share/redact-bundles.ts';
import { filesUnder, git, handoffOf, put, scratch } from '../memory/fixtures.ts';
import { cloneOf, contentOf, exportFrom, ITEMS, repositoryWith, settingsOf, TOKEN } from './fixtures.ts';

const now = new Date(2026, 6, 26, 10, 15);

test('a clean tree gives a README alone, which is still a handoff of five sections', async () => {
  const settings = settingsOf();
  const { folder, text } = await exportFrom(repositoryWith({ 'a.txt': 'a\n' }), { settings, now });
  expect(folder).toBe(join(settings.root, 'Bundles/session-2026-07-26-dont-touch-the-migrations-in-this'));
  expect(filesUnder(folder)).toEqual({ 'README.md': `${text}\n` });
  expect(text.match(/^## \w/gm)).toEqual(['## A', '## B', '## C', '## D', '## E']);
  expect(itemsOf(findHandoff(text).entries).map((item) => item.text)).toEqual(
    expect.arrayContaining(ITEMS.map(([, words]) => words)),
  );
});

test.each([
  [[['rule', 'Keep prices in cents, and the tax apart']], 'keep-prices-in-cents'],
  [
    [
      ['rule', '不要改資料庫'],
      ['goal', 'Fix CI'],
    ],
    'fix-ci',
  ],
  [[], 'handoff'],
])('the slug comes from why, or else from the goal (%#)', (items, slug) => {
  expect(slugFor(handoffOf('/shop', items))).toBe(slug);
});

test("a second export replaces the session's first, and never another session's", async () => {
  const [tree, settings] = [put(repositoryWith({}), { 'new.txt': 'x\n' }), settingsOf()];
  const first = await exportFrom(tree, { settings, slug: 'Cart!', items: [['job', 'Subagent a1 (running): review']] });
  expect(JSON.parse(filesUnder(first.folder)['inflight.json'])).toMatchObject({
    version: 1,
    jobs: [{ text: 'Subagent a1 (running): review' }],
  });
  const other = await exportFrom(tree, { settings, slug: 'cart', sessionId: 'another' });
  git(tree, 'clean', '--force');
  await exportFrom(tree, { settings, slug: 'cart' });
  expect([readdirSync(first.folder), other.folder]).toEqual([['README.md'], `${first.folder}-2`]);
});

test("a slug that is a path, and a folder with someone's README, are refused", async () => {
  const tree = repositoryWith({ 'README.md': 'Ours\n' });
  await expect(exportFrom(tree, { slug: '../../x' })).rejects.toThrow(/Refusing the slug/);
  await expect(exportFrom(tree, { out: tree })).rejects.toThrow(/not from a bundle of ours/);
  expect(filesUnder(tree)).toEqual({ 'README.md': 'Ours\n' });
});

test('bundles kept in the repository are found there, and are in no patch', async () => {
  const tree = put(repositoryWith({}), { 'src/new.txt': 'x\n' });
  const settings = settingsOf({ bundleDir: 'research/events' });
  await exportFrom(tree, { settings, slug: 'first', now });
  const second = await exportFrom(join(tree, 'src'), { settings, slug: 'second' });
  expect([second.patched, second.folder]).toEqual([1, join(tree, 'research/events', basename(second.folder))]);
  expect(listBundles(settings, join(tree, 'src')).map(({ slug }) => slug)).toEqual(['second', 'first']);
});

test('a diff is inline up to 500 lines, and a line for each file beyond that', async () => {
  const tree = repositoryWith({});
  const exportWith = (lines) => exportFrom(put(tree, { 'new.txt': 'x\n'.repeat(lines) }));
  const short = await exportWith(494);
  const patch = readFileSync(join(short.folder, 'diff.patch'), 'utf8');
  expect(patch.split('\n')).toHaveLength(501);
  expect(short.text).toContain(`\`\`\`diff\n${patch}\`\`\`\n\n## D.`);
  const { text } = await exportWith(495);
  expect(text).toContain('  - new.txt (added, +495 -0)');
  expect(text).not.toContain('```');
});

test('the text says what to push, with no credentials, and suits its receiver', async () => {
  const tree = cloneOf(repositoryWith({}));
  git(tree, 'remote', 'set-url', 'origin', 'https://me:hunter2@example.com/shop.git');
  git(tree, 'switch', '-c', 'fix$(id)');
  git(tree, 'commit', '--allow-empty', '-m', 'Local');
  put(tree, { 'new.txt': 'x\n' });
  const textFor = async (to) => (await exportFrom(tree, { to })).text;

  const session = await textFor('the release agent');
  expect(session).toContain('-> to the release agent');
  expect(session).toContain('- The code: https://example.com/shop.git, branch fix$(id)');
  expect(session).toContain("1 commit. The sender must run `git push origin 'fix$(id)'`. The patch is the only copy");
  expect(session).toContain(`Transcript: ${tree}`);
  const web = await textFor('a web chat');
  expect(web).toMatch(/You cannot open the files.*diff --git/s);
  expect(web).not.toMatch(/handoff-tui (search|pickup)|scratch-/);
  expect(await textFor('cold start')).toContain('You start with no context');
  expect(await textFor('here')).not.toMatch(/diff --git|git push/);
});

test("other people's addresses leave the text, and stay in the code", async () => {
  const tree = put(repositoryWith({}), { AUTHORS: 'one@example.net\n' });
  git(tree, 'config', 'user.email', 'me@example.org');
  const items = [['task', 'Mail me@example.org, ops@eu.example.com and one@example.net']];
  const { text, folder } = await exportFrom(tree, { items, settings: settingsOf({ emailAllowList: '@Example.com' }) });
  expect(text).toContain('Mail me@example.org, ops@eu.example.com and [redacted]');
  expect(text).not.toMatch(/one@|\+\[redacted/);
  expect(filesUnder(folder)['diff.patch']).toContain('+one@example.net');
});

test('what only looks like an address stays', () => {
  const text = 'git@example.com:a/b.git, logo@2x.png, react@19.3.1, @types/node';
  expect(withoutEmails(`${text}, a@notexample.com`, ['example.com'])).toBe(`${text}, [redacted]`);
});

describe('picking up', () => {
  async function exported() {
    const sender = repositoryWith({ 'doc.md': 'a\n\n```js\nb\n```\n\nc\n' });
    put(sender, { 'doc.md': 'a\n\n```js\nB\n```\n\nc\n', 'z.bin': Buffer.from([0, 255]) });
    return { sender, ...(await exportFrom(sender)) };
  }

  test('finds a bundle by its slug, part of it, its folder or its README', async () => {
    const [tree, settings] = [scratch(), settingsOf()];
    await exportFrom(tree, { settings, slug: 'cart-totals', now });
    const { folder } = await exportFrom(tree, { settings, slug: 'cart-totals' });
    await exportFrom(tree, { settings, slug: 'cart-tax' });
    for (const name of ['cart-totals', 'Totals', basename(folder), folder, join(folder, 'README.md')]) {
      expect(loadBundle(name, settings, tree).folder).toBe(folder);
    }
    expect(() => loadBundle('cart', settings, tree)).toThrow(/fits several bundles: cart-tax, cart-totals/);
    expect(() => loadBundle('nothing', settings, tree)).toThrow(/no bundle "nothing"\. The newest are cart-tax/);
  });

  test('pasted Markdown carries its patch, however it has travelled', async () => {
    const { sender, text } = await exported();
    const journeys = [
      text,
      `\ufeff${text.replaceAll('\n', '\r\n')}`,
      text.replace(/ +$/gm, ''),
      `Here you go:\n\n\`\`\`\`\`markdown\n${text}\n\`\`\`\`\`\nGood luck!`,
      text.replace(/^/gm, '> ').replace(/ +$/gm, ''),
      text.replace(/^/gm, '    '),
      text.replace(/$/gm, '   '),
      text.replace(/<!--.*-->\n/, ''),
    ];
    const [first, ...others] = journeys.map((pasted) => loadBundle(pasted, settingsOf(), sender));
    for (const { patch } of others) expect(patch).toEqual(first.patch);
    const receiver = cloneOf(sender);
    await pickUp(first, receiver, true);
    expect(contentOf(receiver)).toEqual(contentOf(sender));
  });

  test('a pasted patch that is damaged or partial is not applied, and the text is still of use', async () => {
    const { sender, text } = await exported();
    const damaged = loadBundle(text.replace('+B', '+b'), settingsOf(), sender);
    await expect(pickUp(damaged, sender, true)).rejects.toThrow(/changed in copying/);
    expect((await pickUp(damaged, sender, false)).text).toMatch(/Round the total.*without applying the patch/s);
    const partial = await exportFrom(put(sender, { 'dos.txt': 'a\r\n' }));
    await expect(pickUp(loadBundle(partial.text, settingsOf(), sender), sender, true)).rejects.toThrow(
      /not all in this/,
    );
  });

  test('--apply is heeded wherever it stands round a paste, and is never lost on one that is cut short', async () => {
    const { sender, text } = await exported();
    const tagged = `<pasted_content>\n${text}\n</pasted_content>`;
    const asking = [
      `--apply ${text}`,
      `${text} --apply`,
      `--apply${tagged}`,
      `${tagged}--apply`,
      `left over/pickup --apply ${tagged}`,
      `${text}\n--apply please`,
    ];
    for (const typed of asking) {
      const { given, apply } = parsePickUp(typed);
      expect([apply, loadBundle(given, settingsOf(), sender).patch.type]).toEqual([true, 'whole']);
    }
    expect(parsePickUp(tagged)).toEqual({ given: tagged, apply: false });
    expect(['"my slug" --apply', '--apply x', 'no--apply'].map(parsePickUp)).toEqual([
      { given: 'my slug', apply: true },
      { given: 'x', apply: true },
      { given: 'no--apply', apply: false },
    ]);
    const cut = loadBundle(text.slice(0, text.indexOf('- Patch:')), settingsOf(), sender);
    await expect(pickUp(cut, sender, true)).rejects.toThrow(/cut short/);
  });

  test('a patch that a Windows checkout gave CRLF is mended', async () => {
    const { sender, folder } = await exported();
    const clean = loadBundle(folder, settingsOf(), sender);
    for (const [name, content] of Object.entries(filesUnder(folder))) {
      writeFileSync(join(folder, name), content.replaceAll('\n', '\r\n'));
    }
    expect(loadBundle(folder, settingsOf(), sender)).toEqual(clean);
  });

  test("another tool's bundle is read, with no control sequence, and its patch applied", async () => {
    const tree = repositoryWith({ 'a.txt': 'a\n' });
    const folder = put(scratch(), {
      'README.md': '# Session handoff — 2026-05-01 09:00\n\n## A. Tasks to absorb\n- [ ] Ship\x1b[201~ it\n',
      'diff.patch': '--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-a\n+b\n',
    });
    expect((await pickUp(loadBundle(folder, settingsOf(), tree), tree, true)).text).toContain('Ship it');
    expect(filesUnder(tree)).toEqual({ 'a.txt': 'b\n' });
  });

  test('what is no bundle, or a newer one, is refused by name', async () => {
    const { sender, text } = await exported();
    const load = (given) => () => loadBundle(given, settingsOf(), sender);
    expect(load('doc.md')).toThrow(/doc\.md holds no handoff/);
    expect(load('./missing')).toThrow(/no such file/);
    expect(load(text.replace('format 1', 'format 2'))).toThrow(/format 2\. Upgrade/);
    expect(load(text + '> '.repeat(2 ** 21))).toThrow(/pasted text is larger than 4 MiB/);
    expect(load('/dev/zero')).toThrow(/not a plain file/);
  });
});

test("a bundle's text is redacted anew on the disk, and a patch with a secret is named and left exact", async () => {
  const [tree, settings] = [put(repositoryWith({}), { 'key.js': `key('${TOKEN}');\n` }), settingsOf()];
  const { folder } = await exportFrom(tree, { settings, include: ['key.js'], items: [['task', `Use ${TOKEN}`]] });
  const before = filesUnder(folder);
  put(folder, { 'README.md': before['README.md'].replace(/\[redacted\]/, TOKEN) });
  expect(redactBundles(settings, tree)).toEqual({ changed: 1, patches: [join(folder, 'diff.patch')] });
  expect(filesUnder(folder)['README.md']).not.toContain(TOKEN);
  expect(loadBundle(folder, settings, tree).patch).toMatchObject({ type: 'whole', diff: before['diff.patch'] });
});
