import { statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { orUndefined } from './failure.ts';

/** The files in `folder` and in its folders down to `depth` levels below it. A folder that cannot be read has none. */
export async function listFiles(folder: string, depth: number): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const found = entries.map(async (entry) => {
    const path = join(folder, entry.name);
    const isFolder = (entry.isSymbolicLink() ? orUndefined(() => statSync(path)) : entry)?.isDirectory();
    if (!isFolder) return [path];
    return depth > 0 ? listFiles(path, depth - 1) : [];
  });
  return (await Promise.all(found)).flat().sort();
}

/** Leaves out files that are empty or have just gone. */
export function newestFirst(paths: readonly string[]): { path: string; modifiedAt: number }[] {
  const files = paths.flatMap((path) => {
    const stats = orUndefined(() => statSync(path));
    return stats?.size ? [{ path, modifiedAt: stats.mtimeMs }] : [];
  });
  return files.sort((a, b) => b.modifiedAt - a.modifiedAt || (a.path < b.path ? 1 : -1));
}
