import {
  chmodSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { posix } from 'node:path';
import type { Bytes } from '../../text/bytes.ts';
import { statsOf } from './choose-files.ts';
import { pathIn } from './git-bytes.ts';

/** Gives a function that puts the paths back as they are now. */
export function snapshot(top: string, paths: Bytes[]): () => void {
  const saved = paths.map((path) => ({ path, ...stateOf(top, path) }));
  const newFolders = [...new Set(paths.flatMap(foldersOf))].filter((folder) => !statsOf(top, folder)?.isDirectory());
  return () => {
    const changed = saved.filter(({ path, content, mode }) => {
      const now = stateOf(top, path);
      return now.mode !== mode || (content && !now.content?.equals(content));
    });
    for (const { path } of changed) if (stateOf(top, path).content) rmSync(pathIn(top, path));
    for (const folder of newFolders.sort().reverse())
      if (statsOf(top, folder)?.isDirectory()) rmdirSync(pathIn(top, folder));
    for (const { path, content, mode, isLink } of changed) {
      if (content === undefined || mode === undefined) continue;
      mkdirSync(pathIn(top, posix.dirname(path)), { recursive: true });
      if (isLink) symlinkSync(content, pathIn(top, path));
      else {
        writeFileSync(pathIn(top, path), content);
        chmodSync(pathIn(top, path), mode);
      }
    }
  };
}

function stateOf(top: string, path: Bytes): { content?: Buffer; mode?: number; isLink?: boolean } {
  const stats = statsOf(top, path);
  if (!stats || stats.isDirectory()) return {};
  const isLink = stats.isSymbolicLink();
  const file = pathIn(top, path);
  return { content: isLink ? readlinkSync(file, 'buffer') : readFileSync(file), mode: stats.mode, isLink };
}

function foldersOf(path: Bytes): Bytes[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [] : [folder, ...foldersOf(folder)];
}
