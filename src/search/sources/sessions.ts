import type { HandoffOptions } from '../../handoff/options.ts';
import type { SessionFile, TranscriptFormat } from '../../session/transcript-format.ts';
import type { Document, Source } from '../entry.ts';
import { digestKeys, findDigest, readDigest, sessionKey, writeDigest } from '../record/digests.ts';
import { Exclusions } from '../record/exclusions.ts';
import { digestSession } from './digest-session.ts';

/** A digest whose transcript has gone never changes. */
const ORPHAN_STAMP = 'digest';
/** Has a session read again, to make its digest anew. */
const LOST_STAMP = 'no digest';

interface Finding {
  formats: readonly TranscriptFormat[];
  options: HandoffOptions;
  /** The transcripts that have been read before. */
  known: ReadonlySet<string>;
}

/** Every session that has a transcript, a digest or both. */
export async function sessionSources({ formats, options, known }: Finding): Promise<Source[]> {
  const sources = new Map<string, Source>();
  const digests = new Set(await digestKeys());
  for (const format of formats) {
    for await (const file of format.findSessions(process.env, (path) => known.has(path))) {
      const key = sessionKey({ agent: format.agent, id: file.id });
      const stamp = JSON.stringify([file.path, file.modifiedAt, file.title]);
      const read = (): Promise<Document | undefined> => readSession({ key, stamp, file, format, options });
      const hasLostDigest = known.has(file.path) && !digests.has(key);
      // Of two copies of a session, the newer is listed first.
      if (!sources.has(key))
        sources.set(key, { key, stamp: hasLostDigest ? LOST_STAMP : stamp, modifiedAt: file.modifiedAt, read });
    }
  }
  for (const key of digests) {
    if (!sources.has(key))
      sources.set(key, { key, stamp: ORPHAN_STAMP, modifiedAt: 0, read: async () => readDigest(key) });
  }
  return [...sources.values()];
}

interface Transcript extends Pick<Source, 'key' | 'stamp'> {
  file: SessionFile;
  format: TranscriptFormat;
  options: HandoffOptions;
}

async function readSession({ key, stamp, file, format, options }: Transcript): Promise<Document | undefined> {
  const kept = findDigest(key);
  if (kept?.stamp === stamp) return kept;
  const made = await digestSession(file, format, options).catch((error: unknown) => {
    // A transcript that has been damaged does not take with it what we had read of it.
    if (!kept) throw error;
  });
  if (!made) return kept;
  if (!new Exclusions().cover(made.entry)) await writeDigest({ ...made, stamp });
  return made;
}
