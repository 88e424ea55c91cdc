import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { directories } from '../../platform/directories.ts';
import { installedPath } from '../../platform/installation.ts';
import { replaceFile } from '../../store/files.ts';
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
      // Another launch may be reading this folder already.
      if (!existsSync(path)) replaceFile(path, content, { fsync: false });
    }
    return folder;
  }

  try {
    return copyInto(join(directories.cache, `claude-plugin-${version}`));
  } catch {
    return copyInto(join(fallbackDirectory, 'plugin'));
  }
}
