import { fileURLToPath } from 'node:url';

/** A file of the built package. Every chunk of the bundle lies beside the entry points. */
export function installedPath(
  name: 'bin.cjs' | 'cli.js' | 'hook.cjs' | 'data-worker.js' | 'screen-worker.js' | 'search-process.js' | 'plugin',
): string {
  return fileURLToPath(new URL(name, import.meta.url));
}
