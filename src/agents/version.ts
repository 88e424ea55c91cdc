import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { directories } from '../platform/directories.ts';
import { orUndefined } from '../platform/failure.ts';
import { parseObject, stringIn } from '../platform/json.ts';

const VERSION = /(?<!\d)\d+\.\d+\.\d+/;
const TIMEOUT_MS = 10_000;

export function askVersion(executable: string): string | undefined {
  const { stdout } = spawnSync(executable, ['--version'], { encoding: 'utf8', timeout: TIMEOUT_MS, input: '' });
  return VERSION.exec(stdout ?? '')?.[0];
}

/** From the manifest of the npm package whose folder of programs holds it. */
export function packagedVersion(executable: string, npmPackage: string): string | undefined {
  const manifest = join(realpathSync(executable), '..', '..', 'package.json');
  const { name, version } = orUndefined(() => parseObject(readFileSync(manifest, 'utf8'))) ?? {};
  return name === npmPackage ? VERSION.exec(stringIn(version))?.[0] : undefined;
}

/** Asking takes a tenth of a second, so the answer is kept until the file changes. */
export function rememberedVersion(executable: string): string | undefined {
  const path = realpathSync(executable);
  const key = createHash('sha256')
    .update(`${path} ${statSync(path).ctimeMs}`)
    .digest('hex')
    .slice(0, 16);
  const memo = join(directories.cache, 'agent-versions', key);
  const remembered = orUndefined(() => readFileSync(memo, 'utf8'));
  if (remembered !== undefined) return VERSION.exec(remembered)?.[0];
  const version = askVersion(executable);
  // If it cannot be kept, it is asked again next time.
  orUndefined(() => {
    mkdirSync(dirname(memo), { recursive: true, mode: 0o700 });
    if (version) writeFileSync(memo, version, { mode: 0o600 });
  });
  return version;
}

/** An unknown version is taken for a new one. */
export function isOlder(version: string | undefined, than: string): boolean {
  if (version === undefined) return false;
  const [ours, theirs] = [version, than].map((text) => text.split('.').map(Number)) as [number[], number[]];
  return (ours.map((part, index) => part - (theirs[index] ?? 0)).find(Boolean) ?? 0) < 0;
}
