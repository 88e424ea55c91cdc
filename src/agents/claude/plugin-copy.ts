import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { directories } from '../../platform/directories.ts';
import { installedPath } from '../../platform/installation.ts';
import type { Launch } from '../agent.ts';
import { hookTable, launchHookCommand } from '../hooks/hook-protocol.ts';
import { LAUNCH_HOOKS } from './hooks.ts';

function pluginFiles(skills: Launch['skills']): Launch['skills'] {
  const source = installedPath('plugin');
  const shipped = readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(source, name)).isFile())
    .map((name) => ({ path: name, content: readFileSync(join(source, name), 'utf8') }));
  const hooks = { modules: ['./mod.js'], hooks: hookTable(LAUNCH_HOOKS, launchHookCommand) };
  return [...shipped, ...skills, { path: 'hooks/hooks.json', content: JSON.stringify(hooks) }];
}

/**
 * Claude Code writes into a plugin's folder and reloads it on a change, so it gets a copy, named for its content:
 * an upgrade then never alters the plugin under a running session.
 */
export function copyPlugin(fallbackDirectory: string, skills: Launch['skills']): string {
  const files = pluginFiles(skills);
  const version = createHash('sha256').update(JSON.stringify(files)).digest('hex').slice(0, 12);

  function copyInto(folder: string): string {
    for (const { path: name, content } of files) {
      const path = join(folder, name);
      if (existsSync(path)) continue;
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      // Another launch may be reading this folder already.
      writeFileSync(`${path}.${process.pid}`, content, { mode: 0o600 });
      renameSync(`${path}.${process.pid}`, path);
    }
    return folder;
  }

  try {
    return copyInto(join(directories.cache, `claude-plugin-${version}`));
  } catch {
    return copyInto(join(fallbackDirectory, 'plugin'));
  }
}
