import pLimit from 'p-limit';
import { agentCalled } from '../../agents/registry.ts';
import type { HandoffOptions } from '../../settings/handoff-options.ts';
import type { SessionInfo } from '../../transcript/session-source.ts';
import type { Document } from '../entry.ts';
import { findDigest, sessionKey, writeDigest } from '../record/digests.ts';
import { Exclusions } from '../record/exclusions.ts';
import { digestSession } from './digest-session.ts';

/** Plain data, so that it can be read on another thread. */
export interface Transcript {
  agent: string;
  file: SessionInfo;
  options: HandoffOptions;
}

export type SessionReader = (transcript: Transcript) => Promise<Document | undefined>;

/** A session's events are all in memory while it is read, so a thread reads two at most, however many it is given. */
const inTurn = pLimit(2);

export function stampOf({ location, modifiedAt, title }: SessionInfo): string {
  return JSON.stringify([location, modifiedAt, title]);
}

/** From the session's digest if that is up to date. Otherwise from its transcript, and the digest is made anew. */
export const readSession: SessionReader = async ({ agent, file, options }) => {
  const stamp = stampOf(file);
  const kept = findDigest(sessionKey({ agent, id: file.id }));
  if (kept?.stamp === stamp) return documentIn(kept);
  const source = await agentCalled(agent).loadSource();
  if ((await source.describe(file.location)).kind === 'side') return undefined;
  const made = await inTurn(digestSession, file, source, options).catch((error: unknown) => {
    // A transcript that has been damaged does not take with it what we had read of it.
    if (!kept) throw error;
  });
  if (!made) return kept && documentIn(kept);
  if (!new Exclusions().cover(made.entry)) await writeDigest({ ...made, stamp });
  return documentIn(made);
};

function documentIn({ entry, passages }: Document): Document {
  return { entry, passages };
}
