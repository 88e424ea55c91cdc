// A made-up past, in the agents' own folders.

import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { loadSettings } from '../../src/agents/settings.ts';
import { directories } from '../../src/platform/directories.ts';
import { SearchIndex } from '../../src/search/search-index.ts';
import { filesUnder } from '../rig/scenes.ts';
import { DIRECTORY, save, session } from '../transcript/fixtures.ts';

const DAY_MS = 86_400_000;
let count = 0;

/** Saves a session that began with `prompt`. `write` adds to it. */
export function past(prompt, options = {}) {
  const { agent = 'claude', home = homedir(), daysAgo = 1, branch = 'main', title, write, directory, meta } = options;
  const id = options.id ?? `${String(++count).padStart(8, '0')}-0000-4000-8000-000000000000`;
  const scribe = session(agent, { sessionId: id, directory, meta: { git: { branch }, ...meta } });
  scribe.prompt(prompt).conclude('Done.');
  write?.(scribe);
  if (title) scribe.write({ type: 'ai-title', aiTitle: title, sessionId: id });
  const time = new Date(Date.now() - daysAgo * DAY_MS).toISOString();
  const text = scribe
    .take()
    .replace(/"timestamp":"[^"]+"/g, `"timestamp":"${time}"`)
    .replaceAll('"gitBranch":"main"', `"gitBranch":"${branch}"`);
  const place =
    agent === 'claude'
      ? `.claude/projects/-project/${id}.jsonl`
      : `.codex/sessions/2026/01/05/rollout-2026-01-05T09-00-00-${id}.jsonl`;
  return { id, text, path: save(text, join(home, place)) };
}

export function emptyHome() {
  for (const name of readdirSync(homedir())) rmSync(join(homedir(), name), { recursive: true });
}

/** The index of the test's home, brought up to date. `find` gives the ids that a query finds, best first. */
export async function indexed(project = DIRECTORY) {
  const notices = [];
  const index = new SearchIndex({ project, settings: loadSettings().settings, onDamage: (text) => notices.push(text) });
  onTestFinished(() => index.close());
  const hits = async (query) => (await index.search({ query, limit: 50, snippets: { count: 1, length: 80 } })).hits;
  const find = async (query) => (await hits(query)).map(({ entry }) => entry.id);
  return { index, notices, hits, find, outcome: await index.refresh() };
}

/** Every byte of the index and the digests. The index has its texts compressed, but not their words. */
export function allKept() {
  const files = [directories.cache, join(directories.data, 'digests')].flatMap(filesUnder);
  return files.map((path) => (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path))).join('\n');
}
