import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SKILL_PATH, skillText } from '../../memory/skill.ts';
import { directories } from '../../platform/directories.ts';
import { installedPath } from '../../platform/installation.ts';
import { hookTable, launchHookCommand } from '../hooks/hook-protocol.ts';
import { LAUNCH_HOOKS } from './hooks.ts';

function pluginFiles(withMemory: boolean): { name: string; content: string }[] {
  const source = installedPath('plugin');
  const shipped = readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((name) => name !== SKILL_PATH && statSync(join(source, name)).isFile())
    .map((name) => ({ name, content: readFileSync(join(source, name), 'utf8') }));
  const hooks = { modules: ['./mod.js'], hooks: hookTable(LAUNCH_HOOKS, launchHookCommand) };
  const skill = withMemory ? [{ name: SKILL_PATH, content: skillText() }] : [];
  return [...shipped, ...skill, { name: 'hooks/hooks.json', content: JSON.stringify(hooks) }];
}

/**
 * Claude Code writes into a plugin's folder and reloads it on a change, so it gets a copy, named for its content:
 * an upgrade then never alters the plugin under a running session.
 */
export function copyPlugin(fallbackDirectory: string, withMemory: boolean): string {
  const files = pluginFiles(withMemory);
  const version = createHash('sha256').update(JSON.stringify(files)).digest('hex').slice(0, 12);

  function copyInto(folder: string): string {
    for (const { name, content } of files) {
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
