import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { orUndefined } from '../../platform/failure.ts';
import { isAlive } from '../../platform/processes.ts';

const PREFIX = 'handoff-patch-';
const OWNER = /^handoff-patch-(\d+)-/;
const ENDINGS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** A private folder for copies of the user's files, secrets and all. It goes when the work ends, or the process does. */
export async function withScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  removeAbandoned();
  let folder: string | undefined;
  function cleanUp(): void {
    if (folder) remove(folder);
    process.off('exit', cleanUp);
    for (const signal of ENDINGS) process.off(signal, interrupted);
  }
  function interrupted(signal: NodeJS.Signals): void {
    cleanUp();
    // Listening has kept the signal from ending us. Any other listener decides that for itself.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  }
  process.on('exit', cleanUp);
  for (const signal of ENDINGS) process.prependListener(signal, interrupted);
  try {
    folder = mkdtempSync(join(tmpdir(), `${PREFIX}${process.pid}-`));
    return await work(folder);
  } finally {
    cleanUp();
  }
}

/** Nothing can listen for SIGKILL or a power cut. */
function removeAbandoned(): void {
  for (const name of orUndefined(() => readdirSync(tmpdir())) ?? []) {
    const [, owner] = OWNER.exec(name) ?? [];
    if (owner && !isAlive(Number(owner))) orUndefined(() => remove(join(tmpdir(), name)));
  }
}

/** Git may be writing its last file there. */
function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5, retryDelay: 20 });
}
