// Installs the real agents for the tests and the demo, unless those of the lockfile are there already.
import { existsSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import manifest from '../test/agents/package.json' with { type: 'json' };

function isInstalled([name, version]: [string, string]): boolean {
  const path = `test/agents/node_modules/${name}/package.json`;
  return existsSync(path) && JSON.parse(readFileSync(path, 'utf8')).version === version;
}

if (!Object.entries(manifest.dependencies).every(isInstalled)) {
  await execa('npm', ['ci', '--no-audit', '--no-fund'], { cwd: 'test/agents', stdio: 'inherit' });
}
