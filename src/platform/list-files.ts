import { type Stats, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, sep } from 'node:path';

/** The files in `folder` and in its folders down to `depth` levels below it. A folder that cannot be read has none. */
export async function listFiles(folder: string, depth: number): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  // Normalised once, and not for each of thousands of files.
  const prefix = join(folder, sep);
  const files: string[] = [];
  const below: Promise<string[]>[] = [];
  for (const entry of entries) {
    const path = prefix + entry.name;
    const isFolder = entry.isSymbolicLink() ? statOf(path)?.isDirectory() : entry.isDirectory();
    if (!isFolder) files.push(path);
    else if (depth > 0) below.push(listFiles(path, depth - 1));
  }
  return files.concat(...(await Promise.all(below))).sort();
}

/** Leaves out files that are empty or have just gone. */
export function newestFirst(paths: readonly string[]): { path: string; modifiedAt: number }[] {
  const files = paths.flatMap((path) => {
    const stats = statOf(path);
    return stats?.size ? [{ path, modifiedAt: stats.mtimeMs }] : [];
  });
  return files.sort((a, b) => b.modifiedAt - a.modifiedAt || (a.path < b.path ? 1 : -1));
}

/** Not on another thread: getting there takes several times as long as the look-up. */
function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
