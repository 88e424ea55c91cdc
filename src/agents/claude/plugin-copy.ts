import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { installedPath } from '../../installation.ts';
import { directories } from '../../settings/directories.ts';

const FILES = ['.claude-plugin/plugin.json', 'hooks/hooks.json', 'hooks/mod.js'];

/**
 * Claude Code writes into a plugin's folder and reloads it on a change, so it gets a copy, named for its content:
 * an upgrade then never alters the plugin under a running session.
 */
export function copyPlugin(fallbackDirectory: string): string {
  const files = FILES.map((name) => ({ name, content: readFileSync(join(installedPath('plugin'), name), 'utf8') }));
  const version = createHash('sha256').update(JSON.stringify(files)).digest('hex').slice(0, 12);

  function copyInto(folder: string): string {
    for (const { name, content } of files) {
      const path = join(folder, name);
      if (existsSync(path)) continue;
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      // Another launch may be reading this folder already.
      writeFileSync(`${path}.${process.pid}`, content);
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
