import { realpathSync } from 'node:fs';
import which from 'which';
import { askVersion, isOlder } from '../version.ts';

const OLDEST_NODE = '22.19.0';

/** Installed by npm, pi is a script for the first Node on PATH, and on one that is too old it ends in a syntax error. */
export function nodeObstacle(executable: string): string | undefined {
  if (!realpathSync(executable).endsWith('cli.js')) return undefined;
  const node = which.sync('node', { nothrow: true });
  const version = node ? askVersion(node) : undefined;
  if (node && !isOlder(version, OLDEST_NODE)) return undefined;
  const found = node ? `${node} is ${version}` : 'there is none on PATH';
  return `pi needs Node ${OLDEST_NODE} or later, and ${found}. Put a newer Node first on PATH.`;
}
