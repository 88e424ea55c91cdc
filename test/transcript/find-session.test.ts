import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findSession } from '../../src/transcript/find-session.ts';
import { SOURCES, save, scratchFolder, session } from './fixtures.ts';

function machine() {
  const home = scratchFolder();
  let clock = 1_000_000;
  const put = (scribe, path) => {
    const file = save(scribe.prompt('Hello'), join(home, path));
    utimesSync(file, ++clock, clock);
    return file;
  };
  return {
    claude: (id, directory) => put(session('claude', { directory }), `.claude/projects/-a-b/${id}.jsonl`),
    codex: (name, directory, meta) =>
      put(session('codex', { directory, meta }), `.codex/sessions/2026/01/05/rollout-2026-01-05T${name}.jsonl`),
    put,
    find: async (wanted) => (await findSession(SOURCES, { HOME: home }, wanted))?.location,
  };
}

test('a directory is matched by what the records say, since folder names collide', async () => {
  const { claude, find } = machine();
  const wanted = claude('one', '/a_b');
  claude('two', '/a.b');
  expect(await find({ directory: '/a_b' })).toBe(wanted);
  expect(await find({ directory: '/a-b' })).toBeUndefined();
});

test("the latest session is either agent's, but never a subagent's or a reviewer's", async () => {
  const { claude, codex, put, find } = machine();
  claude('one', '/shop');
  const wanted = codex('09-00-00-main', '/shop');
  codex('09-01-00-child', '/shop', { source: { subagent: {} } });
  const guardian = session('codex', { directory: '/shop' }).record('turn_context', { model: 'auto-review' });
  put(guardian, '.codex/sessions/2026/01/05/rollout-2026-01-05T09-02-00-guard.jsonl');
  claude('agent-3', '/shop');
  expect(await find({ directory: '/shop' })).toBe(wanted);
});

test('a rewound thread is found by its newest file, though the old one was written to later', async () => {
  const { codex, find } = machine();
  const wanted = codex('09-05-00-main_again', '/shop');
  codex('09-00-00-main', '/shop');
  expect(await find({ id: 'main' })).toBe(wanted);
});

test("a session on a preview model is not taken for a reviewer's", async () => {
  const { put, find } = machine();
  const scribe = session('codex', { directory: '/shop' }).record('turn_context', { model: 'gpt-7-preview' });
  const wanted = put(scribe, '.codex/sessions/2026/01/05/rollout-2026-01-05T09-02-00-main.jsonl');
  expect(await find({ directory: '/shop' })).toBe(wanted);
});
