// Rewrites the handoffs, journals and state that were stored under weaker rules.
import { readFileSync, statSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { directories } from '../platform/directories.ts';
import { Failure, messageOf, orUndefined } from '../platform/failure.ts';
import { objectIn, parseObject, stringIn } from '../platform/json.ts';
import { listFiles } from '../platform/list-files.ts';
import type { KnownSecrets } from '../secrets/known-secrets.ts';
import { redactStored } from '../secrets/redact.ts';
import { replaceFile } from '../store/files.ts';
import { ARCHIVE_FOLDER } from './archive.ts';
import { isRollingHandoff, type RollingPlaces, rollingFolders } from './rolling-handoff.ts';

const SESSION_IN_NAME = /^(?:session|handoff|handover)-(.+)\.\w+$/;

/** What a session's transcript shows to be secret, if it is still there. */
export type SecretsOf = (sessionId: string) => Promise<KnownSecrets>;

/** Returns how many files changed. One that cannot be rewritten is reported, and the rest go on. */
export async function redactFiles(
  places: RollingPlaces,
  secretsOf: SecretsOf,
  report: (trouble: string) => void,
): Promise<number> {
  const latest = join(places.root, 'latest-handoff.md');
  const within = async (...folders: string[]): Promise<string[]> =>
    (await Promise.all(folders.map((folder) => listFiles(folder, 1)))).flat();
  const stored = await within(ARCHIVE_FOLDER, join(directories.data, 'journals'), directories.state);
  const paths = stored.filter((path) => /\.(?:jsonl?|log|log\.old)$/.test(path));
  // Other tools write to these folders too.
  for (const path of [...(await within(...rollingFolders(places))), latest])
    if (await isRollingHandoff(path)) paths.push(path);

  let changed = 0;
  for (const path of paths) {
    try {
      const secrets = await secretsOf(sessionOf(path === latest ? path.replace(/md$/, 'json') : path));
      if (rewrite(path, secrets)) changed++;
    } catch (error) {
      report(error instanceof Failure ? error.message : `Cannot redact ${path}: ${messageOf(error)}.`);
    }
  }
  return changed;
}

function sessionOf(path: string): string {
  if (!path.endsWith('.json')) return SESSION_IN_NAME.exec(basename(path))?.[1] ?? '';
  const { handoff, session, session_id } = parseObject(orUndefined(() => readFileSync(path, 'utf8')) ?? '') ?? {};
  return stringIn(objectIn(objectIn(handoff).origin).sessionId ?? objectIn(session).id ?? session_id);
}

/** With no pause from reading to writing, so that a running session has next to no time to add to the file. */
function rewrite(path: string, secrets: KnownSecrets): boolean {
  const { atime, mtime } = statSync(path);
  const text = readFileSync(path, 'utf8');
  // A line that a crash has torn is redacted as the text that it is.
  const pieces = path.endsWith('.jsonl') ? text.split('\n') : [text];
  const stored = pieces.map((piece) => parseObject(piece) ?? piece);
  const redacted = redactStored(stored, secrets);
  if (isDeepStrictEqual(redacted, stored)) return false;
  const lines = redacted.map((piece) => (typeof piece === 'string' ? piece : JSON.stringify(piece)));
  replaceFile(path, lines.join('\n').trimEnd().concat('\n'));
  // Its age says when it is pruned.
  utimesSync(path, atime, mtime);
  return true;
}
