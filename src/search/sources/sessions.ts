import type { HandoffOptions } from '../../settings/handoff-options.ts';
import type { TranscriptFormat } from '../../transcript/jsonl/transcript-format.ts';
import type { Document, Source } from '../entry.ts';
import { digestKeys, readDigest, sessionKey } from '../record/digests.ts';
import { type SessionReader, stampOf } from './read-session.ts';

/** A digest whose transcript has gone never changes. */
const ORPHAN_STAMP = 'digest';
/** Has a session read again, to make its digest anew. */
const LOST_STAMP = 'no digest';

interface Finding {
  formats: readonly TranscriptFormat[];
  options: HandoffOptions;
  /** The keys of the sources that are in the index. */
  known: ReadonlySet<string>;
  readSession: SessionReader;
}

/** Every session that has a transcript, a digest or both. */
export async function sessionSources({ formats, options, known, readSession }: Finding): Promise<Source[]> {
  const sources = new Map<string, Source>();
  const digests = new Set(await digestKeys());
  for (const format of formats) {
    for (const file of await format.listSessions(process.env)) {
      const key = sessionKey({ agent: format.agent, id: file.id });
      const stamp = stampOf(file);
      const read = (): Promise<Document | undefined> => readSession({ file, agent: format.agent, options });
      const hasLostDigest = known.has(key) && !digests.has(key);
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
