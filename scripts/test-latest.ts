// Runs the main jobs on the newest agents, which are installed for this run alone.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaSync } from 'execa';
import pinned from '../test/agents/package.json' with { type: 'json' };

const MAIN_JOBS = ['compact', 'every-compaction', 'whose-conversation', 'kept-alive', 'opencode', 'pi', 'gemini'].map(
  (name) => `test/e2e/${name}.test.ts`,
);

const folder = mkdtempSync(join(tmpdir(), 'handoff-agents-'));
const run = execaSync({ stdio: 'inherit', reject: false, preferLocal: true, env: { TEST_AGENTS: folder } });
try {
  const newest = Object.keys(pinned.dependencies).map((name) => `${name}@latest`);
  const installed = run('npm', ['install', '--no-audit', '--no-fund', '--prefix', folder, ...newest]);
  run('npm', ['ls', '--prefix', folder]);
  process.exitCode =
    installed.exitCode || run('scripts/offline', ['vitest', 'run', '--tags-filter', '!long', ...MAIN_JOBS]).exitCode;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
