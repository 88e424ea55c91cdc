import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** The files in `folder` and in its folders down to `depth` levels below it. A folder that cannot be read has none. */
export async function listFiles(folder: string, depth: number): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const lists = entries.map(async (entry) => {
    const path = join(folder, entry.name);
    const isFolder = entry.isSymbolicLink()
      ? (await stat(path).catch(() => undefined))?.isDirectory()
      : entry.isDirectory();
    if (!isFolder) return [path];
    return depth > 0 ? listFiles(path, depth - 1) : [];
  });
  return (await Promise.all(lists)).flat().sort();
}

/** Leaves out files that are empty or have just gone. */
export async function newestFirst(paths: readonly string[]): Promise<{ path: string; modifiedAt: number }[]> {
  const files = await Promise.all(
    paths.map(async (path) => {
      const stats = await stat(path).catch(() => undefined);
      return stats?.size ? [{ path, modifiedAt: stats.mtimeMs }] : [];
    }),
  );
  return files.flat().sort((a, b) => b.modifiedAt - a.modifiedAt || b.path.localeCompare(a.path));
}
