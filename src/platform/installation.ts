import { fileURLToPath } from 'node:url';

/** A file of the built package. Every chunk of the bundle lies beside the entry points. */
export function installedPath(
  name:
    | 'bin.cjs'
    | 'hook.cjs'
    | 'data-worker.cjs'
    | 'screen-worker.mjs'
    | 'search-process.cjs'
    | 'reader-worker.cjs'
    | `opencode/${'server' | 'tui'}.mjs`
    | 'plugin'
    | `${string}/${string}`,
): string {
  return fileURLToPath(new URL(name, import.meta.url));
}
