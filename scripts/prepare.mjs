// Bundles before packing. JavaScript, because npm's global install from git runs it with no other package installed.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/tsx')) {
  execSync('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund', { stdio: ['ignore', 2, 2] });
}
execSync('npm run --global=false --silent bundle', { stdio: ['ignore', 2, 2] });
