// Installs the package outside the checkout, and runs the main job on it. With --git, from this repository's HEAD.
import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';

const FILES = ['compact', 'every-compaction', 'package'].map((name) => `test/e2e/${name}.test.ts`);
const MAIN_JOB = '(in place|Codex) puts the edited|claude hooks only adds one|package';
const NO_COMPILER = { CC: 'false', CXX: 'false' };

const folder = mkdtempSync(join(tmpdir(), 'handoff package '));
const run = execa({ stdio: 'inherit' });
try {
  let source = ['--install-links', `git+${pathToFileURL('.')}`];
  if (!process.argv.includes('--git')) {
    await run('npm', ['pack', '--silent', '--pack-destination', folder]);
    source = readdirSync(folder).map((name) => join(folder, name));
  }
  await run('npm', ['install', '--global', '--prefix', folder, '--no-audit', '--no-fund', ...source], {
    env: NO_COMPILER,
  });
  const env = { TEST_CLI: realpathSync(join(folder, 'bin/handoff-tui')) };
  await run('scripts/offline', ['vitest', 'run', ...FILES, '-t', MAIN_JOB], { env, preferLocal: true });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
