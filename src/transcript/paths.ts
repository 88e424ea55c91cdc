import { posix, win32 } from 'node:path';

/** A transcript may come from another system than the one that reads it. */
export function absolute(path: string, directory: string): string {
  const paths = /^[A-Za-z]:|^\\\\/.test(directory) ? win32 : posix;
  return paths.isAbsolute(path) ? path : paths.join(directory, path);
}
