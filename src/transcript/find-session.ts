import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { openingRecords } from './jsonl/read-records.ts';
import type { Environment, SessionFile, TranscriptFormat } from './jsonl/transcript-format.ts';

/** The transcript of the session with that id, or of the latest session in that directory. */
export async function findSession(
  formats: readonly TranscriptFormat[],
  env: Environment,
  wanted: { id: string } | { directory: string },
): Promise<string | undefined> {
  const directories = 'directory' in wanted ? await spellingsOf(wanted.directory) : [];
  let newest: SessionFile | undefined;
  for (const format of formats) {
    for (const session of await format.listSessions(env)) {
      if (newest && session.modifiedAt <= newest.modifiedAt) break;
      const matches =
        'id' in wanted ? session.id === wanted.id : directories.includes(await directoryOf(session.path, format));
      if (matches && !(await format.isSideThread?.(session.path))) newest = session;
    }
  }
  return newest?.path;
}

async function spellingsOf(directory: string): Promise<string[]> {
  return [resolve(directory), await realpath(directory).catch(() => resolve(directory))];
}

/** From the records: the name of the folder that holds a transcript is shared by different directories. */
async function directoryOf(path: string, format: TranscriptFormat): Promise<string> {
  const reader = format.createReader(path);
  try {
    for await (const record of openingRecords(path, [format])) {
      reader.read(record, 0);
      if (reader.directory) return reader.directory;
    }
  } catch {
    // One unreadable transcript must not hide the others.
  }
  return '';
}
