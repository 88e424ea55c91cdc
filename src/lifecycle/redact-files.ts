// Rewrites the handoffs, journals and state that were stored under weaker rules.
import { readFileSync, statSync, utimesSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { Failure, messageOf } from '../platform/failure.ts';
import { parseObject } from '../platform/json.ts';
import type { KnownSecrets } from '../secrets/known-secrets.ts';
import { redactStored } from '../secrets/redact.ts';
import { replaceFile } from '../store/files.ts';
import type { RollingPlaces } from './rolling-handoff.ts';
import { type SessionFile, sessionFiles } from './session-files.ts';

/** What a session's transcript shows to be secret, if it is still there. */
export type SecretsOf = (sessionId: string) => Promise<KnownSecrets>;

/** Returns how many files changed. One that cannot be rewritten is reported, and the rest go on. */
export async function redactFiles(
  places: RollingPlaces,
  secretsOf: SecretsOf,
  report: (trouble: string) => void,
): Promise<number> {
  let changed = 0;
  for (const file of await sessionFiles([places])) {
    try {
      if (rewrite(file, await secretsOf(file.session))) changed++;
    } catch (error) {
      report(error instanceof Failure ? error.message : `Cannot redact ${file.path}: ${messageOf(error)}.`);
    }
  }
  return changed;
}

/** With no pause from reading to writing, so that a running session has next to no time to add to the file. */
function rewrite({ path, format }: SessionFile, secrets: KnownSecrets): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return false;
  const text = readFileSync(path, 'utf8');
  // JSON that a crash has torn is redacted as the text that it is.
  const stored = (format === 'lines-of-json' ? text.split('\n') : [text]).map((piece) => parseObject(piece) ?? piece);
  const redacted = redactStored(stored, secrets);
  if (isDeepStrictEqual(redacted, stored)) return false;
  const pieces = redacted.map((piece) => (typeof piece === 'string' ? piece : JSON.stringify(piece)));
  replaceFile(path, `${pieces.join('\n').trimEnd()}\n`);
  // Its age says when it is pruned.
  utimesSync(path, stats.atime, stats.mtime);
  return true;
}
