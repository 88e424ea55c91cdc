import { appendFileSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { directories } from '../platform/directories.ts';
import { orUndefined } from '../platform/failure.ts';
import { redact } from '../secrets/redact.ts';

export const HOOK_LOG = join(directories.state, 'hooks.log');
const MAX_LOG_BYTES = 256 * 1024;
const MAX_ENTRY_LENGTH = 400;

/** A hook has no screen, so it says here why it gave up. */
export function logHookTrouble(trouble: string): void {
  const entry = redact(trouble)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .slice(0, MAX_ENTRY_LENGTH);
  try {
    mkdirSync(directories.state, { recursive: true, mode: 0o700 });
    appendFileSync(HOOK_LOG, `${new Date().toISOString()} ${entry}\n`, { mode: 0o600 });
    if (statSync(HOOK_LOG).size > MAX_LOG_BYTES) renameSync(HOOK_LOG, `${HOOK_LOG}.old`);
  } catch {
    // The trouble may be that nothing can be written, which `check` finds for itself.
  }
}

export function readHookLog(): string[] {
  return orUndefined(() => readFileSync(HOOK_LOG, 'utf8').split('\n').filter(Boolean)) ?? [];
}
