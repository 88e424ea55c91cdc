import { loadSources } from '../../agents/registry.ts';
import type { HandoffOptions } from '../../settings/handoff-options.ts';
import type { Document, Source } from '../entry.ts';
import { stampOf } from '../record/digester.ts';
import { digestKeys, readDigest, sessionKey } from '../record/digests.ts';
import { documentIn, type SessionReader } from './read-session.ts';

/** A digest whose transcript has gone never changes. */
const ORPHAN_STAMP = 'digest';
/** Has a session read again, to make its digest anew. */
const LOST_STAMP = 'no digest';

/** Every session that has a transcript, a digest or both. `known` has the keys of those in the index. */
export async function sessionSources(
  options: HandoffOptions,
  known: ReadonlySet<string>,
  readSession: SessionReader,
): Promise<Source[]> {
  const found = new Map<string, Source>();
  const digests = new Set(await digestKeys());
  for (const source of await loadSources()) {
    for (const file of await source.list(process.env)) {
      const key = sessionKey({ agent: source.agent, id: file.id });
      const stamp = stampOf(file);
      const read = (): Promise<Document | undefined> => readSession({ file, agent: source.agent, options });
      const hasLostDigest = known.has(key) && !digests.has(key);
      // Of two copies of a session, the newer is listed first.
      if (!found.has(key))
        found.set(key, { key, stamp: hasLostDigest ? LOST_STAMP : stamp, modifiedAt: file.modifiedAt, read });
    }
  }
  for (const key of digests) {
    if (!found.has(key))
      found.set(key, { key, stamp: ORPHAN_STAMP, modifiedAt: 0, read: async () => documentIn(readDigest(key)) });
  }
  return [...found.values()];
}
