// Installs the real agents for the tests and the demo, unless those of the lockfile are there already.
import { existsSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import which from 'which';
import manifest from '../test/agents/package.json' with { type: 'json' };

const MODULES = 'test/agents/node_modules';
/** These put their binary in place by a script. Gemini CLI's scripts would only compile what it can do without. */
const WITH_SCRIPTS = ['@anthropic-ai/claude-code', 'opencode-ai'];
/** pi needs a newer Node than we do. */
const NEWER_NODE = { major: 22, folder: `${MODULES}/.node` };

const run = execa({ stdio: 'inherit' });

function isInstalled([name, version]: [string, string]): boolean {
  const path = `${MODULES}/${name}/package.json`;
  return existsSync(path) && JSON.parse(readFileSync(path, 'utf8')).version === version;
}

if (!Object.entries(manifest.dependencies).every(isInstalled)) {
  await run('npm', [
    'ci',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
    '--ignore-scripts',
    '--prefix',
    'test/agents',
  ]);
  await run('npm', ['rebuild', '--prefix', 'test/agents', ...WITH_SCRIPTS]);
}

const { major, folder } = NEWER_NODE;
if (Number.parseInt(process.versions.node, 10) < major && !existsSync(folder)) {
  if (which.sync('micromamba', { nothrow: true })) {
    await run('micromamba', [
      'create',
      '--quiet',
      '--yes',
      '--prefix',
      `./${folder}`,
      '-c',
      'conda-forge',
      `nodejs=${major}`,
    ]);
  } else
    console.warn(
      `pi needs Node ${major}, so its tests are skipped. Use that Node, or install micromamba to have it fetched.`,
    );
}
