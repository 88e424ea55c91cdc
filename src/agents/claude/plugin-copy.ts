import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { directories } from '../../platform/directories.ts';
import { installedPath } from '../../platform/installation.ts';
import { replaceFile } from '../../store/files.ts';
import type { Launch } from '../agent.ts';
import { hookTable, launchHookCommand } from '../hooks/hook-protocol.ts';
import { launchHooks } from './hooks.ts';

const MANIFEST = join('.claude-plugin', 'plugin.json');

function pluginFiles(pluginName: string, skills: Launch['skills']): Launch['skills'] {
  const source = installedPath('plugin');
  const shipped = readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(source, name)).isFile())
    .map((name) => ({ path: name, content: readFileSync(join(source, name), 'utf8') }))
    .map((file) =>
      file.path === MANIFEST
        ? { ...file, content: JSON.stringify({ ...JSON.parse(file.content), name: pluginName }) }
        : file,
    );
  const hooks = { modules: ['./mod.js'], hooks: hookTable(launchHooks(pluginName), launchHookCommand) };
  return [...shipped, ...skills, { path: 'hooks/hooks.json', content: JSON.stringify(hooks) }];
}

interface PluginCopy {
  folder: string;
  restore(): void;
}

/**
 * Claude Code writes into a plugin's folder and reloads it on a change, so it gets a copy, named for its content:
 * an upgrade then never alters the plugin under a running session.
 */
export function copyPlugin(pluginName: string, skills: Launch['skills'], fallbackDirectory: string): PluginCopy {
  const files = pluginFiles(pluginName, skills);
  const version = createHash('sha256').update(JSON.stringify(files)).digest('hex').slice(0, 12);

  function copyInto(folder: string): PluginCopy {
    for (const { path: name, content } of files) {
      const path = join(folder, name);
      // Another launch may be reading this folder already.
      if (!existsSync(path)) replaceFile(path, content, { fsync: false });
    }
    return { folder, restore: () => copyInto(folder) };
  }

  try {
    return copyInto(join(directories.cache, `claude-plugin-${version}`));
  } catch {
    return copyInto(join(fallbackDirectory, 'plugin'));
  }
}
