import { statSync, unwatchFile, watchFile } from 'node:fs';
import type { SessionDescription, SessionSource } from '../session-source.ts';
import type { JsonlFormat } from './jsonl-format.ts';
import { firstRecordOf, openingRecords } from './read-records.ts';
import { fileHolds } from './search-backwards.ts';
import { SessionFollower } from './session-follower.ts';
import { stretchCursor } from './stretch-cursor.ts';

/** Polled, because a transcript does not exist until the first prompt, and events miss network file systems. */
const POLL_MS = 200;

/** The source of an agent that appends each session to a file of JSON lines. A location is that file's path. */
export function jsonlSource(format: JsonlFormat): SessionSource {
  const { agent, displayName, list } = format;
  return {
    ...{ agent, displayName, list },
    owns: async (path) => (await firstRecordOf(path, format)) !== undefined,
    describe: (path) => describe(path, format),
    measure(path) {
      const stats = statSync(path, { throwIfNoEntry: false }) ?? statSync(`${path}.zst`, { throwIfNoEntry: false });
      return stats?.size ? { size: stats.size, modifiedAt: stats.mtimeMs } : undefined;
    },
    open: async (path, options) =>
      options.only ? stretchCursor(path, format, options.only) : SessionFollower.open(path, format, options),
    holds: fileHolds,
    watch(path, changed) {
      watchFile(path, { interval: POLL_MS }, changed);
      return () => unwatchFile(path, changed);
    },
  };
}

/** From the records: the name of the folder that holds a transcript is shared by different directories. */
async function describe(path: string, format: JsonlFormat): Promise<SessionDescription> {
  const reader = format.createReader(path);
  try {
    for await (const record of openingRecords(path, format.recognises)) {
      reader.read(record, 0);
      if (reader.directory && reader.kind) break;
    }
  } catch {
    // One unreadable transcript must not hide the others.
  }
  return { kind: reader.kind ?? 'main', directory: reader.directory, forkOf: reader.forkOf };
}
